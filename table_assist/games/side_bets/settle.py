"""Adding side bets, envy, meters and the table's cap to a round's settlement."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple, TypeVar

from msgspec import Struct
from msgspec.structs import replace

from table_assist.core import Reason, Refusal, because, quoted
from table_assist.core.validation import convert, unknown_field
from table_assist.games.engine.game import WagerKind
from table_assist.games.engine.round_input import refusal_at
from table_assist.games.engine.settlement import Outcome, Result, SeatResult, Settlement
from table_assist.games.side_bets.offer import Line, OfferedSideBet
from table_assist.games.side_bets.settings import SideBetSettings
from table_assist.games.side_bets.subjects import SEAT, SUBJECT_NAMES, parts_of
from table_assist.games.wagers.fixed_odds import lost, pushed
from table_assist.pieces.pack import Piece

T = TypeVar("T")

ENVY = WagerKind("envy", because("envy"))

_OUTCOMES: tuple[Outcome, ...] = ("push", "win", "lose")


class SideBetSeat(NamedTuple):
    """A seat's stakes, and its pieces as dealt if they were shown. `unclaimed` side bets lose unseen."""

    bets: Mapping[str, int]
    hand: Sequence[Piece] | None = None
    dead: bool = False
    folded: bool = False
    unclaimed: Collection[str] = ()


class _NamedBets(Struct):
    seat: int
    bets: dict[str, Any] = {}


class _NamedSeats(Struct):
    seats: list[_NamedBets]


def read_round(settings: SideBetSettings, given: Mapping[str, Any], kind: type[T], *own: str) -> T:
    """Return a round as a `kind`. A wager that the table does not have is refused ahead of its stake."""
    try:
        return convert(given, kind)
    except Refusal as refusal:
        try:
            seats = convert(given, _NamedSeats).seats
        except Refusal:
            raise refusal from None
        for each in seats:
            if 0 < each.seat < 100:
                check_bets(settings, each.seat, [n for n in each.bets if n not in settings.side_bets], own)
        raise


def check_bets(settings: SideBetSettings, seat: int, bets: Collection[str], own: Collection[str]) -> None:
    """Refuse a stake on anything but the game's `own` wagers and the profile's side bets."""
    for name in bets:
        if name in own or name in settings.offered:
            continue
        if name in settings.side_bets:
            refusal = Refusal("not_offered", "this profile does not offer {name}.", name=quoted(name))
        else:
            refusal = unknown_field(name, [*own, *settings.offered], "bets")
        raise refusal_at(seat, refusal)


def with_side_bets(
    settings: SideBetSettings,
    settlement: Settlement,
    seats: Mapping[int, SideBetSeat],
    table: Mapping[str, Sequence[Any]],
    meters: Mapping[str, int],
) -> Settlement:
    """Return the settlement with every seat's side bets. `table` has the pieces of the other subjects."""
    for name in meters.keys() - settings.meters.keys():
        raise unknown_field(name, settings.meters, "meters")
    if not settings.offered:
        return settlement
    round = _SideBetRound(settings, seats, table, dict(meters))
    # From the dealer's right, which decides what each winner finds in a meter.
    for seat in sorted(seats, reverse=True):
        for name, bet in settings.offered.items():
            if name in seats[seat].bets:
                round.settle(seat, bet)
    round.apply_table_cap()
    return replace(
        settlement, seats=tuple(map(round.added_to, settlement.seats)), meters=round.meters or None
    )


