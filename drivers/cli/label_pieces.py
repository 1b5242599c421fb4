"""The `pieces` cell of a list of labelled pictures, as people type it and spreadsheets change it."""

import re

from table_assist.core import Refusal, quoted
from table_assist.core.typed_text import to_half_width
from table_assist.pieces.cards import parse_cards
from table_assist.pieces.pack import Piece
from table_assist.pieces.tiles import parse_tiles

# A list pasted from `see --json` or from a program has brackets and quotes.
_PUNCTUATION = re.compile(r"""[][()"'|]""")
_DIE = re.compile(r"([1-6])(?:\.0)?")
_THROW = re.compile(r"[1-6]-[1-6]-[1-6]")

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun")
_MONTH = re.compile(rf"({'|'.join(_MONTHS)})(?:uary|ruary|ch|il|e)?\b")
# A spreadsheet takes a lone tile for a day and a month, or 4:2 for a time. The order of a tile's halves does
# not matter, so neither does the order in which its country writes them.
_TILE_AS_A_DATE = re.compile(
    r"""(?:20\d\d[-/.年])?
        0?([1-6]) (?:[-/.:月]\ ?|\ (?=0)|(?<=0\d)\ ) 0?([1-6]) [日.]?
        (?:[-/., ]\ ?(?:20)?[1-9]\d)?
        (?:[ t]0?0:00)? (?::00)? (?:\ am)?""",
    re.VERBOSE,
)
# What is left of other labels: a date's serial number, a date with its year, or a day and a month's name.
_DATE = re.compile(r"[34]\d{4}|\d+[-/.]\d+[-/.]\d\d.*|20\d\d[-/.]\d+[-/.]\d.*|\d\d?[-. ]+[^\W\d]{3,5}\.?")


def parse_pieces(kind: str, cell: str) -> tuple[Piece, ...]:
    text = _PUNCTUATION.sub(" ", to_half_width(cell)).strip()
    try:
        return {"dice": _parse_dice, "tiles": parse_tiles, "cards": parse_cards}[kind](text)
    except Refusal:
        as_numbers = _MONTH.sub(lambda month: f"0{_MONTHS.index(month[1]) + 1}", text.lower())
        if kind == "tiles" and (halves := _TILE_AS_A_DATE.fullmatch(as_numbers)):
            return parse_tiles("-".join(halves.groups()))
        if kind == "cards" or not _DATE.fullmatch(text):
            raise
    raise Refusal(
        "bad_value",
        "{text} looks like a date that a spreadsheet made: format the column as text, and type the {kind}"
        " again with spaces between them.",
        text=quoted(cell),
        kind=kind,
    )


def _parse_dice(text: str) -> tuple[Piece, ...]:
    words = text.split("-") if _THROW.fullmatch(text) else re.findall(r"[^\s,;]+", text)
    for word in words:
        if not _DIE.fullmatch(word):
            raise Refusal(
                "bad_value", "{text} is not a die: write each top face from 1 to 6, such as 2 4 6.",
                text=quoted(word),
            )  # fmt: skip
    return tuple(word[0] for word in words)
