"""The operator's file of what a scanner sends for each card."""

import re
from collections.abc import Iterator

from table_assist.pieces.cards import card as parse_card
from table_assist.refusal import Refusal, quoted
from table_assist.saved import File, Row, named, read_rows, read_text

_LONGEST = 120
_ROUNDED = re.compile(r"\d([.,]\d+)?E\+\d+")
_BARE_ROW = re.compile(r'\s*"?([^",;\t]+)"?\s*[,;\t]\s*"?([^",;\t]{2,5})"?\s*')


def read_code_map(file: File) -> dict[str, str]:
    """A CSV file with the columns `code` and `card`. Several codes may give one card, as with two decks."""
    cards: dict[str, str] = {}
    for row in _rows(file):
        code = _code(row)
        try:
            card = parse_card(row.cells["card"])
        except Refusal as refusal:
            raise Refusal(refusal.code, "{place}: {cause}", place=row.place, cause=refusal.reason) from None
        if cards.setdefault(code, card) != card:
            raise Refusal(
                "bad_code_map",
                "{place}: the code {code} is already {card}.",
                place=row.place,
                code=quoted(code),
                card=cards[code],
            )
    if not cards:
        raise Refusal("bad_code_map", "{file} has no codes in it.", file=named(file))
    return cards


def _code(row: Row) -> str:
    code = row.cells["code"].upper()
    if _ROUNDED.fullmatch(code):
        raise Refusal(
            "bad_code_map",
            "{place}: a spreadsheet has rounded the code to {code}; format the column as text.",
            place=row.place,
            code=quoted(code),
        )
    if not code or not code.isprintable() or len(code.encode()) > _LONGEST:
        raise Refusal(
            "bad_code_map",
            "{place}: a code is 1 to {most} printable characters.",
            place=row.place,
            most=_LONGEST,
        )
    return code


def _rows(file: File) -> list[Row]:
    try:
        return read_rows(file, ("code", "card"))
    except Refusal as refusal:
        if refusal.code != "no_header":
            raise
        return list(_bare_rows(file, refusal))


def _bare_rows(file: File, no_header: Refusal) -> Iterator[Row]:
    """With no header, or one such as `uid,card`, only two plain columns are taken, code first."""
    for number, line in enumerate(read_text(file).split("\n"), 1):
        if found := _BARE_ROW.fullmatch(line):
            if found[2].strip().lower() == "card":
                continue
            yield Row(number, {"code": found[1].strip(), "card": found[2]}, named(file, number))
        elif line.strip(" ,;\t"):
            raise no_header