class _SideBetRound:
    def __init__(
        self,
        settings: SideBetSettings,
        seats: Mapping[int, SideBetSeat],
        table: Mapping[str, Sequence[Any]],
        meters: dict[str, int],
    ):
        self.settings, self.seats, self.table, self.meters = settings, seats, table, meters
        self.results: dict[int, dict[str, Result]] = {seat: {} for seat in seats}
        self.envied: dict[int, list[tuple[int, Line]]] = {seat: [] for seat in seats}
        self.lines: dict[tuple[int, str], Line | None] = {}
        self.groups: dict[tuple[int, str], Any] = {}

    def settle(self, seat: int, bet: OfferedSideBet) -> None:
        entry = self.seats[seat]
        stake, terms = entry.bets[bet.name], bet.definition
        if entry.dead or (entry.folded and not terms.stands_on_fold):
            self.results[seat][bet.name] = pushed(stake) if entry.dead else lost(stake)
            return
        line = None if bet.name in entry.unclaimed else self.line(seat, bet)
        self.results[seat][bet.name] = self.paid(seat, bet, line, stake) if line else lost(stake)
        if bet.pays_envy and stake >= (terms.envy_minimum or 0):
            shown = (each for each, other in self.seats.items() if each != seat and other.hand)
            lines = ((each, self.line(each, bet)) for each in shown if not self.seats[each].dead)
            self.envied[seat] += [(other, line) for other, line in lines if line and line.envy]

    def line(self, seat: int, bet: OfferedSideBet) -> Line | None:
        if (seat, bet.name) not in self.lines:
            groups = {subject: self.group(seat, bet, subject) for subject in sorted(bet.looks_at)}
            self.lines[seat, bet.name] = bet.line_for(groups)
        return self.lines[seat, bet.name]

    def group(self, seat: int, bet: OfferedSideBet, subject: str) -> Any:
        parts = parts_of(subject)
        key = (seat if SEAT in parts else 0, subject)
        if key not in self.groups:
            pieces: list[Any] = []
            for part in parts:
                shown = self.seats[seat].hand if part == SEAT else self.table.get(part)
                if not shown:
                    problem = because(
                        "{name} cannot be settled without {subject}.",
                        name=quoted(bet.name),
                        subject=SUBJECT_NAMES[part],
                    )
                    raise refusal_at(seat, Refusal("missing_hand", problem))
                pieces += shown
            self.groups[key] = bet.subjects[subject].group(pieces)
        return self.groups[key]

    def paid(self, seat: int, bet: OfferedSideBet, line: Line, stake: int) -> Result:
        meter, cap = bet.definition.meter, bet.definition.max_payout
        if not (meter and line.pays.kind == "share"):
            net = line.pays.net(stake, meter is not None)
            result = Result(stake, _OUTCOMES[(net > 0) - (net < 0)], net)
            return replace(result, net=cap, uncapped=net) if cap and net > cap else result
        if meter.name not in self.meters:
            problem = because(
                "a share of a meter is won, so 'meters' must give {name}.", name=quoted(meter.name)
            )
            raise refusal_at(seat, Refusal("missing_field", problem))
        net = line.pays.net(stake, True, self.meters[meter.name])
        self.meters[meter.name] = self.meters[meter.name] - (net + stake) or meter.seed
        return Result(stake, _OUTCOMES[(net > 0) - (net < 0)], net, share=net + stake)

    def apply_table_cap(self) -> None:
        cap = self.settings.table_max_payout
        if cap is None:
            return
        wins = [
            (results, name, result)
            for seat, results in self.results.items()
            for name, result in results.items()
            if result.net > 0 and self.at_odds(seat, name)
        ]
        if (total := sum(result.net for _, _, result in wins)) > cap:
            for results, name, won in wins:
                results[name] = replace(won, net=won.net * cap // total, uncapped=won.uncapped or won.net)

    def at_odds(self, seat: int, name: str) -> bool:
        line = self.lines[seat, name]
        return bool(line and line.pays.kind != "sum" and not self.settings.offered[name].definition.meter)

    def added_to(self, own: SeatResult) -> SeatResult:
        results, envied, why = self.results[own.seat], self.envied[own.seat], own.why
        if not results:
            return own
        for name, result in results.items():
            line = self.lines.get((own.seat, name))
            if line and result != lost(result.stake):
                why = _with_line(why, self.settings.offered[name], line, result)
        if envied:
            results[ENVY.name] = Result(0, "win", sum(line.envy for _, line in envied))
            each = [
                because(
                    "seat {seat}'s {line} pays {amount:money}", seat=seat, line=line.label, amount=line.envy
                )
                for seat, line in envied
            ]
            why = because("{why}; envy: {envied}", why=why, envied=each)
        return replace(own, wagers=own.wagers | results, why=why)


def _with_line(why: Reason, bet: OfferedSideBet, line: Line, result: Result) -> Reason:
    pays = because("pushes") if line.pays.kind == "push" else because("pays {odds}", odds=line.pays.label)
    if result.share is not None:
        pays = because("{pays}, which is {share:money}", pays=pays, share=result.share)
    if result.uncapped:
        pays = because("{pays}, capped at {cap:money}", pays=pays, cap=result.net)
    return because("{why}; {bet}: {line} {pays}", why=why, bet=bet.kind.label, line=line.label, pays=pays)
