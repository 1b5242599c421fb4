"""What comes after payment: payouts owed, disputes, corrections and voids. The round's entry stays."""

from msgspec.structs import replace

from table_assist.pieces.money import MAX_STAKE
from table_assist.pit.alerts import AlertRaised
from table_assist.pit.booking import (
    Booked,
    book,
    check_seat,
    check_supervised,
    check_version,
    dealer_at,
    open_shift,
    tray_at,
    worked_by,
)
from table_assist.pit.papers import Debt, Dispute, PaidRound
from table_assist.pit.rounds import RECENT
from table_assist.pit.state import Pit, Table, Totals, decide, evolve
from table_assist.refusal import Refusal
from table_assist.table.record import Command, Event, Note, Stamp
from table_assist.table.taps import Net, Seat
from table_assist.words import because


class PayOwed(Command, frozen=True, tag="pay_owed"):
    round: int
    seat: Seat


class RecordClaim(Command, frozen=True, tag="record_claim"):
    """What the player says, about a seat whose payment is held or one that has been paid."""

    round: int
    seat: Seat
    claim: Note


class RuleOnDispute(Command, frozen=True, tag="rule_on_dispute"):
    """`net` is what the seat wins or loses in all. The difference from what it has had moves now."""

    round: int
    seat: Seat
    net: Net
    ruling: Note


class CorrectRound(Command, frozen=True, tag="correct_round"):
    """`paid` is what each seat is given now; negative where it is taken. `version` counts the amendments."""

    version: int
    round: int
    paid: dict[Seat, Net]
    reason: Note


class VoidPaidRound(Command, frozen=True, tag="void_paid_round"):
    """Every seat is put back as it was, but for those in `kept`, such as a winner who has left."""

    version: int
    round: int
    reason: Note
    kept: tuple[Seat, ...] = ()


class PayoutOwed(Booked, frozen=True):
    """Moves nothing: the round's `paid` already leaves this out."""

    TYPE = "payout_owed"
    debt: Debt


class DisputeOpened(Booked, frozen=True):
    TYPE = "dispute_opened"
    dispute: Dispute


class ClaimRecorded(Booked, frozen=True):
    TYPE = "claim_recorded"
    round: int
    seat: int
    claim: str


class Amended(Booked, frozen=True, kw_only=True):
    """Chips moved over an earlier round, in the table-shift that is open now. `paid` goes to the seats."""

    round: int
    paid: dict[int, int]
    players: dict[int, str] = {}

    @property
    def to_win(self) -> int:
        return -sum(self.paid.values())


class OwedPaid(Amended, frozen=True, kw_only=True):
    TYPE = "owed_paid"


class DisputeRuled(Amended, frozen=True, kw_only=True):
    TYPE = "dispute_ruled"
    dispute: Dispute
    ruling: str


class RoundCorrected(Amended, frozen=True, kw_only=True):
    TYPE = "round_corrected"
    reason: str


class PaidRoundVoided(Amended, frozen=True, kw_only=True):
    """Anything still owed or disputed in the round ends with it."""

    TYPE = "paid_round_voided"
    reason: str


def _recent(table: Table, number: int) -> PaidRound:
    for round in table.recent:
        if round.number == number:
            return round
    raise Refusal(
        "no_round", "Round {number} is not among this table's last {most}.", number=number, most=RECENT
    )


def _dispute(table: Table, round: int, seat: int) -> Dispute | None:
    return next((each for each in table.disputes if (each.round, each.seat) == (round, seat)), None)


def _debt(table: Table, round: int, seat: int) -> Debt | None:
    return next((each for each in table.debts if (each.round, each.seat) == (round, seat)), None)


def _player(held: Debt | Dispute) -> dict[int, str]:
    return {held.seat: held.player} if held.player else {}


def _check_seats(table: Table, number: int, seats: list[int]) -> None:
    round = next((each for each in table.recent if each.number == number), None)
    for seat in seats:
        if round and seat not in round.paid:
            raise Refusal("bad_seat", "Seat {seat} was not in round {number}.", seat=seat, number=number)
        if _debt(table, number, seat) or _dispute(table, number, seat):
            raise Refusal("not_now", "Seat {seat} is owed or in dispute. Settle that first.", seat=seat)


def _check_size(amount: int) -> None:
    if abs(amount) > MAX_STAKE:
        raise Refusal("bad_value", "An amount cannot be more than {most:money}.", most=MAX_STAKE)


@decide.register
def _pay(command: PayOwed, pit: Pit, stamp: Stamp) -> list[Event]:
    debt = _debt(dealer_at(pit, stamp), command.round, command.seat)
    if debt is None:
        raise Refusal("stale", "Seat {seat} is owed nothing from that round.", seat=command.seat)
    of = open_shift(pit, stamp)
    return [OwedPaid(of=of, round=debt.round, paid={debt.seat: debt.amount}, players=_player(debt))]


