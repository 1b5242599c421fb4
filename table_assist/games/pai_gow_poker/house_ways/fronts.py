"""The phrases of a line's `front`. Each finds two cards of a hand, or None if the hand has no such front."""

from collections.abc import Callable

from table_assist.core import Refusal, because, quoted
from table_assist.games.conditions.phrases import Vocabulary
from table_assist.games.conditions.ranges import read_each_rank, read_rank, read_ranks
from table_assist.games.pai_gow_poker.house_ways.hand import PokerHand, TwoCards
from table_assist.games.pai_gow_poker.ranking import RANK, RUNS
from table_assist.games.poker_hands.five_cards import Category

Front = Callable[[PokerHand], TwoCards | None]
FRONTS: Vocabulary[Front] = Vocabulary()

_STRAIGHT_FLUSHES = frozenset({Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH})
# A straight flush is also a straight and a flush, so a way that does not name it never breaks one up.
RUN_KINDS: dict[str, frozenset[int]] = {
    "run": RUNS,
    "any run": RUNS,
    "straight or flush": RUNS,
    "flush or straight": RUNS,
    "straight": _STRAIGHT_FLUSHES | {Category.STRAIGHT},
    "flush": _STRAIGHT_FLUSHES | {Category.FLUSH},
    "straight flush": _STRAIGHT_FLUSHES,
    "royal flush": frozenset({Category.ROYAL_FLUSH}),
}
_PLACES = {"first": 0, "second": 1, "third": 2, "fourth": 3, "fifth": 4, "sixth": 5, "seventh": 6}
_PLACES |= dict(zip(("1st", "2nd", "3rd", "4th", "5th", "6th", "7th"), range(7), strict=True))


def run_kinds(name: str) -> frozenset[int]:
    if name not in RUN_KINDS:
        raise Refusal(
            "bad_rule",
            "{text} is not a run: write a run, a straight, a flush, a straight flush or a royal flush.",
            text=quoted(name),
        )
    return RUN_KINDS[name]


def side_pairs(hand: PokerHand) -> list[int]:
    """Return the ranks of the pairs, highest first. Trips beside four of a kind count as one."""
    return hand.pairs + hand.trips if hand.quads else hand.pairs


def _pair_from(ranks: Callable[[PokerHand], list[int]], which: str | None) -> Front:
    """Return the front that pairs one of these ranks. Unless `which` chooses, there must be only one."""
    place = 1 if which == "middle" else -1 if which and which.startswith("low") else 0
    counts = (1,) if which is None else (3,) if which == "middle" else (1, 2, 3)

    def front(hand: PokerHand) -> TwoCards | None:
        held = ranks(hand)
        return hand.pick(held[place], held[place]) if len(held) in counts else None

    return front


def _two_ranks(hand: PokerHand, one: int, other: int) -> TwoCards | None:
    if hand.ranks.count(one) <= (one == other) or other not in hand.ranks:
        return None
    return hand.pick(max(one, other), min(one, other))


@FRONTS.phrase(
    r"(?:two )?(?:top|highest) (?:two )?(?:singles|single cards)",
    "top singles",
    because("the two highest unpaired cards"),
)
def _top_singles() -> Front:
    return lambda hand: hand.pick(hand.singles[0], hand.singles[1]) if len(hand.singles) > 1 else None


@FRONTS.phrase(
    r"(?:(high|higher|highest|top|middle|low|lower|lowest) |side )?pair",
    "the lower pair",
    because("also 'the higher pair', 'the middle pair', and 'the pair' where there is only one"),
)
def _pair(which: str | None) -> Front:
    return _pair_from(side_pairs, which)


@FRONTS.phrase(
    rf"({'|'.join(_PLACES)}) (?:and|&) (\w+) highest(?: cards)?",
    "the second and third highest",
    because("the cards in those places among all seven"),
)
def _by_place(one: str, other: str) -> Front:
    if other not in _PLACES or _PLACES[one] >= _PLACES[other]:
        raise Refusal("bad_rule", "name two places in order, as in 'the second and third highest'.")
    higher, lower = _PLACES[one], _PLACES[other]
    return lambda hand: hand.pick(hand.ranks[higher], hand.ranks[lower])


@FRONTS.phrase(
    r"(?:best front keeping|keep) (.+)",
    "keep a run",
    because("the best two cards that leave it behind; also 'keep the flush' and the other runs"),
)
def _keep(name: str) -> Front:
    kinds = run_kinds(name)
    return lambda hand: hand.keeping(kinds)


@FRONTS.phrase(
    r"(.+) in front of run",
    "an ace in front of a run",
    because("the best front that has a card of those ranks and leaves a run behind"),
)
def _in_front_of_run(ranks: str) -> Front:
    wanted = read_ranks(ranks)

    def front(hand: PokerHand) -> TwoCards | None:
        fronts = (cards for _, _, cards in hand.run_splits)
        return next((cards for cards in fronts if RANK[cards[0]] in wanted or RANK[cards[1]] in wanted), None)

    return front


@FRONTS.phrase(
    r"pair from (?:(higher|lower) )?(?:trips|three of kind)",
    "a pair from the higher trips",
    because("also 'the lower trips', and 'the trips' where there is only one set"),
)
def _pair_from_trips(which: str | None) -> Front:
    return _pair_from(lambda hand: hand.trips, which)


@FRONTS.phrase(
    r"pair from (?:four(?: of kind)?|quads)", "a pair from the four", because("splits four of a kind")
)
def _pair_from_four() -> Front:
    return _pair_from(lambda hand: hand.quads, None)


@FRONTS.phrase(
    r"split",
    "split",
    because("the lower of two pairs, the pair of a full house, or two from four of a kind or five aces"),
)
def _split() -> Front:
    def parted(hand: PokerHand) -> list[int]:
        two_sets = len(hand.trips) + len(hand.pairs) == 2
        return hand.fives or hand.quads or (hand.pairs[-1:] if two_sets else [])

    return _pair_from(parted, None)


def as_without_run(hand: PokerHand) -> None:
    """Stands for the front that the way's other lines give. The way itself finds it."""


@FRONTS.phrase(
    r"as without run",
    "as without the run",
    because("the front that the lines give when the straight or flush is overlooked"),
)
def _as_without_run() -> Front:
    return as_without_run


@FRONTS.phrase(
    r"(?:one of (?:pair|trips)|(\w+)) and (?:top|highest) single",
    "an ace and the top single",
    because("that rank with the highest other unpaired card; also 'one of the trips and the top single'"),
)
def _with_top_single(word: str | None) -> Front:
    named = [read_rank(word)] if word else []

    def front(hand: PokerHand) -> TwoCards | None:
        ranks = named or hand.trips + hand.pairs
        others = [single for single in hand.singles if single not in ranks]
        return _two_ranks(hand, ranks[0], others[0]) if len(ranks) == 1 and others else None

    return front


@FRONTS.phrase(
    r"pair of (\w+)|(\w\w?|ace|king|queen|jack|ten)(?: and |[ -])(\w+)",
    "a pair of kings",
    because("those ranks; also 'A K' and 'ace-king'"),
)
def _named(pair: str | None, first: str, second: str) -> Front:
    one, other = [read_rank(pair)] * 2 if pair else read_each_rank([first, second])
    return lambda hand: _two_ranks(hand, one, other)
