"""Hands as a dealer calls them, with as many cards as it takes to tell two hands apart."""

from functools import cache

from table_assist.core import Reason, because
from table_assist.games.pai_gow_poker.ranking import ACE, FIVE, category, deciding_ranks
from table_assist.games.poker_hands.five_cards import RANK_NAME, RANK_PLURAL, Category


@cache
def low_name(strength: int) -> Reason:
    ranks = deciding_ranks(strength)
    return _pair(ranks[0]) if category(strength) == Category.PAIR else _rank_list(ranks)


def high_name(strength: int, against: int = 0) -> Reason:
    needed, kind = _ranks_needed(strength, against), category(strength)
    # Kickers that are not named are dropped, so that the cache is small and nearly always has the name.
    unnamed = 4 * (5 - max(needed, 2))
    return _high_name(strength >> unnamed << unnamed, needed, kind == category(against))


@cache
def _high_name(strength: int, needed: int, against_same_kind: bool) -> Reason:
    ranks = deciding_ranks(strength)
    top = ranks[0]
    match category(strength):
        case Category.HIGH_CARD:
            return because("{cards} high", cards=_rank_list(ranks[:needed]))
        case Category.PAIR:
            return _with_kickers(_pair(top), ranks[1:needed])
        case Category.TWO_PAIR if not against_same_kind:
            return because("two pair")
        case Category.TWO_PAIR:
            pairs = because("{higher} and {lower}", higher=RANK_PLURAL[top], lower=RANK_PLURAL[ranks[1]])
            return because("two pair ({pairs})", pairs=_with_kickers(pairs, ranks[2:needed]))
        case Category.THREE_OF_A_KIND:
            return because("three {rank}", rank=RANK_PLURAL[top])
        case Category.STRAIGHT:
            return because("{span} straight", span=_span(top))
        case Category.FLUSH:
            return because("{cards}-high flush", cards=_rank_list(ranks[:needed]))
        case Category.FULL_HOUSE:
            return because("{trips} full of {pair}", trips=RANK_PLURAL[top], pair=RANK_PLURAL[ranks[1]])
        case Category.FOUR_OF_A_KIND:
            return because("four {rank}", rank=RANK_PLURAL[top])
        case Category.STRAIGHT_FLUSH:
            return because("{span} straight flush", span=_span(top))
        case Category.ROYAL_FLUSH:
            return because("royal flush")
        case _:
            return because("five aces")


def _ranks_needed(strength: int, against: int) -> int:
    if category(strength) != category(against) or strength == against:
        return 1
    return 5 - ((strength ^ against).bit_length() - 1) // 4


def _pair(rank: int) -> Reason:
    # "Kings" alone means a pair only in a language that has plurals.
    return because("{pair}", pair=RANK_PLURAL[rank])


def _rank_list(ranks: list[int]) -> Reason:
    if len(ranks) == 1:
        return RANK_NAME[ranks[0]]
    return because("{card}-{rest}", card=RANK_NAME[ranks[0]], rest=_rank_list(ranks[1:]))


def _with_kickers(made: Reason, kickers: list[int]) -> Reason:
    return because("{made} with {kickers}", made=made, kickers=_rank_list(kickers)) if kickers else made


def _span(place: int) -> Reason:
    if place in (ACE, FIVE):
        return because("ace-to-five")
    return because("{card}-high", card=RANK_NAME[min(place, ACE)])
