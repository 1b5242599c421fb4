"""Deals that hit each line of a side bet and each push rule, however rare."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random
from typing import Any

from msgspec.structs import replace

from table_assist.core import Reason
from table_assist.games.profiles.profile import Profile
from table_assist.games.side_bets.definition import Conditions
from table_assist.games.side_bets.offer import Line
from table_assist.games.side_bets.subjects import parts_of
from table_assist.trainer.dealing import PracticeDeal, fewest_seats, layout, rolled, stacked, with_one_swap
from table_assist.trainer.payout_drill import line_rule, push_rule, rules_in
from table_assist.trainer.play_through import house_way

# These bound the time spent on a line that no deal fits, or that an earlier line always takes.
_CHANGES = 20_000
_CHANGES_PER_START = 1500
_FITTING_DEALS = 20
_PLAYS = 40


def deals_for_every_line(profile: Profile, chance: Random) -> Iterator[PracticeDeal]:
    """Yield a deal for each, then the same at the highest stakes for a cap, and with a seat more for envy."""
    for bet in profile.side_bets.values():
        for at, line in enumerate(bet.lines):
            fitting = _fitting(profile, bet.definition.lines[at], bet.lines[:at], chance)
            rule = line_rule(bet.kind.label, line)
            if line.pays.kind != "lose" and (deal := _teaching(profile, fitting, rule, chance)):
                yield from (deal, replace(deal, highest=True))
                for _ in range(_PLAYS if line.envy else 0):
                    yield replace(deal, plays=chance.getrandbits(30), seats=deal.seats + 1, highest=True)
    for written in getattr(profile.settings, "mains_push_when", ()):
        if deal := _teaching(
            profile, _fitting(profile, written, (), chance), push_rule(written.label), chance
        ):
            yield deal


def _teaching(
    profile: Profile, deals: Iterator[PracticeDeal], rule: Reason, chance: Random
) -> PracticeDeal | None:
    """Return a deal that teaches the rule. The seat must also happen to place the bet, and to stay in."""
    for fitting in islice(deals, _FITTING_DEALS):
        for _ in range(_PLAYS):
            deal = replace(fitting, plays=chance.getrandbits(30), stakes=chance.getrandbits(30))
            if rule in rules_in(profile, deal)[0]:
                return deal
    return None


def _fitting(
    profile: Profile, conditions: Conditions, earlier: Sequence[Line], chance: Random
) -> Iterator[PracticeDeal]:
    """Yield deals that fit these conditions and no `earlier` line.

    It changes one part of a deal at a time, and keeps any change that leaves no more phrases unmet.
    """
    subjects = profile.settings.subjects
    phrases = {name: subjects[name].vocabulary.read_all(text) for name, text in conditions.by_subject.items()}
    deal, unmet = PracticeDeal(stacked(profile.game.pack, chance), seats=fewest_seats(profile)), 0
    for attempt in range(_CHANGES):
        changed, missed = _changed(profile, deal, chance), 0
        for name, tests in phrases.items():
            group = _group(profile, changed, name)
            missed += sum(bool(fit.test(group)) != wanted for fit, wanted in tests)
        if missed <= unmet or not attempt % _CHANGES_PER_START:
            deal, unmet = changed, missed
            if not missed and not any(_fits(profile, deal, line) for line in earlier):
                yield deal


def _changed(profile: Profile, deal: PracticeDeal, chance: Random) -> PracticeDeal:
    """Return the deal with a piece swapped, the dice rolled again, or either end of the pack stacked anew."""
    kind, sizes = chance.random(), layout(profile)
    if kind < 0.5:
        return with_one_swap(deal, chance)
    if kind < 0.65:
        return replace(deal, dice=rolled(chance))
    top = kind < 0.85
    kept = deal.order[len(deal.order) - sizes.dealer :] if top else deal.order[: sizes.seat + sizes.community]
    taken, rest = Counter(kept), []
    for piece in stacked(profile.game.pack, chance):
        if taken[piece]:
            taken[piece] -= 1
        else:
            rest.append(piece)
    return replace(deal, order=(*rest, *kept) if top else (*kept, *reversed(rest)))


def _fits(profile: Profile, deal: PracticeDeal, line: Line) -> bool:
    return all(fit.test(_group(profile, deal, subject)) for subject, fit in line.fits.items())


def _group(profile: Profile, deal: PracticeDeal, subject: str) -> Any:
    pieces = [piece for part in parts_of(subject) for piece in _part(profile, deal, part)]
    return profile.settings.subjects[subject].group(pieces)


def _part(profile: Profile, deal: PracticeDeal, part: str) -> tuple[Any, ...]:
    sizes, order = layout(profile), deal.order
    dealers = order[len(order) - sizes.dealer :]
    if part in ("dealer_low", "dealer_high"):
        split = house_way(profile, dealers)
        return split.low if part == "dealer_low" else split.high
    return {
        "seat": order[: sizes.seat],
        "community": order[sizes.seat : sizes.seat + sizes.community],
        "dealer": dealers,
        "up_card": order[-1:],
        "dice": deal.dice,
    }[part]
