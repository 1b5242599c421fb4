"""An attempt at teaching: a supervisor starts it, and the server records how it ended and what it scored."""

from typing import Annotated

from msgspec.structs import replace

from table_assist.core import Event, Reason, Refusal, Stamp, because
from table_assist.core.permits import SERVER, SUPERVISOR, Permit
from table_assist.pit import log_groups as groups
from table_assist.pit.declarations import PitCommand, PitEvent
from table_assist.pit.devices.camera_fields import KINDS, KindField
from table_assist.pit.devices.camera_trials import spots_by_kind
from table_assist.pit.state import Pit
from table_assist.pit.tables.setup import profile_in_force
from table_assist.pit.teaching.models import (
    Attempt,
    DigestField,
    LabelField,
    Rejection,
    Result,
)
from table_assist.rounds.inputs.camera_messages import Kind

# More than can be among the recent examples.
_MOST_REJECTIONS = 200

INTERRUPTED = because("Teaching was interrupted, and nothing has changed. Teach it again.")
TOO_SLOW = because("Teaching took too long and was stopped. Try again when the server is less busy.")
UNFIT = because(
    "Teaching failed: too few of the pictures show the faces that were entered."
    " Check that the pieces lie in their boxes and can be seen."
)
TOO_FEW = because("Too few different pictures are stored. Teach it again after more rounds.")


class StartTeaching(PitCommand, frozen=True, tag="start_teaching"):
    """Has the server teach the camera from its confirmed readings. Nothing changes until that is approved."""

    PERMIT = Permit(SUPERVISOR)
    kind: Kind

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        if self.kind not in kinds_read(pit, stamp.table):
            raise Refusal("bad_value", "This table's camera does not read {pieces}.", pieces=KINDS[self.kind])
        if busy := running(pit):
            raise Refusal(
                "not_now",
                "The camera at {table} is being taught. Try again when that has finished.",
                table=pit.table(busy[0]).setup.name,
            )
        return [TeachingStarted(self.kind)]


class FinishTeaching(PitCommand, frozen=True, tag="finish_teaching"):
    """Records the new file, which must be on disk already, and its scores."""

    PERMIT = Permit(SERVER)
    kind: Kind
    attempt: int
    taught: str
    result: Result

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        is_wanted = running(pit) == (stamp.table, self.kind, self.attempt)
        return [TeachingFinished(self.kind, self.taught, self.result)] if is_wanted else []


class FailTeaching(PitCommand, frozen=True, tag="fail_teaching"):
    PERMIT = Permit(SERVER)
    kind: Kind
    attempt: int
    why: Reason

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        is_wanted = running(pit) == (stamp.table, self.kind, self.attempt)
        return [TeachingFailed(self.kind, self.why)] if is_wanted else []


class DiscardTeaching(PitCommand, frozen=True, tag="discard_teaching"):
    """Drops an attempt at teaching, and stops it if it is still running."""

    PERMIT = Permit(SUPERVISOR)
    kind: Kind
    attempt: int

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        current_attempt(pit, stamp, self.kind, self.attempt)
        return [TeachingDiscarded(self.kind)]


class RejectLabel(PitCommand, frozen=True, tag="reject_label"):
    """Says that a picture which the attempt misread has the wrong faces. Later attempts leave it out."""

    PERMIT = Permit(SUPERVISOR)
    kind: Kind
    attempt: int
    entry: int
    spot: str

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        result = current_attempt(pit, stamp, self.kind, self.attempt).result
        rejected = [each.label for each in pit.teaching_at(stamp.table, self.kind).rejections]
        for each in result.misread if result else ():
            if (each.label.entry, each.label.spot) == (self.entry, self.spot):
                return [] if each.label in rejected else [LabelRejected(self.kind, each.label)]
        raise Refusal("bad_value", "Only a picture that was read surely and wrongly can be left out.")


class TeachingStarted(PitEvent, frozen=True):
    TYPE = "teaching_started"
    TITLE = groups.DEVICES.titled(because("teaching of the camera started"))
    kind: KindField

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        number = pit.teaching_at(stamp.table, self.kind).attempts + 1
        attempt = Attempt(number, stamp.actor, stamp.at)
        return pit.with_teaching(stamp.table, self.kind, attempts=number, attempt=attempt)


class TeachingFinished(PitEvent, frozen=True):
    TYPE = "teaching_finished"
    TITLE = groups.DEVICES.titled(because("teaching of the camera finished"))
    kind: KindField
    taught: DigestField
    result: Result

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        return _ended(pit, stamp, self.kind, taught=self.taught, result=self.result)


class TeachingFailed(PitEvent, frozen=True):
    TYPE = "teaching_failed"
    TITLE = groups.DEVICES.titled(because("teaching of the camera failed"))
    kind: KindField
    why: Annotated[Reason, None]

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        return _ended(pit, stamp, self.kind, failure=self.why)


class TeachingDiscarded(PitEvent, frozen=True):
    TYPE = "teaching_discarded"
    TITLE = groups.DEVICES.titled(because("teaching of the camera discarded"))
    kind: KindField

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        return pit.with_teaching(stamp.table, self.kind, attempt=None)


class LabelRejected(PitEvent, frozen=True):
    TYPE = "label_rejected"
    TITLE = groups.DEVICES.titled(because("picture left out of teaching, as wrongly entered"))
    kind: KindField
    label: Annotated[LabelField, None]

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        rejections = *pit.teaching_at(stamp.table, self.kind).rejections, Rejection(self.label, stamp.actor)
        return pit.with_teaching(stamp.table, self.kind, rejections=rejections[-_MOST_REJECTIONS:])


def failed_with(cause: str) -> Reason:
    return because("Teaching failed, and nothing has changed. {cause}", cause=cause)


def kinds_read(pit: Pit, table: str | None) -> tuple[Kind, ...]:
    """Return the kinds of piece that a table's camera reads."""
    if table is None or pit.table(table).camera.health is None:
        raise Refusal("no_device", "This table has no camera.")
    return tuple(spots_by_kind(profile_in_force(pit, table).game))


def running(pit: Pit) -> tuple[str, Kind, int] | None:
    """Return the table, kind and number of the attempt that is running. A server runs one at a time."""
    for table, kinds in pit.teaching.items():
        for kind, teaching in kinds.items():
            if teaching.attempt and teaching.attempt.is_running:
                return table, kind, teaching.attempt.number
    return None


def current_attempt(pit: Pit, stamp: Stamp, kind: Kind, number: int) -> Attempt:
    attempt = pit.teaching_at(stamp.table, kind).attempt
    if attempt is None or attempt.number != number:
        raise Refusal(
            "stale", "That teaching has been approved, discarded or replaced. Look at the page again."
        )
    return attempt


def _ended(pit: Pit, stamp: Stamp, kind: Kind, **ending: object) -> Pit:
    attempt = pit.teaching_at(stamp.table, kind).attempt
    assert attempt is not None
    return pit.with_teaching(stamp.table, kind, attempt=replace(attempt, **ending))
