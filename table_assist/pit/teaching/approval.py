"""Which taught file a camera reads with: approving one, rolling back, and a file that cannot be used."""

from typing import Annotated

from table_assist.core import Event, Reason, Refusal, Stamp, because
from table_assist.core.permits import MANAGERS, SERVER, SUPERVISOR, Permit
from table_assist.pit import log_groups as groups
from table_assist.pit.alerts.raising import AlertKind
from table_assist.pit.declarations import PitCommand, PitEvent
from table_assist.pit.devices.camera import check_not_in_play
from table_assist.pit.devices.camera_fields import KINDS, KindField
from table_assist.pit.state import Pit
from table_assist.pit.teaching.attempts import current_attempt, kinds_read
from table_assist.pit.teaching.models import (
    FILE_FAULTS,
    Change,
    DigestField,
    FileFault,
    Result,
    ScoreAfter,
    ScoreBefore,
    Teaching,
)
from table_assist.rounds.inputs.camera_messages import Kind

TAUGHT_FILE_ALERT = AlertKind(
    "taught_file",
    because("taught file"),
    because("Open the camera's Teaching page, and teach it again or roll it back."),
)


class ApproveTeaching(PitCommand, frozen=True, tag="approve_teaching"):
    """Has the camera read with an attempt's file. Whoever gave examples' faces needs a second person."""

    PERMIT = Permit(SUPERVISOR, referred_to=MANAGERS)
    kind: Kind
    attempt: int

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        attempt = current_attempt(pit, stamp, self.kind, self.attempt)
        taught, result = attempt.taught, attempt.result
        if taught is None or result is None:
            raise Refusal("not_now", "That teaching has not finished.")
        if why := objection(pit.teaching_at(stamp.table, self.kind), result):
            raise Refusal("not_now", why)
        check_not_in_play(pit, stamp.table)
        if stamp.actor in result.labelled_by and stamp.approver is None:
            raise Refusal(
                "needs_approval",
                "You gave the faces for some of these pictures, so another person must approve.",
            )
        return [TeachingApproved(self.kind, taught, result.before, result.after)]


class RollBackTeaching(PitCommand, frozen=True, tag="roll_back_teaching"):
    """Has the camera read with a file that was approved for it earlier, or with none if `taught` is null."""

    PERMIT = Permit(SUPERVISOR)
    kind: Kind
    taught: str | None

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        kinds_read(pit, stamp.table)
        teaching = pit.teaching_at(stamp.table, self.kind)
        if self.taught not in (None, *(each.taught for each in teaching.changes)):
            raise Refusal("bad_value", "That file was never approved for this camera.")
        if self.taught == teaching.in_use:
            return []
        check_not_in_play(pit, stamp.table)
        return [TeachingRolledBack(self.kind, self.taught)]


class NoteTaughtFile(PitCommand, frozen=True, tag="note_taught_file"):
    """Says whether the camera's worker could load a file."""

    PERMIT = Permit(SERVER)
    kind: Kind
    taught: str
    fault: FileFault | None

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        if not self.is_news(pit, stamp.table):
            return []
        checked = TaughtFileChecked(self.kind, self.taught, self.fault)
        if self.fault is None:
            return [checked]
        return [checked, TAUGHT_FILE_ALERT.raised(fault_in_words(self.kind, self.fault))]

    def is_news(self, pit: Pit, table: str | None) -> bool:
        teaching = pit.teaching_at(table, self.kind)
        return self.taught == teaching.in_use and self.fault != teaching.fault


class TeachingApproved(PitEvent, frozen=True):
    TYPE = "teaching_approved"
    TITLE = groups.SETTINGS.titled(because("teaching of the camera approved"))
    kind: KindField
    taught: DigestField
    before: ScoreBefore
    after: ScoreAfter

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        change = Change(self.taught, stamp.actor, stamp.approver, stamp.at, self.before, self.after)
        return _changed(pit.with_teaching(stamp.table, self.kind, attempt=None), stamp, self.kind, change)


class TeachingRolledBack(PitEvent, frozen=True):
    TYPE = "teaching_rolled_back"
    TITLE = groups.SETTINGS.titled(because("teaching of the camera rolled back"))
    kind: KindField
    taught: Annotated[str | None, because("taught file")]

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        return _changed(pit, stamp, self.kind, Change(self.taught, stamp.actor, stamp.approver, stamp.at))


class TaughtFileChecked(PitEvent, frozen=True):
    """The file in use could not be loaded or, with no `fault`, can be again."""

    TYPE = "taught_file_checked"
    TITLE = groups.DEVICES.titled(because("taught file checked"))
    kind: KindField
    taught: DigestField
    fault: Annotated[FileFault | None, because("fault"), FILE_FAULTS]

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        camera = pit.table(stamp.table).camera.with_record(self.kind, bad_file=self.fault is not None)
        pit = pit.with_teaching(stamp.table, self.kind, fault=self.fault)
        return pit.with_table(stamp.table, camera=camera)


def objection(teaching: Teaching, result: Result) -> Reason | None:
    """Return why a file may not be approved, if there is a reason.

    One that asks more often than before is worse, unless that ends readings that were sure and wrong.
    """
    if result.replaces != teaching.in_use:
        return because("The file in use has changed since this was scored. Teach it again.")
    if result.after.sure_and_wrong:
        return because("This cannot be approved: it is sure and wrong on a picture that was kept aside.")
    if result.after.right_and_sure < result.before.right_and_sure and not result.before.sure_and_wrong:
        return because("This cannot be approved: it reads fewer pictures than the camera does now.")
    return None


def fault_in_words(kind: Kind, fault: FileFault) -> Reason:
    return because(
        "The camera's taught file for {pieces} {fault}, so its readings are only suggestions.",
        pieces=KINDS[kind],
        fault=FILE_FAULTS[fault],
    )


def _changed(pit: Pit, stamp: Stamp, kind: Kind, change: Change) -> Pit:
    changes = (*pit.teaching_at(stamp.table, kind).changes, change)
    camera = pit.table(stamp.table).camera.retaught(kind, change.taught, approved=change.after is not None)
    pit = pit.with_teaching(stamp.table, kind, changes=changes, fault=None)
    return pit.with_table(stamp.table, camera=camera)
