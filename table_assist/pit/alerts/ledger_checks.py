"""What is recorded when a checkpoint or a check fails, or the ledger's file was changed or partly lost."""

from typing import Annotated

from table_assist.core import Event, Reason, Stamp, because
from table_assist.core.permits import SERVER, Permit
from table_assist.pit import log_groups as groups
from table_assist.pit.alerts.raising import AlertKind
from table_assist.pit.declarations import PitCommand, PitEvent, RecordOnly
from table_assist.pit.state import Pit

CHECKPOINT_ALERT = AlertKind(
    "checkpoint",
    because("checkpoint not written"),
    because("Ask an admin to check the disk and the checkpoints’ second folder."),
)
RECORD_ALERT = AlertKind(
    "record",
    because("the record"),
    because("Tell an admin and the regulator, and keep every backup and checkpoint."),
)


class NoteFailedCheckpoint(PitCommand, frozen=True, tag="note_failed_checkpoint"):
    PERMIT = Permit(SERVER)
    cause: str

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        say = because("A checkpoint could not be written ({cause}). Call an admin.", cause=self.cause)
        return [CHECKPOINT_ALERT.raised(say)]


class NoteFailedVerification(PitCommand, frozen=True, tag="note_failed_verification"):
    PERMIT = Permit(SERVER)
    cause: Reason

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        say = because("The ledger did not pass its check. {cause} Call an admin.", cause=self.cause)
        return [RECORD_ALERT.raised(say)]


class BooksRebuilt(RecordOnly, frozen=True):
    """The projections were rebuilt, because something outside the server had changed them."""

    TYPE = "books_rebuilt"
    TITLE = groups.RECORD.titled(because("report data rebuilt after an outside change"))
    cause: Annotated[Reason, None]


class RoundsLost(PitEvent, frozen=True):
    """The table's round numbers from `first` to `last` may have been dealt, so they are never used."""

    TYPE = "rounds_lost"
    TITLE = groups.RECORD.titled(because("round numbers set aside"))
    first: Annotated[int, because("first round")]
    last: Annotated[int, because("last round")]

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        # The meters stay as the lost round left them, so that a share paid from the felt is not won again.
        return pit.with_table(stamp.table, rounds=self.last).with_meter_parts(stamp.table or "", {})
