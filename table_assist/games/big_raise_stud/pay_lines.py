"""Which line of a pay table a hand is on. A line is named by its key in the profile."""

from msgspec.structs import asdict

from table_assist.core import because
from table_assist.games.big_raise_stud.settings import MainPays
from table_assist.games.poker_hands import five_cards
from table_assist.games.poker_hands.five_cards import CATEGORY_NAME, TEN, Category

LOWER = "lower"

_KEYS = {kind: kind.name.lower() for kind in Category}
LINE_NAME = {_KEYS[kind]: name for kind, name in CATEGORY_NAME.items()} | {
    "tens_or_better": because("pair of tens or better"),
    "sixes_to_nines": because("pair of sixes to nines"),
    LOWER: because("anything lower"),
}


def main_line(hand: five_cards.Strength) -> str:
    kind = five_cards.category(hand)
    if kind > Category.PAIR:
        return _KEYS[kind]
    pair = five_cards.ranks(hand)[0] if kind == Category.PAIR else 0
    if pair >= TEN:
        return "tens_or_better"
    return "sixes_to_nines" if pair >= 6 else LOWER


def lines_of(table: MainPays) -> dict[str, int]:
    """Return every line from the top, with its odds."""
    return asdict(table) | {LOWER: -1}
