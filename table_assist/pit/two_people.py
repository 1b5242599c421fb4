"""Nobody moves money alone: the one rule that every event passes before it is recorded.

It looks at what an event does, not at which command asked for it. Whatever changes an amount needs a second
person, unless this module says why it does not. So a new command is covered before anyone thinks of it.
"""

from functools import singledispatch

from msgspec.structs import replace

from table_assist.pit import amends, boxes, buy_ins, commission, drop, markers, slips
from table_assist.pit.alerts import AlertRaised
from table_assist.pit.booking import Booked, tray_at
from table_assist.pit.rounds import RoundUnverified, check_amounts, dues, mispaid
from table_assist.pit.state import Pit, Table
from table_assist.refusal import Refusal
from table_assist.table import events as e
from table_assist.table.record import Event, Stamp
from table_assist.table.state import Round
from table_assist.table.taps import Stakes
from table_assist.words import Reason, because

# With no device to say that the deal has not begun, betting can be reopened alone for only this long.
_REOPEN_MS = 15_000


def enforce(event: Event, before: Pit, after: Pit, stamp: Stamp) -> list[Event]:
    """Refuses what one person may not do. Gives the alerts for a change of stakes that two have made."""
    check_amounts(event)
    changed = _stakes_changed(before, after, stamp)
    if stamp.approver is None:
        if changed:
            raise Refusal(
                "needs_approval", "The deal has begun, so a supervisor must approve a change of stake."
            )
        if moves_money(event, before, after, stamp) and (why := needs_two(event, before)):
            raise Refusal("needs_approval", why)
    return [AlertRaised("stakes", say, before.rounds[stamp.table or ""].terms.number) for say in changed]


def moves_money(event: Event, before: Pit, after: Pit, stamp: Stamp) -> bool:
    if isinstance(event, Booked) and (event.to_tray or event.to_drop or event.to_win):
        return True
    # A table that is being set up has no amounts yet.
    at = stamp if stamp.table in before.tables else replace(stamp, table=None)
    return _amounts(before, at) != _amounts(after, at)


def _amounts(pit: Pit, stamp: Stamp) -> tuple[object, ...]:
    """Every amount that the pit keeps. States share what is unchanged, so comparing them is quick."""
    house = pit.markers, pit.cash, pit.past_cash, pit.trays, pit.counted
    if (table := pit.tables.get(stamp.table or "")) is None:
        return house
    tray = table.tray if table.tray.of.number else tray_at(pit, stamp.table, stamp.at)
    return *house, tray, table.closer, table.drop, table.debts, table.commission, table.totals


@singledispatch
def needs_two(event: Event, pit: Pit) -> Reason | None:
    """Why an event that moves money cannot be one person's, or None if it can."""
    return because("A second person must sign for that.")


@needs_two.register
def _already_signed(event: slips.SlipCompleted | boxes.DropCounted, pit: Pit) -> None:
    """Four people have signed the slip, and two have counted the box."""


@needs_two.register
def _worked_out(
    event: amends.PayoutOwed | amends.OwedPaid | commission.CommissionOwed | commission.CommissionCollected,
    pit: Pit,
) -> None:
    """The amount is the rules', and nobody types it."""


@needs_two.register
def _still_locked(event: boxes.BoxPulled, pit: Pit) -> None:
    """The estimate leaves with the box, unchanged."""


@needs_two.register
def _bought_in(event: drop.BoughtIn, pit: Pit) -> Reason | None:
    """Cash goes into a locked box, which the count room counts."""
    return because("A supervisor must approve that.") if event.marker else None


@needs_two.register
def _redeemed(event: markers.MarkerRedeemed, pit: Pit) -> Reason | None:
    """Cash and chips go into the cashier's drawer, which must balance. A transfer leaves nothing to count."""
    return because("A second cashier or a supervisor must sign for that.") if event.by == "transfer" else None


@needs_two.register
def _reassigned(event: buy_ins.BuyInReassigned, pit: Pit) -> Reason | None:
    """Giving cash a number for the first time can only add to what is reported."""
    return because("A second person must sign for that.") if event.was else None


@needs_two.register
def _ruled(event: amends.DisputeRuled, pit: Pit) -> Reason | None:
    if event.net == event.dispute.due and not (event.late and any(event.paid.values())):
        return None
    return because("This ruling moves chips that the rules did not, so a second person must sign for it.")


@needs_two.register
def _settled(event: e.RoundSettled, pit: Pit) -> Reason | None:
    """A small mispay is recorded at once, with an alert, so that a dealer has no reason to hide it."""
    wrong, limit = mispaid(event), pit.house.payout_approval_over
    for seat, beyond in wrong.items():
        if sum(map(abs, wrong.values())) > limit or (beyond > 0 and event.paid[seat] > limit):
            return because(
                "Seat {seat} is due {due:money}, not {paid:money}. A supervisor must approve that payment.",
                seat=seat,
                due=dues(event)[seat],
                paid=event.paid[seat],
            )
    return None


@needs_two.register
def _unverified(event: RoundUnverified, pit: Pit) -> Reason | None:
    """A supervisor has allowed these rounds. Nothing checks their figures, so large ones need more."""
    large = max(map(abs, event.paid.values())) > pit.house.payout_approval_over
    return because("A supervisor must approve that.") if large else None


def _stakes_changed(before: Pit, after: Pit, stamp: Stamp) -> list[Reason]:
    """How the stakes have changed, if players may have seen their pieces."""
    was, now = before.round_at(stamp.table), after.round_at(stamp.table)
    if was is None or now is None or was.closed_at is None:
        return []
    table = before.table(stamp.table)
    if now.closed_at is None:
        if _nothing_out(table, was) or stamp.at - was.closed_at <= _REOPEN_MS:
            return []
        return [because("Betting was reopened when the deal may have begun.")]
    if now.stakes == was.stakes or _nothing_out(table, was):
        return []
    return [
        because(
            "The stakes at seat {seat} were changed after the deal began, from {was:money} to {now:money}.",
            seat=seat,
            was=sum(was.stakes.get(seat, Stakes()).bets.values()),
            now=sum(now.stakes.get(seat, Stakes()).bets.values()),
        )
        for seat in sorted(was.stakes | now.stakes)
        if was.stakes.get(seat) != now.stakes.get(seat)
    ]


def _nothing_out(table: Table, round: Round) -> bool:
    """Only a device that is working can vouch that no piece has been dealt."""
    working = round.terms.feed is not None and table.device.up is not False and not table.device.silent
    begun = round.shaken or round.faults or round.finished or round.entered or round.turned
    return working and not begun and all(draw.marked for draw in round.draws)
