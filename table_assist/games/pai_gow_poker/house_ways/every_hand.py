"""Checking a house way, and comparing two, over all 154,143,080 hands."""

import numpy as np
from numpy.typing import NDArray

from table_assist.core import because
from table_assist.games.engine.checks import HandDifference, HouseWayCheck, HouseWayComparison, LineCount
from table_assist.games.engine.settlement import Split
from table_assist.games.house_ways.lines import MOST_LINES
from table_assist.games.pai_gow_poker.hand_arrays import hand_classes, set_classes
from table_assist.games.pai_gow_poker.house_ways.set_hand import house_way
from table_assist.games.pai_gow_poker.house_ways.settings import PokerWaySettings

Chosen = NDArray[np.bool_]


def check_house_way(settings: PokerWaySettings) -> HouseWayCheck:
    """Count the hands that each line sets, or refuse a way that leaves one unset or fouls one."""
    numbers = set_classes(settings).numbers
    lines = [(line.when, line.front, line.sentence) for line in settings.house_way_lines]
    listed = ("house_way_exceptions", "", because("exceptions to the house way"))
    counts = []
    for number, (when, front, say) in enumerate([listed, *lines]):
        if number or settings.house_way_exceptions:
            hands = _hands(numbers == number)
            example = _example(settings, numbers == number) if hands else None
            counts.append(LineCount(number, when, front, say, hands, example))
    return HouseWayCheck(sum(count.hands for count in counts), tuple(counts))


def compare_house_ways(one: PokerWaySettings, other: PokerWaySettings) -> HouseWayComparison:
    ones, others = set_classes(one), set_classes(other)
    # The same cards in front are the same setting, even where `wheel` ranks the back differently.
    differ = (ones.fronts != others.fronts) & (ones.strengths != others.strengths)
    line_pairs = ones.numbers * (MOST_LINES + 1) + others.numbers
    kinds = []
    for pair in np.unique(line_pairs[differ]):
        chosen = differ & (line_pairs == pair)
        kinds.append(HandDifference(_hands(chosen), _example(one, chosen), _example(other, chosen)))
    kinds.sort(key=lambda kind: kind.hands, reverse=True)
    return HouseWayComparison(int(hand_classes().ways.sum()), _hands(differ), tuple(kinds))


def _hands(chosen: Chosen) -> int:
    return int(hand_classes().ways[chosen].sum())


def _example(settings: PokerWaySettings, chosen: Chosen) -> Split:
    """Set a hand of the commonest of these classes."""
    classes, places = hand_classes(), np.flatnonzero(chosen)
    return house_way(settings, tuple(classes.cards[places[classes.ways[places].argmax()]]))
