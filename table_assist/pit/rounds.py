"""Rounds in the pit: opening one, passing taps to it, and what it leaves behind."""

from msgspec.structs import replace

from table_assist.pit.alerts import AlertRaised
from table_assist.pit.state import LastRound, Pit, SeatNet, Table, Totals, decide, evolve, follow
from table_assist.pit.tables import profile_of
from table_assist.refusal import Refusal
from table_assist.table import decide as at_table
from table_assist.table import events as e
from table_assist.table import state
from table_assist.table.faults import happened
from table_assist.table.record import Event, Stamp
from table_assist.table.state import Round
from table_assist.table.taps import CloseBets, Tap
from table_assist.words import Reason, because

DECK_STOPPED = because("The deck did not count right. Do not deal it: call a supervisor.")


def round_id(table: str, number: int) -> str:
    return f"{table}-{number}"


def dealer_at(pit: Pit, stamp: Stamp) -> Table:
    table = pit.table(stamp.table)
    if table.dealer != stamp.actor:
        raise Refusal("not_your_table", "You are not dealing at this table. Take it over first.")
    return table


def current_round(pit: Pit, stamp: Stamp) -> Round:
    """The open round, or the one that the first bet will open."""
    if round := pit.round_at(stamp.table):
        return round
    table = pit.table(stamp.table)
    setup, profile = table.setup, profile_of(pit, table.setup.profile)
    terms = e.RoundOpened(
        number=table.rounds + 1,
        game=setup.game,
        profile=setup.profile,
        rules=profile.game.rules,
        limits=setup.limits,
        approval_over=pit.house.payout_approval_over,
        feed=setup.feed,
        carried=table.carried,
        last_stakes=table.last_stakes,
    )
    return Round(profile, terms, stamp)


def stopped(table: Table) -> Reason | None:
    """Why no deal may start."""
    return DECK_STOPPED if table.device.deck and not table.device.deck.right else None


@decide.register
def _tap(tap: Tap, pit: Pit, stamp: Stamp) -> list[Event]:
    table, round = dealer_at(pit, stamp), current_round(pit, stamp)
    events = at_table.decide(round, tap, stamp)
    if isinstance(tap, CloseBets) and (why := stopped(table)):
        raise Refusal("deal_stopped", why)
    return [*events] if pit.round_at(stamp.table) else [round.terms, *events]


@evolve.register
def _opened(event: e.RoundOpened, pit: Pit, stamp: Stamp) -> Pit:
    return pit.with_round(stamp.table, Round(profile_of(pit, event.profile), event, stamp))


@evolve.register
def _in_round(event: e.RoundEvent, pit: Pit, stamp: Stamp) -> Pit:
    return pit.with_round(stamp.table, state.evolve(pit.rounds[stamp.table or ""], event, stamp))


@evolve.register
def _ended(event: e.RoundEnded, pit: Pit, stamp: Stamp) -> Pit:
    pit = pit.with_round(stamp.table, None).with_table(stamp.table, rounds=event.number)
    if isinstance(event, e.RoundWithdrawn):
        return pit
    table = pit.table(stamp.table)
    last = LastRound(event.number, stamp.at, isinstance(event, e.RoundVoided), seat_nets(event))
    device = replace(table.device, stray_card=False)
    pit = pit.with_table(stamp.table, last=last, totals=_added(table.totals, last, stamp.day), device=device)
    if isinstance(event, e.RoundSettled) and event.profile == table.setup.profile:
        return pit.with_table(stamp.table, carried=event.carry, last_stakes=event.repeat)
    return pit


def seat_nets(event: e.RoundEnded) -> tuple[SeatNet, ...]:
    """What each seat had at risk and was really paid. A bank is not a wager against the house."""
    if not isinstance(event, e.RoundSettled):
        return tuple(SeatNet(seat, 0, event.paid.get(seat, 0)) for seat in event.stakes)
    return tuple(
        SeatNet(
            seat["seat"],
            sum(wager["stake"] for name, wager in seat["wagers"].items() if name != "bank"),
            event.paid[seat["seat"]],
            seat["why"],
        )
        for seat in event.settlement["seats"]
    )


def _added(totals: Totals, last: LastRound, day: str) -> Totals:
    if totals.day != day:
        totals = Totals(day)
    return Totals(
        day,
        rounds=totals.rounds + (not last.voided),
        voided=totals.voided + last.voided,
        wagered=totals.wagered + sum(seat.wagered for seat in last.seats),
        paid=totals.paid + sum(seat.net for seat in last.seats if seat.net > 0),
        taken=totals.taken - sum(seat.net for seat in last.seats if seat.net < 0),
        seats=totals.seats | {seat.seat: totals.seats.get(seat.seat, 0) + seat.net for seat in last.seats},
    )


@follow.register
def _fault(event: e.Fault, pit: Pit, stamp: Stamp) -> list[Event]:
    return [AlertRaised("misread", happened(event), current_round(pit, stamp).terms.number)]


@follow.register
def _voided(event: e.RoundVoided, pit: Pit, stamp: Stamp) -> list[Event]:
    say = because("The round was voided: {reason}", reason=event.reason)
    return [AlertRaised("void", say, event.number)]


@follow.register
def _settled(event: e.RoundSettled, pit: Pit, stamp: Stamp) -> list[Event]:
    alerts: list[tuple[str, Reason]] = []
    for result in event.settlement["seats"]:
        seat, due, paid = result["seat"], result["net"], event.paid[result["seat"]]
        if paid != due:
            say = because(
                "Seat {seat} was due {due:money} and got {paid:money}.", seat=seat, due=due, paid=paid
            )
            alerts.append(("mispay", say))
        if due > pit.house.payout_approval_over:
            alerts.append(("large_payout", because("Seat {seat} won {due:money}.", seat=seat, due=due)))
    if "clash" in event.exceptions:
        alerts.append(
            ("misread", because("A piece entered by hand was also read into a hand that stayed down."))
        )
    return [AlertRaised(kind, say, event.number) for kind, say in alerts]
