"""What checking a house way over every hand, or comparing two, finds."""

from msgspec import Struct

from table_assist.core import Reason
from table_assist.games.engine.settlement import Split


class LineCount(Struct, frozen=True):
    """How many hands a line of a house way sets. `number` counts from 1, and is 0 for the exceptions."""

    number: int
    when: str
    front: str
    say: Reason
    hands: int
    example: Split | None


class HouseWayCheck(Struct, frozen=True):
    """A house way that sets every hand and fouls none."""

    hands: int
    lines: tuple[LineCount, ...]


class HandDifference(Struct, frozen=True):
    """The hands that one pair of lines sets differently, with one of them set both ways."""

    hands: int
    one: Split
    other: Split


class HouseWayComparison(Struct, frozen=True):
    """`kinds` has the commonest first. Two settings differ only if their strengths do."""

    hands: int
    differing: int
    kinds: tuple[HandDifference, ...]
