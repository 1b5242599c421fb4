"""Voiding an outage that was recorded wrongly. Its win and its drop go together."""

from table_assist.pit.alerts import AlertRaised
from table_assist.pit.booking import check_supervised, is_late
from table_assist.pit.buy_ins import buy_ins
from table_assist.pit.drop import corrected_to
from table_assist.pit.state import Pit, decide
from table_assist.pit.tray import GapRecorded
from table_assist.refusal import Refusal
from table_assist.table.record import Command, Event, Note, Stamp
from table_assist.words import because


class VoidGap(Command, frozen=True, tag="void_gap"):
    """Takes back the outage with that number, so that it can be recorded again."""

    gap: int
    reason: Note


@decide.register
def _void(command: VoidGap, pit: Pit, stamp: Stamp) -> list[Event]:
    check_supervised(pit, stamp)
    gap = next((each for each in pit.outages.get(stamp.table or "", ()) if each.number == command.gap), None)
    if gap is None:
        raise Refusal("stale", "That outage is not on record at this table, or is already void.")
    voided = GapRecorded(
        gap.began,
        gap.ended,
        gap.after,
        gap.before,
        -gap.drop,
        -gap.fills,
        -gap.credits,
        -gap.win,
        command.reason,
        voids=gap.number,
        of=gap.of,
        late=is_late(pit, stamp.table, gap.of),
    )
    bought = (each for each in buy_ins(pit, stamp.table) if each.number == gap.buy_in and each.amount)
    say = because(
        "An outage with a win of {win:money} was voided: {reason}", win=gap.win, reason=command.reason
    )
    return [
        voided,
        *(corrected_to(pit, stamp, each, 0, command.reason) for each in bought),
        AlertRaised("gap", say),
    ]
