"""The drill of stating a payout."""

from collections.abc import Iterator
from typing import Any, Literal

from msgspec.structs import asdict

from table_assist.core import Reason, because
from table_assist.core.money import parse_amount
from table_assist.games.engine.settlement import Result, SeatResult, Settlement
from table_assist.games.engine.steps import Choose, Place, PublicState
from table_assist.games.profiles.profile import Profile
from table_assist.games.side_bets.offer import Line
from table_assist.rounds import step_view
from table_assist.trainer.dealing import PracticeDeal, meter_levels, play
from table_assist.trainer.play_through import Pieces, betting, dice_decide, halves, meters_in_play, settlement

Action = Literal["pay", "take", "push"]


def rules_in(profile: Profile, deal: PracticeDeal) -> tuple[list[Reason], frozenset[str]]:
    """Return a rule for each of the seat's wagers, and the case, which tells a copy from a plain loss."""
    seen = play(profile, deal)
    if seen is None:
        return [], frozenset()
    result = _settled(profile, deal, seen).seats[-1]
    return list(_rules(profile, _labels(profile, seen), result)), frozenset(_clauses(result.why))


def line_rule(bet: Reason, line: Line) -> Reason:
    if line.pays.kind == "push":
        return because("{bet}: {line} pushes", bet=bet, line=line.label)
    return because("{bet}: {line} pays {odds}", bet=bet, line=line.label, odds=line.pays.label)


def push_rule(label: Reason) -> Reason:
    return because("main wagers push: {rule}", rule=label)


def question(profile: Profile, deal: PracticeDeal, seen: PublicState) -> dict[str, Any]:
    """Return the stakes and hands at the showdown, without the result."""
    results, labels = _settled(profile, deal, seen).seats, _labels(profile, seen)
    seats = []
    for result in results:
        stakes = seen.bets[result.seat] | {name: each.stake for name, each in result.wagers.items()}
        shown = [{"label": labels[name], "stake": stake} for name, stake in stakes.items() if stake]
        declared = _declared(profile, seen, result.seat)
        seats.append({"seat": result.seat, "stakes": shown, "declared": declared})
    hands = [{"place": place, "parts": _parts(profile, seen, place)} for place in seen.faces]
    titles = meters_in_play(profile, seen)
    meters = [
        {"label": titles[name], "level": level} for name, level in meter_levels(profile, deal, seen).items()
    ]
    dice = seen.dice if dice_decide(profile, seen) else None
    # A side bet or a push rule may look at the cards as they were dealt, or at the up card alone.
    apart = bool(profile.side_bets or _push_rules(profile))
    return {
        "seat": seen.seats[-1],
        "seats": seats,
        "hands": hands,
        "apart": apart,
        "dice": dice,
        "meters": meters,
    }


def payout(profile: Profile, deal: PracticeDeal, seen: PublicState) -> dict[str, Any]:
    """Return the payout as the console shows it, with the other seats' reasons, which explain a bank's."""
    settled = _settled(profile, deal, seen)
    shown = asdict(step_view.payout(settled, settled.seats[-1], betting(profile, seen)))
    del shown["chips"]
    return shown | {"others": [{"seat": each.seat, "why": each.why} for each in settled.seats[:-1]]}


def stated_net(action: Action, amount: str) -> int:
    return 0 if action == "push" else parse_amount(amount) * (1 if action == "pay" else -1)


def _settled(profile: Profile, deal: PracticeDeal, seen: PublicState) -> Settlement:
    return settlement(profile, seen, meter_levels(profile, deal, seen))


def _push_rules(profile: Profile) -> list[Reason]:
    return [label for label, _ in getattr(profile.settings, "push_rules", ())]


def _labels(profile: Profile, seen: PublicState) -> dict[str, Reason]:
    labels = {name: kind.label for name, kind in profile.game.wagers.items()}
    return labels | {wager.name: wager.label for wager in betting(profile, seen).wagers}


def _rules(profile: Profile, labels: dict[str, Reason], seat: SeatResult) -> Iterator[Reason]:
    """Yield the rule behind each result. Only the seat's reason says which line paid or which rule pushed."""
    parts = list(_parts_of(seat.why))
    for name, result in seat.wagers.items():
        lines = profile.side_bets[name].lines if name in profile.side_bets else ()
        named = [each.args.get("line") for each in parts if each.args.get("bet") == labels[name]]
        alike = [line for line in lines if line.label in named]
        # Two lines may share a name, and then their odds tell them apart.
        if paid := min(alike, key=lambda line: line.pays.label not in parts, default=None):
            yield line_rule(labels[name], paid)
        if result.uncapped or not paid:
            yield _rule(labels[name], result)
    if any(result.outcome == "push" for name, result in seat.wagers.items() if name not in profile.side_bets):
        causes = [value for each in parts for key, value in each.args.items() if key != "line"]
        yield from (push_rule(label) for label in _push_rules(profile) if label in causes)


def _parts_of(why: Reason) -> Iterator[Reason]:
    yield why
    for value in why.args.values():
        if isinstance(value, Reason):
            yield from _parts_of(value)


def _rule(wager: Reason, result: Result) -> Reason:
    if result.covered is not None:
        short = because("{wager} is covered in part", wager=wager)
        return short if result.covered else because("{wager} pushes, as the bank has run out", wager=wager)
    if result.outcome == "lose":
        return because("{wager} loses", wager=wager)
    if result.outcome == "push":
        return because("{wager} pushes", wager=wager)
    if result.uncapped:
        return because("{wager} is capped", wager=wager)
    if result.commission:
        return because("{wager} wins, with commission", wager=wager)
    if not result.stake:
        return because("{wager} pays {amount:money}", wager=wager, amount=result.net)
    if result.net % result.stake:
        return because("{wager} wins", wager=wager)
    return because("{wager} pays {odds:,} to 1", wager=wager, odds=result.net // result.stake)


def _clauses(why: Reason) -> list[str]:
    """Return the templates in a reason that have over four words. Most shorter ones only name a hand."""
    return [each.english for each in _parts_of(why) if each.english.count(" ") > 3]


def _parts(profile: Profile, seen: PublicState, place: Place) -> list[Pieces]:
    if profile.game.house_way is None:
        return [seen.faces[place]]
    split = halves(profile, seen.faces[place], seen.lows.get(place, ()))
    return [split["low"], split["high"]]


def _declared(profile: Profile, seen: PublicState, seat: int) -> list[Reason]:
    marks = [
        because("{mark}: {value}", mark=mark.label, value=mark.values[value])
        for mark in betting(profile, seen).marks
        if (value := seen.mark(seat, mark.name))
    ]
    return marks + [
        option.label
        for step in profile.game.steps(profile.settings, seen)
        if isinstance(step, Choose)
        for option in step.options.get(seat, ())
        if option.name == seen.chose(step.key, seat)
    ]