@decide.register
def _claim(command: RecordClaim, pit: Pit, stamp: Stamp) -> list[Event]:
    table, of, seat = worked_by(pit, stamp), tray_at(pit, stamp.table, stamp.at).of, command.seat
    claimed = ClaimRecorded(command.round, seat, command.claim, of=of)
    if dispute := _dispute(table, command.round, seat):
        if dispute.claim is not None:
            raise Refusal("stale", "The claim of seat {seat} is already recorded.", seat=seat)
        return [claimed]
    round = _recent(table, command.round)
    _check_seats(table, round.number, [seat])
    paid = round.paid[seat]
    return [DisputeOpened(Dispute(round.number, seat, paid, paid, round.players.get(seat)), of=of), claimed]


@decide.register
def _rule(command: RuleOnDispute, pit: Pit, stamp: Stamp) -> list[Event]:
    dispute = _dispute(worked_by(pit, stamp), command.round, command.seat)
    if dispute is None:
        raise Refusal("stale", "Seat {seat} has no dispute open from that round.", seat=command.seat)
    if dispute.claim is None:
        raise Refusal("not_now", "Record the player's claim before the ruling.")
    _check_size(command.net)
    check_supervised(pit, stamp)
    moved = command.net - dispute.paid
    ruled = DisputeRuled(
        of=open_shift(pit, stamp) if moved else tray_at(pit, stamp.table, stamp.at).of,
        round=dispute.round,
        paid={dispute.seat: moved},
        players=_player(dispute),
        dispute=dispute,
        ruling=command.ruling,
    )
    return [ruled]


@decide.register
def _correct(command: CorrectRound, pit: Pit, stamp: Stamp) -> list[Event]:
    table, of, number = worked_by(pit, stamp), open_shift(pit, stamp), command.round
    check_version(command.version, table.amendments)
    if not 1 <= number <= table.rounds:
        raise Refusal("no_round", "No round {number} has ended at this table.", number=number)
    paid = {seat: amount for seat, amount in command.paid.items() if amount}
    if not paid:
        raise Refusal("bad_value", "Say what a seat is to be given, or what is to be taken from it.")
    for seat, amount in paid.items():
        check_seat(pit, stamp, seat)
        _check_size(amount)
    _check_seats(table, number, list(paid))
    known = _recent(table, number).players if table.recent and number >= table.recent[0].number else {}
    players = {seat: player for seat, player in known.items() if seat in paid}
    say = because("The round was corrected after payment: {reason}", reason=command.reason)
    corrected = RoundCorrected(of=of, round=number, paid=paid, players=players, reason=command.reason)
    return [corrected, AlertRaised("correction", say, number)]


@decide.register
def _void(command: VoidPaidRound, pit: Pit, stamp: Stamp) -> list[Event]:
    table, of = worked_by(pit, stamp), open_shift(pit, stamp)
    check_version(command.version, table.amendments)
    round = _recent(table, command.round)
    if round.voided:
        raise Refusal("stale", "Round {number} is already void.", number=round.number)
    for seat in set(command.kept) - round.paid.keys():
        raise Refusal("bad_seat", "Seat {seat} was not in round {number}.", seat=seat, number=round.number)
    paid = {seat: -net for seat, net in round.paid.items() if net and seat not in command.kept}
    say = because("The round was voided after payment: {reason}", reason=command.reason)
    voided = PaidRoundVoided(
        of=of, round=round.number, paid=paid, players=round.players, reason=command.reason
    )
    return [voided, AlertRaised("void", say, round.number)]


@evolve.register
def _owed(event: PayoutOwed, pit: Pit, stamp: Stamp) -> Pit:
    return pit.with_table(stamp.table, debts=(*pit.table(stamp.table).debts, event.debt))


@evolve.register
def _disputed(event: DisputeOpened, pit: Pit, stamp: Stamp) -> Pit:
    return pit.with_table(stamp.table, disputes=(*pit.table(stamp.table).disputes, event.dispute))


@evolve.register
def _claimed(event: ClaimRecorded, pit: Pit, stamp: Stamp) -> Pit:
    table = pit.table(stamp.table)
    dispute = _dispute(table, event.round, event.seat)
    disputes = tuple(replace(each, claim=event.claim) if each is dispute else each for each in table.disputes)
    return pit.with_table(stamp.table, disputes=disputes)


@evolve.register
def _amended(event: Amended, pit: Pit, stamp: Stamp) -> Pit:
    table, void = pit.table(stamp.table), isinstance(event, PaidRoundVoided)

    def stays(held: Debt | Dispute) -> bool:
        return held.round != event.round or not (void or held.seat in event.paid)

    def amended(round: PaidRound) -> PaidRound:
        paid = {seat: net + event.paid.get(seat, 0) for seat, net in round.paid.items()}
        return replace(round, paid=paid, voided=round.voided or void)

    totals = table.totals if table.totals.day == event.of.day else Totals(event.of.day)
    totals = replace(
        totals,
        paid=totals.paid + sum(net for net in event.paid.values() if net > 0),
        taken=totals.taken - sum(net for net in event.paid.values() if net < 0),
        seats=totals.seats | {seat: totals.seats.get(seat, 0) + net for seat, net in event.paid.items()},
    )
    return book(event, pit, stamp).with_table(
        stamp.table,
        debts=tuple(filter(stays, table.debts)),
        disputes=tuple(filter(stays, table.disputes)),
        recent=tuple(amended(each) if each.number == event.round else each for each in table.recent),
        amendments=table.amendments + 1,
        totals=totals,
    )
