"""Cards, as people and files write them."""

import re

from table_assist.pieces.pack import Pack, Piece
from table_assist.refusal import Refusal, quoted

RANKS = "23456789TJQKA"
SUITS = "SHDC"
JOKER = "JK"

_STANDARD = tuple(rank + suit for suit in SUITS for rank in RANKS)
_SIGNS = {"S": "S♠♤", "H": "H♥♡", "D": "D♦♢", "C": "C♣♧"}
_SPELLINGS = {
    rank + sign: card
    for card in _STANDARD
    for rank in (("T", "10") if card[0] == "T" else (card[0],))
    for sign in _SIGNS[card[1]]
} | {JOKER: JOKER, "JOKER": JOKER}

# Phones put a variation selector after a suit sign.
_WORD = re.compile(r"[^\s,;\ufe0e\ufe0f]+")


def card(text: str) -> Piece:
    found = _SPELLINGS.get(text) or _SPELLINGS.get(text.strip().rstrip("\ufe0e\ufe0f").upper())
    if found is None:
        raise Refusal(
            "bad_card",
            "{text} is not a card: write a rank and a suit, such as AS or TD.",
            text=quoted(text),
        )
    return found


def cards(text: str) -> tuple[Piece, ...]:
    try:
        return tuple(map(_SPELLINGS.__getitem__, text.split()))
    except KeyError:
        return tuple(map(card, _WORD.findall(text)))


DECK = Pack("cards", dict.fromkeys(_STANDARD, 1), cards)
DECK_WITH_JOKER = Pack("cards", dict.fromkeys((*_STANDARD, JOKER), 1), cards)
