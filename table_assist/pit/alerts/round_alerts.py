"""What a round causes in the pit: alerts for a supervisor, and the debts and disputes that it leaves."""

from collections.abc import Iterator

from table_assist.core import Event, Reason, Stamp, because
from table_assist.pit.alerts import raising
from table_assist.pit.alerts.raising import AlertKind
from table_assist.pit.chips.models import TableShift
from table_assist.pit.chips.movements import tray_low
from table_assist.pit.chips.trays import tray_at
from table_assist.pit.devices.camera_alerts import worsened
from table_assist.pit.disputes.claims_and_rulings import DisputeOpened
from table_assist.pit.disputes.debts import CommissionOwed, PayoutOwed
from table_assist.pit.disputes.models import Debt, Dispute
from table_assist.pit.house.settings import House
from table_assist.pit.state import Pit, Table
from table_assist.pit.tables.rounds import current_round
from table_assist.rounds import events as e
from table_assist.rounds.inputs.faults import happened

Alerts = Iterator[tuple[AlertKind, Reason]]

CLOSER_DUE_ALERT = AlertKind(
    "closer_due",
    because("closer overdue"),
    because("Count the tray with the dealer, and change the shift or close the table."),
)
MISPAY_ALERT = AlertKind(
    "mispay", because("mispay"), because("Watch the replay, and correct the round if chips are to move.")
)
TAX_FORM_ALERT = AlertKind(
    "tax_form",
    because("tax form needed"),
    because("Get the player’s identification, and fill in the tax form."),
)


def follow_round(event: Event, pit: Pit, stamp: Stamp) -> list[Event]:
    """Return the events that an event of a round causes in the pit."""
    if isinstance(event, e.Fault):
        return [raising.MISREAD_ALERT.raised(happened(event), current_round(pit, stamp).terms.number)]
    return _ended(event, pit, stamp) if isinstance(event, e.RoundEnded) else []


def _ended(event: e.RoundEnded, pit: Pit, stamp: Stamp) -> list[Event]:
    if isinstance(event, e.RoundWithdrawn):
        return []
    alerts, left = [*_overdue(pit.table(stamp.table), pit.house)], []
    if isinstance(event, e.RoundSettled):
        alerts += _settled(event, pit.house)
        left = [
            *_withheld(event, tray_at(pit, stamp.table, event.began).of),
            *worsened(pit.table(stamp.table).camera),
        ]
    elif isinstance(event, e.RoundVoided):
        alerts.append((raising.VOID_ALERT, because("The round was voided: {reason}", reason=event.reason)))
    if not isinstance(event, e.RoundSettled):
        alerts += _large(event.paid, pit.house)
    raised = [kind.raised(say, event.number) for kind, say in alerts]
    return [*left, *raised, *tray_low(pit, stamp, -sum(event.paid.values()))]


def _withheld(event: e.RoundSettled, of: TableShift) -> Iterator[Event]:
    for seat, why in event.withheld.items():
        due, paid, player = event.dues()[seat], event.paid[seat], event.players.get(seat)
        if why == "disputed":
            yield DisputeOpened(Dispute(event.number, seat, due, paid, player), of=of)
        else:
            debt = Debt(event.number, seat, abs(due - paid), player)
            yield PayoutOwed(debt, of=of) if why == "owed" else CommissionOwed(debt, of=of)


def _settled(event: e.RoundSettled, house: House) -> Alerts:
    due, paid = event.dues(), event.paid
    for seat in event.mispaid():
        say = because(
            "Seat {seat} was due {due:money} and got {paid:money}.", seat=seat, due=due[seat], paid=paid[seat]
        )
        yield MISPAY_ALERT, say
    for seat, first in event.first_shown.items():
        say = because(
            "Seat {seat} was first shown {first:money}, and after a correction {due:money}.",
            seat=seat,
            first=first,
            due=due.get(seat, 0),
        )
        yield raising.CORRECTION_ALERT, say
    yield from _large({seat: max(due[seat], paid[seat]) for seat in due}, house)
    for result in event.settlement.seats:
        for stake, won in ((wager.stake, wager.net) for wager in result.wagers.values()):
            if stake and won >= max(stake * house.tax_form_odds, house.tax_form_from):
                say = because(
                    "Seat {seat} won {won:money} on a bet of {stake:money}, which needs a tax form.",
                    seat=result.seat,
                    won=won,
                    stake=stake,
                )
                yield TAX_FORM_ALERT, say
    if "clash" in event.exceptions:
        yield raising.MISREAD_ALERT, e.CLASH


def _large(nets: dict[int, int], house: House) -> Alerts:
    for seat, due in nets.items():
        if due > house.payout_approval_over:
            yield raising.LARGE_PAYOUT_ALERT, because("Seat {seat} won {due:money}.", seat=seat, due=due)


def _overdue(table: Table, house: House) -> Alerts:
    """Yield an alert for a late closer, once: with the first round paid too long after the shift's end."""
    if table.tray.ends is not None:
        limit = table.tray.ends + house.count_late_minutes * 60_000
        if sum(round.at > limit for round in table.recent) == 1:
            say = because("The {shift} shift has ended. Count its closer.", shift=table.tray.of.shift)
            yield CLOSER_DUE_ALERT, say
