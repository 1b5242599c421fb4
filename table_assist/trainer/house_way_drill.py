"""The drill of setting a hand the house way."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from math import comb

from msgspec import structs

from table_assist.core import Reason, Refusal
from table_assist.games.profiles.profile import Profile
from table_assist.trainer.dealing import PracticeDeal, fewest_seats, layout, play
from table_assist.trainer.play_through import Pieces, house_way, settlement

_SEAT = "1"
_FEW_HANDS = 50_000


def hand_in(profile: Profile, deal: PracticeDeal) -> Pieces:
    return deal.order[: layout(profile).seat]


def every_hand(profile: Profile) -> list[PracticeDeal]:
    """Return a deal for each possible hand, or none if there are too many to try."""
    pieces, size = profile.game.pack.pieces, layout(profile).seat
    if comb(len(pieces), size) > _FEW_HANDS:
        return []
    hands = dict.fromkeys(combinations(pieces, size))
    return [_holding(profile, hand) for hand in hands]


def untaught_lines(profile: Profile, taught: int) -> list[PracticeDeal]:
    """Return a deal for every line, unless `taught` rules must be all of them. The check takes seconds."""
    check, settings = profile.game.check_house_way, profile.settings
    if check is None:
        return []
    rules = {line.say or line for line in settings.house_way_lines}
    if taught == len(rules) and not settings.house_way_exceptions:
        return []
    splits = (line.example for line in check(settings).lines)
    return [_holding(profile, each.low + each.high) for each in splits if each]


def _holding(profile: Profile, hand: Pieces) -> PracticeDeal:
    return PracticeDeal((*hand, *(Counter(profile.game.pack.pieces) - Counter(hand)).elements()))


def rules_in(profile: Profile, deal: PracticeDeal) -> tuple[list[Reason], frozenset[str]]:
    return [house_way(profile, hand_in(profile, deal)).rule], frozenset()


def is_as_strong(profile: Profile, deal: PracticeDeal, low: Pieces) -> bool:
    """Return whether `low` is as good as the house way's: the table would name and settle both alike."""
    profile = _with_no_push_rule(profile)
    seen = play(profile, PracticeDeal(deal.order, seats=fewest_seats(profile)), plainly=True)
    assert seen, "main wagers alone can always be played"
    hand = seen.faces[_SEAT]
    size = len(house_way(profile, hand).low)
    if len(low) != size or not Counter(low) <= Counter(hand):
        raise Refusal("bad_low", "Choose {size} from the hand.", size=size)
    theirs = settlement(profile, replace(seen, lows={_SEAT: low}))
    return theirs.seats[0].why == settlement(profile, seen).seats[0].why


@lru_cache(maxsize=64)
def _with_no_push_rule(profile: Profile) -> Profile:
    """On a hand that pushes every wager, all settings would be settled alike."""
    if not getattr(profile.settings, "mains_push_when", ()):
        return profile
    return Profile(profile.game, profile.name, structs.replace(profile.settings, mains_push_when=()))
