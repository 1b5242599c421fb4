"""Trying hands against a profile: which line of its house way sets them, and what each side bet pays."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from table_assist.core import Reason, Refusal, because, say
from table_assist.core.typed_text import to_half_width
from table_assist.games.engine import steps
from table_assist.games.engine.round_input import HandReader
from table_assist.games.engine.settlement import Split
from table_assist.games.profiles.profile import Profile
from table_assist.games.side_bets.offer import OfferedSideBet
from table_assist.games.side_bets.subjects import SEAT, SUBJECT_NAMES, parts_of
from table_assist.pieces.pack import Piece

DICE = "dice"
# The subjects that are not typed, since they come from the dealer's hand.
_FROM_THE_DEALER = ("dealer_low", "dealer_high", "up_card")


class TriedHand(Struct, frozen=True):
    """A hand set the house way. `number` is the line that fired, from 1, or None for an exception."""

    whose: Reason
    split: Split
    number: int | None


class TriedSideBet(Struct, frozen=True):
    """What a side bet does. With no `line` it loses, unless it `needs` more pieces to be entered."""

    name: str
    label: Reason
    needs: tuple[Reason, ...] = ()
    line: Reason | None = None
    number: int | None = None
    pays: Reason | None = None


class Trial(Struct, frozen=True):
    hands: tuple[TriedHand, ...]
    side_bets: tuple[TriedSideBet, ...]
    pushing_rule: Reason | None


def entries(profile: Profile) -> dict[str, Reason]:
    """Return the label of each hand, or the dice, that a trial of this profile may be given."""
    wanted = (
        {SEAT} | _pushed_by(profile) | {each for bet in profile.side_bets.values() for each in bet.looks_at}
    )
    typed = {_typed_as(part) for subject in wanted for part in parts_of(subject)}
    return {name: label for name, label in SUBJECT_NAMES.items() if name in typed}


def try_hands(profile: Profile, typed: Mapping[str, str]) -> Trial:
    reader, sizes = HandReader(profile.game.pack), _sizes(profile)
    table: dict[str, Sequence[Any]] = {
        name: _dice(typed[name]) if name == DICE else reader.hand(typed[name], sizes[name], label)
        for name, label in entries(profile).items()
        if typed.get(name, "").strip()
    }
    hands = {}
    if profile.game.house_way:
        hands = {
            name: _set(profile, name, tuple(table[name])) for name in (SEAT, steps.DEALER) if name in table
        }
    if dealers := hands.get(steps.DEALER):
        table |= {"dealer_low": dealers.split.low, "dealer_high": dealers.split.high}
    if steps.DEALER in table:
        table["up_card"] = table[steps.DEALER][-1:]
    pushing = _pushed_by(profile)
    rule = profile.settings.pushing_rule(table) if pushing and pushing <= table.keys() else None
    return Trial(tuple(hands.values()), tuple(_paid(bet, table) for bet in profile.side_bets.values()), rule)


def _pushed_by(profile: Profile) -> set[str]:
    return {name for rule in getattr(profile.settings, "mains_push_when", ()) for name in rule.by_subject}


def _typed_as(subject: str) -> str:
    return steps.DEALER if subject in _FROM_THE_DEALER else subject


def _sizes(profile: Profile) -> dict[str, int]:
    """Return how many pieces the game's first deal gives a seat, the dealer and the community."""
    seen = steps.PublicState(bets={1: dict.fromkeys(profile.settings.limits, 1)}, dice=(1, 1, 1))
    deal = next(step for step in profile.game.steps(profile.settings, seen) if isinstance(step, steps.Deal))
    spots = [steps.spot_of(place) for place in deal.places]
    return {SEAT: spots.count("1"), steps.DEALER: spots.count("1"), "community": spots.count(steps.COMMUNITY)}


def _dice(text: str) -> tuple[int, ...]:
    pips = re.sub(r"[\s,-]", "", to_half_width(text))
    if not re.fullmatch(r"[1-6]{3}", pips):
        raise Refusal("bad_value", "Write the three dice as numbers from 1 to 6, such as 2 4 6.")
    return tuple(map(int, pips))


def _set(profile: Profile, whose: str, hand: tuple[Piece, ...]) -> TriedHand:
    house_way, settings = profile.game.house_way, profile.settings
    assert house_way
    split = house_way(settings, hand)
    # Two lines may say the same, so the hand is set again by lines that say their numbers.
    numbered = tuple(replace(line, say=str(at)) for at, line in enumerate(settings.house_way_lines, 1))
    said = say(house_way(replace(settings, house_way_lines=numbered), hand).rule)
    return TriedHand(SUBJECT_NAMES[whose], split, int(said) if said.isdigit() else None)


def _paid(bet: OfferedSideBet, table: Mapping[str, Sequence[Any]]) -> TriedSideBet:
    missing = {_typed_as(part) for subject in bet.looks_at for part in parts_of(subject) if part not in table}
    if missing:
        return TriedSideBet(bet.name, bet.kind.label, tuple(SUBJECT_NAMES[each] for each in sorted(missing)))
    groups = {
        subject: bet.subjects[subject].group([piece for part in parts_of(subject) for piece in table[part]])
        for subject in bet.looks_at
    }
    if (line := bet.line_for(groups)) is None:
        return TriedSideBet(bet.name, bet.kind.label, pays=because("loses"))
    return TriedSideBet(bet.name, bet.kind.label, (), line.label, bet.lines.index(line) + 1, line.pays.label)
