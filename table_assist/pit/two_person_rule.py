"""Nobody moves money alone: the one rule that every event passes before it is recorded.

It looks at what an event does, not at which command asked for it. An event that changes an amount needs a
second person, unless its `needs_two` says why not. So a new command is covered by default.
"""

from msgspec.structs import replace

from table_assist.core import Event, Refusal, Stamp
from table_assist.pit.chips.movements import TableShiftEvent
from table_assist.pit.chips.trays import tray_at
from table_assist.pit.state import Pit
from table_assist.pit.tables.late_stakes import STAKES_ALERT, late_changes
from table_assist.pit.tables.rounds import check_amounts


def enforce(event: Event, before: Pit, after: Pit, stamp: Stamp) -> list[Event]:
    """Refuse what one person may not do, and return an alert for each late change of stake that two made."""
    check_amounts(event)
    changed = late_changes(before, after, stamp)
    if stamp.approver is None:
        if changed:
            raise Refusal(
                "needs_approval", "The deal has begun, so a supervisor must approve a change of stake."
            )
        limit = before.house.payout_approval_over
        if moves_money(event, before, after, stamp) and (why := event.needs_two(limit)):
            raise Refusal("needs_approval", why)
    return [STAKES_ALERT.raised(say, before.rounds[stamp.table or ""].terms.number) for say in changed]


def moves_money(event: Event, before: Pit, after: Pit, stamp: Stamp) -> bool:
    if isinstance(event, TableShiftEvent) and any(each.amount for each in event.movements()):
        return True
    # A table that is being set up has no amounts yet.
    at = stamp if stamp.table in before.tables else replace(stamp, table=None)
    return _amounts(before, at) != _amounts(after, at)


def _amounts(pit: Pit, stamp: Stamp) -> tuple[object, ...]:
    """Return every amount that the pit keeps. States share what is unchanged, so they compare quickly."""
    house = pit.markers, pit.cash, pit.past_cash, pit.trays, pit.counted, pit.tips, pit.meters
    if (table := pit.tables.get(stamp.table or "")) is None:
        return house
    tray = table.tray if table.tray.of.number else tray_at(pit, stamp.table, stamp.at)
    held = [each.due - each.paid for each in table.disputes if each.due != each.paid]
    return *house, tray, table.closer, table.drop, table.debts, table.commission, held, table.totals
