"""A house way's lines, applied to four tiles.

The first line whose `when` holds sets the hand. Its `front` narrows down the three arrangements, and of those
left the best low is played. Lines are read when first reached and answers are kept, so start-up stays short.
"""

from functools import lru_cache
from typing import NamedTuple

from table_assist.core import Reason, Refusal, because, quoted
from table_assist.core.messages import as_typed
from table_assist.core.validation import faults_at
from table_assist.games.house_ways.lines import LINES, HouseWayLine
from table_assist.games.pai_gow_tiles.house_ways.front_phrases import read_front
from table_assist.games.pai_gow_tiles.house_ways.hand import Kinds, TilesHand, best_low, tiles_of
from table_assist.games.pai_gow_tiles.house_ways.when_phrases import read_when


class Play(NamedTuple):
    """How a hand is set. `number` is the line's, from 1, or 0 for an exception."""

    number: int
    low: Kinds
    rule: Reason


class TilesWay:
    def __init__(self, lines: tuple[HouseWayLine, ...]):
        self._lines = lines
        self._plays: dict[Kinds, Play] = {}

    def check(self) -> None:
        """Refuse a line that cannot be read."""
        for at, line in enumerate(self._lines):
            with faults_at(LINES, at, "when"):
                read_when(line.when)
            with faults_at(LINES, at, "front"):
                read_front(line.front)

    def play(self, tiles: Kinds) -> Play:
        if tiles not in self._plays:
            self._plays[tiles] = self._first_fit(tiles)
        return self._plays[tiles]

    def _first_fit(self, tiles: Kinds) -> Play:
        hand = TilesHand(tiles)
        for at, line in enumerate(self._lines):
            if not read_when(line.when)(hand):
                continue
            if ways := read_front(line.front)(hand.arrangements):
                return Play(at + 1, best_low(ways).low.tiles, sentence(line))
            with faults_at(LINES, at):
                raise Refusal(
                    "foul_house_way",
                    "{hand} fits {when}, but cannot be set as {front}.",
                    hand=" ".join(tiles_of(tiles)),
                    when=quoted(line.when, 60),
                    front=quoted(line.front, 60),
                )
        with faults_at(LINES):
            raise Refusal(
                "unset_hand",
                "no line sets {hand}: add one, such as a last line for 'anything else'.",
                hand=" ".join(tiles_of(tiles)),
            )


def sentence(line: HouseWayLine) -> Reason:
    """Return what the dealer sees. "In front" would mislead here, since `front` may name either hand."""
    if line.say.strip():
        return line.sentence
    return because("{when}: {front}", when=as_typed(line.when), front=as_typed(line.front))


@lru_cache(maxsize=16)
def way_of(lines: tuple[HouseWayLine, ...]) -> TilesWay:
    """Return the way, which all profiles with these lines share."""
    return TilesWay(lines)
