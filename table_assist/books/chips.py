"""The counts and movements of chips and cash that an event records, as rows of the model `chips`.

opener, closer   a count of the tray
tray_over        the closer less what the tray should have held
fill, credit     a completed slip
drop             what a buy-in, its correction or a marker's repayment adds to the estimated drop
pulled, counted  a box's estimate as it leaves the table, and its agreed count
box_over         that count less that estimate
tip              handed to the dealer
cash, marker     what a player put in, filed under the clock's gaming day as the thresholds are
and `PLAY`       what the house gained outside a round's own entry
"""

from collections.abc import Iterator

from table_assist.books.models import Cells
from table_assist.pit import amends, boxes, commission, drop, markers, slips, tray
from table_assist.pit.booking import Booked
from table_assist.table.record import Event

_AMENDS: dict[type[Event], str] = {
    amends.OwedPaid: "owed_paid",
    amends.DisputeRuled: "ruling",
    amends.RoundCorrected: "correction",
    amends.PaidRoundVoided: "void",
    commission.CommissionCollected: "commission_collected",
    commission.CommissionWrittenOff: "commission_written_off",
}
PLAY = (*_AMENDS.values(), "gap")


def movements(event: Event) -> Iterator[Cells]:
    if isinstance(event, Booked):
        of: Cells = {"day": event.of.day, "shift": event.of.shift, "opening": event.of.number}
        yield from (of | row for row in _at_the_table(event))
    match event:
        case drop.BoughtIn(amount, player=player, marker=marker):
            yield _row("marker" if marker else "cash", amount, player=player)
        case drop.BuyInCorrected(day=day, player=player, marker=marker):
            yield _row("marker" if marker else "cash", event.to_drop, player=player, day=day)
        case markers.MarkerRepaid(by="cash") | markers.MarkerRedeemed(by="cash"):
            yield _row("cash", event.amount, player=event.player)


def _at_the_table(event: Booked) -> Iterator[Cells]:
    match event:
        case tray.OpenerCounted():
            yield _row("opener", event.total)
        case tray.CloserCounted():
            yield _row("closer", event.total)
            yield _row("tray_over", event.total - event.expected)
        case tray.GapRecorded():
            yield _row("gap", event.win)
        case slips.SlipCompleted(slip):
            yield _row(slip.kind, slip.amount, reference=slip.number)
        case drop.BoughtIn() | drop.BuyInCorrected():
            yield _row("drop", event.to_drop, seat=event.seat, player=event.player, reference=event.box)
        case markers.MarkerRepaid() if event.to_drop:
            yield _row("drop", event.to_drop, player=event.player, reference=event.box)
        case drop.Tipped():
            yield _row("tip", event.amount, seat=event.seat, player=event.player)
        case boxes.BoxPulled():
            yield _row("pulled", event.estimated, reference=event.box)
        case boxes.DropCounted():
            yield _row("counted", event.counted, reference=event.box)
            yield _row("box_over", event.counted - event.estimated, reference=event.box)
        case amends.Amended():
            for seat, net in event.paid.items():
                yield _row(_AMENDS[type(event)], -net, seat=seat, player=event.players.get(seat))


def amendments(event: Event) -> Iterator[Cells]:
    """Rows of the model `amendments`."""
    if isinstance(event, amends.DisputeOpened):
        yield _row("disputed", 0, seat=event.dispute.seat)
    if isinstance(event, amends.Amended):
        for seat, net in event.paid.items():
            yield _row(_AMENDS[type(event)], net, seat=seat)
    if isinstance(event, amends.PaidRoundVoided):
        yield _row("void", 0)


def _row(kind: str, amount: int, **more: str | int | None) -> Cells:
    return {"kind": kind, "amount": amount, **more}


def among(*kinds: str) -> str:
    """SQL, for this module's own kinds only."""
    return "m.kind IN ({})".format(", ".join(f"'{kind}'" for kind in kinds))


def amount(*kinds: str) -> str:
    return f"CASE WHEN {among(*kinds)} THEN m.amount ELSE 0 END"
