"""Pai Gow tiles, as people and files write them."""

import re

from table_assist.core import Refusal, quoted
from table_assist.core.typed_text import to_half_width
from table_assist.pieces.pack import Pack, Piece

_TWINS = ("6-6", "1-1", "4-4", "3-1", "5-5", "3-3", "2-2", "6-5", "6-4", "6-1", "5-1")
_SINGLES = ("6-3", "5-4", "6-2", "5-3", "5-2", "4-3", "4-1", "3-2", "4-2", "2-1")

# In English, and in traditional and simplified Chinese. The last five have two faces each.
_NAMES = {
    "6-6": "teen 天 天牌",
    "1-1": "day 地 地牌",
    "4-4": "yun 人 人牌",
    "3-1": "gor 鵝 鵝牌 鹅 鹅牌",
    "5-5": "mooy 梅 梅花",
    "3-3": "chong 長 長三 长 长三",
    "2-2": "bon 板 板凳",
    "6-5": "foo 斧 斧頭 斧头",
    "6-4": "ping 屏 紅頭十 红头十",
    "6-1": "tit 七 高腳七 高脚七",
    "5-1": "look 六 銅錘六 铜锤六",
    "6-3 5-4": "chopgow 雜九 杂九",
    "6-2 5-3": "chopbot 雜八 杂八",
    "5-2 4-3": "chopchit 雜七 杂七",
    "4-1 3-2": "chopng 雜五 杂五",
    "4-2 2-1": "geejoon 至尊",
}
NAMED = {name: faces.split() for faces, names in _NAMES.items() for name in names.split()}
_CHINESE = "|".join(sorted((name for name in NAMED if not name.isascii()), key=len, reverse=True))

_TILE = re.compile(r"([1-6])[-:/\u2010-\u2014\u2212]([1-6])")
_WORD = re.compile(r"(?:(?:chop|gee)\s+)?[^\s,;]+", re.IGNORECASE)


def parse_tile(text: str) -> Piece:
    word = to_half_width(text).strip()
    if halves := _TILE.fullmatch(word):
        return "-".join(sorted(halves.groups(), reverse=True))
    named = NAMED.get(re.sub(r"[\s-]", "", word).lower(), [])
    if len(named) == 1:
        return named[0]
    if len(meant := named or _numbered(word)) > 1:
        raise Refusal(
            "bad_tile",
            "{text} could mean {one} or {other}: write the pips of the tile's two halves.",
            text=quoted(text),
            one=", ".join(meant[:-1]),
            other=meant[-1],
        )
    raise Refusal(
        "bad_tile", "{text} is not a tile: write the pips of its two halves, such as 6-4.", text=quoted(text)
    )


def parse_tiles(text: str) -> tuple[Piece, ...]:
    return tuple(
        parse_tile(part) for word in _WORD.findall(to_half_width(text)) for part in _split_names(word)
    )


def _split_names(word: str) -> list[str]:
    """Split a word into tiles' Chinese names, which are written with no spaces."""
    names = [] if word.isascii() else re.findall(_CHINESE, word)
    return names if "".join(names) == word else [word]


def _numbered(word: str) -> list[Piece]:
    """Return the tiles that a bare number could mean: by their two halves, or by their sum."""
    return [
        face
        for face in (*_TWINS, *_SINGLES)
        if word in (face[0] + face[2], face[2] + face[0], str(int(face[0]) + int(face[2])))
    ]


TILE_SET = Pack("tiles", dict.fromkeys(_TWINS, 2) | dict.fromkeys(_SINGLES, 1), parse_tiles)
