"""Checking a house way over all 35,960 hands, and comparing two."""

from collections import Counter

from table_assist.games.engine.checks import HandDifference, HouseWayCheck, HouseWayComparison, LineCount
from table_assist.games.engine.settlement import Split
from table_assist.games.pai_gow_tiles.house_ways.hand import Kinds, distinct_hands, tiles_of, ways_to_hold
from table_assist.games.pai_gow_tiles.house_ways.set_hand import EXCEPTION, house_way, play
from table_assist.games.pai_gow_tiles.house_ways.way import sentence
from table_assist.games.pai_gow_tiles.ranking import rank
from table_assist.games.pai_gow_tiles.settings import TilesSettings


def check_house_way(settings: TilesSettings) -> HouseWayCheck:
    counts: Counter[int] = Counter()
    examples: dict[int, Split] = {}
    for hand in distinct_hands():
        number, split = _set(settings, hand)
        counts[number] += ways_to_hold(hand)
        examples.setdefault(number, split)
    lines = [
        LineCount(number, line.when, line.front, sentence(line), counts[number], examples.get(number))
        for number, line in enumerate(settings.house_way_lines, 1)
    ]
    if settings.house_way_exceptions:
        lines.insert(0, LineCount(0, "", "", EXCEPTION, counts[0], examples[0]))
    return HouseWayCheck(counts.total(), tuple(lines))


def compare_house_ways(one: TilesSettings, other: TilesSettings) -> HouseWayComparison:
    counts: Counter[tuple[int, int]] = Counter()
    examples: dict[tuple[int, int], tuple[Split, Split]] = {}
    for hand in distinct_hands():
        (line, split), (other_line, other_split) = _set(one, hand), _set(other, hand)
        if (rank(split.low), rank(split.high)) != (rank(other_split.low), rank(other_split.high)):
            counts[line, other_line] += ways_to_hold(hand)
            examples.setdefault((line, other_line), (split, other_split))
    kinds = tuple(HandDifference(hands, *examples[lines]) for lines, hands in counts.most_common())
    return HouseWayComparison(sum(map(ways_to_hold, distinct_hands())), counts.total(), kinds)


def _set(settings: TilesSettings, hand: Kinds) -> tuple[int, Split]:
    """Return the number of the line that sets the hand, and the hand as set."""
    return play(settings, hand).number, house_way(settings, tiles_of(hand))
