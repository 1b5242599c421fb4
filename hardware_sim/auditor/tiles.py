"""Hands of two tiles, ranked the slow and obvious way."""

from collections.abc import Sequence

# Each kind's two tiles, the highest single first.
KINDS = (
    *([tile, tile] for tile in ("6-6", "1-1", "4-4", "3-1", "5-5", "3-3", "2-2", "6-5", "6-4", "6-1", "5-1")),
    ["6-3", "5-4"],
    ["6-2", "5-3"],
    ["5-2", "4-3"],
    ["4-1", "3-2"],
    ["2-1", "4-2"],
)
TILES = [tile for kind in KINDS for tile in kind]
HEIGHT = {tile: height for height, kind in enumerate(reversed(KINDS)) for tile in kind}
GEE_JOON = KINDS[-1]
# Scores above 9 points.
GONG, WONG, PAIR = 10, 11, 12

# The score, then the height of the top tile. The greater tuple is the better hand.
Strength = tuple[int, int]


def strength(two: Sequence[str]) -> Strength:
    top, other = sorted(two, key=HEIGHT.__getitem__, reverse=True)
    if HEIGHT[top] == HEIGHT[other]:
        return PAIR, len(KINDS) if top in GEE_JOON else HEIGHT[top]
    if top in ("6-6", "1-1") and counts(other) in ([8], [9]):
        return WONG if counts(other) == [9] else GONG, HEIGHT[top]
    points = max((one + another) % 10 for one in counts(top) for another in counts(other))
    return points, HEIGHT[top] if points else 0


def counts(tile: str) -> list[int]:
    return [3, 6] if tile in GEE_JOON else [int(tile[0]) + int(tile[2])]
