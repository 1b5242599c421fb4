"""The phrases for tiles. A named hand fits any tiles of which two make it, so two pairs also hold a pair."""

from typing import Any

from table_assist.core import because
from table_assist.games.conditions.phrases import Vocabulary
from table_assist.games.pai_gow_tiles.conditions.names import RANKED, read_hands, read_tiles
from table_assist.games.pai_gow_tiles.conditions.tile_group import (
    every_two,
    group_of_tiles,
    holding,
    making,
    pairs_in,
)
from table_assist.games.side_bets.subjects import Fit, Subject

WORDS: Vocabulary[Fit] = Vocabulary()
TILES = Subject(WORDS, group_of_tiles)


@WORDS.phrase(r"(?:two|2) pairs?", "two pairs", because("the four tiles are two pairs"))
def _two_pairs() -> Fit:
    return Fit(lambda tiles: pairs_in(tiles) == 2)


@WORDS.phrase(r"exactly (?:one |1 )?pair", "exactly one pair", because("a pair, and two tiles that are not"))
def _one_pair() -> Fit:
    return Fit(lambda tiles: pairs_in(tiles) == 1)


@WORDS.phrase(r"(?:one |1 |any )?pairs?", "a pair", because("at least one pair; also 'no pair'"))
def _pair() -> Fit:
    return Fit(lambda tiles: pairs_in(tiles) > 0)


@WORDS.phrase(
    r"pair of (.+?) with (.+)",
    "pair of 8s with 9 and 11",
    because("a pair of any of the tiles named, and these beside it"),
)
def _pair_with(paired: str, others: str) -> Fit:
    beside = read_tiles(others, 2)
    tests = [holding((frozenset({kind}), frozenset({kind}), *beside)) for kind in read_tiles(paired, 1)[0]]
    return Fit(lambda tiles: sum(test(tiles) for test in tests) > 0)


@WORDS.phrase(r"(pair of .+)", "pair of Teen or Day", because("a pair of any of the tiles named"))
def _pair_of(text: str) -> Fit:
    return Fit(making(read_hands(text)))


@WORDS.phrase(
    r"holds (.+)",
    "holds Teen/Day and 7/8/9",
    because("a different tile for each one named; '/' or 'or' gives a choice"),
)
def _holds(text: str) -> Fit:
    return Fit(holding(read_tiles(text)))


# A house way asks these of four tiles too. It has its own phrases for the hands that they make.
HELD = tuple(WORDS.phrases)


@WORDS.phrase(
    r"(?:exactly|best hand(?: is)?) (.+)",
    "best hand is 5 points or lower",
    because("the strongest hand that any two of the tiles make; also 'exactly Gong'"),
)
def _best_hand(text: str) -> Fit:
    hands = read_hands(text)
    upwards = sorted(every_two().items(), key=lambda each: each[1])

    def test(tiles: Any) -> Any:
        fits = False
        # The last two tiles that are found have the say.
        for two, rank in upwards:
            fits = fits | (tiles & two == two) if rank in hands else fits & (tiles & two != two)
        return fits

    return Fit(test)


@WORDS.phrase(
    rf"(gee[ -]?joon|{RANKED})",
    "Wong or better",
    because(
        "two of the tiles make that hand: 'Gee Joon', 'Teen Gong', '7-9 points', 'under Chong 3', 'zero'"
    ),
)
def _named_hand(text: str) -> Fit:
    return Fit(making(read_hands(text)))
