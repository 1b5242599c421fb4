"""Two or four tiles as a condition sees them: one group in a whole number, or many in a numpy array.

A group has a bit for each kind that it holds, and sixteen places higher a bit for each kind that it holds
twice. Only operators that mean the same for a number and an array are used.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cache, reduce
from itertools import combinations, combinations_with_replacement
from operator import or_
from typing import Any

from table_assist.games.pai_gow_tiles.ranking import KIND_OF, Kind, Rank, rank_of
from table_assist.pieces.pack import Piece

# Any one of these kinds, as "a 7" means either seven.
AnyOf = frozenset[Kind]
Test = Callable[[Any], Any]

_SECOND = len(Kind)


def group_of(kinds: Iterable[Kind]) -> int:
    group = 0
    for kind in kinds:
        group |= 1 << (kind + _SECOND if group >> kind & 1 else kind)
    return group


def group_of_tiles(tiles: Sequence[Piece]) -> int:
    return group_of(KIND_OF[tile] for tile in tiles)


def count(bits: Any) -> Any:
    if isinstance(bits, int):
        return bits.bit_count()
    import numpy as np

    return np.bitwise_count(bits)


def pairs_in(group: Any) -> Any:
    return count(group >> _SECOND)


def holding(wanted: Sequence[AnyOf]) -> Test:
    """Return a test for a different tile from each of `wanted`.

    By Hall's theorem there are such tiles if every n of the choices have at least n tiles between them.
    """
    masks = [group_of([*choice, *choice]) for choice in wanted]
    least = {reduce(or_, some): n for n in range(1, len(masks) + 1) for some in combinations(masks, n)}

    def test(group: Any) -> Any:
        holds = True
        for mask, n in least.items():
            if (holds := holds & (count(group & mask) >= n)) is False:
                break
        return holds

    return test


def making(ranks: Collection[Rank]) -> Test:
    """Return a test for two tiles that make a hand of one of these ranks."""
    twos = [two for two, rank in every_two().items() if rank in ranks]
    return lambda group: reduce(or_, (group & two == two for two in twos), False)


@cache
def every_two() -> dict[int, Rank]:
    """Return the rank of each group of two tiles."""
    return {group_of(two): rank_of(*two) for two in combinations_with_replacement(Kind, 2)}
