"""The phrases of a line's `when`: what four tiles hold, and what they can make."""

from collections.abc import Callable
from functools import lru_cache

from table_assist.core import because
from table_assist.games.conditions.phrases import Phrase, Vocabulary
from table_assist.games.pai_gow_tiles.conditions.names import read_hands
from table_assist.games.pai_gow_tiles.conditions.tile_phrases import HELD
from table_assist.games.pai_gow_tiles.house_ways.front_phrases import FRONT
from table_assist.games.pai_gow_tiles.house_ways.hand import TilesHand, best_high, best_low
from table_assist.games.side_bets.subjects import Fit

Applies = Callable[[TilesHand], bool]

WHEN: Vocabulary[Applies] = Vocabulary()


@lru_cache(maxsize=1024)
def read_when(text: str) -> Applies:
    parts = WHEN.read_all(text)
    return lambda hand: all(applies(hand) == wanted for applies, wanted in parts)


@WHEN.phrase(
    r"only (?:one )?way", "only way", because("one setting is at least as strong as the others in both hands")
)
def _only_way() -> Applies:
    return lambda hand: best_low(hand.arrangements).low.rank == best_high(hand.arrangements).low.rank


@WHEN.phrase(
    r"anything(?: else)?|any (?:other )?hand|all other hands|otherwise",
    "anything else",
    because("every hand that no line above has set"),
)
def _anything() -> Applies:
    return lambda _: True


def _on_four_tiles(phrase: Phrase[Fit]) -> Phrase[Applies]:
    def build(*groups: str) -> Applies:
        test = phrase.build(*groups).test
        return lambda hand: test(hand.group)

    return Phrase(phrase.pattern, phrase.example, phrase.meaning, build)


WHEN.phrases += map(_on_four_tiles, HELD)


@WHEN.phrase(
    r"best (low|high)(?: hand)? is (.+)",
    "best low is under Chong 3",
    because("the strongest low hand that the tiles can make; also 'best high is 7 or better'"),
)
def _best_is(half: str, text: str) -> Applies:
    hands = read_hands(text)
    if half == "low":
        return lambda hand: best_low(hand.arrangements).low.rank in hands
    return lambda hand: best_high(hand.arrangements).high.rank in hands


@WHEN.phrase(
    r"can(not|'t)? (?:make|play) (.+)",
    "can make 7/9",
    because("some setting fits that phrase of 'front'; also 'cannot make'"),
)
def _can_make(cannot: str | None, text: str) -> Applies:
    keep = FRONT.read(text)
    return lambda hand: bool(keep(hand.arrangements)) != bool(cannot)


@WHEN.phrase(
    r"(.+?) makes (.+)",
    "split makes 6/8 or better",
    because("the setting that the first phrase of 'front' would play fits the second"),
)
def _makes(choice: str, result: str) -> Applies:
    choose, fits = FRONT.read(choice), FRONT.read(result)
    return lambda hand: bool((ways := choose(hand.arrangements)) and fits([best_low(ways)]))
