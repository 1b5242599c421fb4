"""Pai Gow tiles, as people and files write them."""

import re

from table_assist.pieces.pack import Pack, Piece
from table_assist.refusal import Refusal, quoted

_TWINS = ("6-6", "1-1", "4-4", "3-1", "5-5", "3-3", "2-2", "6-5", "6-4", "6-1", "5-1")
_SINGLES = ("6-3", "5-4", "6-2", "5-3", "5-2", "4-3", "4-1", "3-2", "4-2", "2-1")

_TILE = re.compile(r"([1-6])[-:/\u2010-\u2014\u2212]([1-6])")
_WORD = re.compile(r"[^\s,;]+")


def tile(text: str) -> Piece:
    halves = _TILE.fullmatch(text.strip())
    if halves is None:
        raise Refusal(
            "bad_tile",
            "{text} is not a tile: write the pips of its two halves, such as 6-4.",
            text=quoted(text),
        )
    return "-".join(sorted(halves.groups(), reverse=True))


def tiles(text: str) -> tuple[Piece, ...]:
    return tuple(map(tile, _WORD.findall(text)))


TILE_SET = Pack("tiles", dict.fromkeys(_TWINS, 2) | dict.fromkeys(_SINGLES, 1), tiles)
