import pytest

from table_assist import Refusal
from table_assist.pieces.cards import DECK, DECK_WITH_JOKER, cards
from table_assist.pieces.dice import first_spot
from table_assist.pieces.money import parse_amount
from table_assist.pieces.tiles import tiles


@pytest.mark.parametrize("typed", ["AS TD JK", "as 10d joker", " A♠,10♦\ufe0f,  Jk ", "A♤\xa0t♢\tJOKER"])
def test_cards_as_people_write_them(typed):
    assert cards(typed) == ("AS", "TD", "JK")


@pytest.mark.parametrize("typed", ["1S", "AX", "A", "11D", "ASKD"])
def test_what_is_no_card_is_named(typed):
    with pytest.raises(Refusal, match=f"'{typed}' is not a card"):
        cards(f"2C {typed}")


def test_the_decks():
    assert (len(set(DECK.pieces)), len(set(DECK_WITH_JOKER.pieces))) == (52, 53)


@pytest.mark.parametrize("typed", ["4-2 6-6", "2-4, 6:6", "4/2  6/6", "2–4;6—6"])
def test_tiles_as_people_write_them(typed):
    assert tiles(typed) == ("4-2", "6-6")


@pytest.mark.parametrize("typed", ["7-1", "0-3", "66", "6-", "6-6-6", "04-Feb"])
def test_what_is_no_tile_is_named(typed):
    with pytest.raises(Refusal, match=f"'{typed}' is not a tile"):
        tiles(typed)


@pytest.mark.parametrize("total", [(1, 4, 4), (6, 6, 5)])
@pytest.mark.parametrize("banker", range(8))
def test_the_banker_is_nine_and_seventeen(total, banker):
    assert first_spot(total, banker, 8) == banker


@pytest.mark.parametrize(
    ("typed", "cents"), [("25", 2500), ("25.00", 2500), ("$1,250.00", 125000), ("0.5", 50), (" .05 ", 5)]
)
def test_amounts_as_people_type_them(typed, cents):
    assert parse_amount(typed) == cents


@pytest.mark.parametrize("typed", ["", "$", "-5", "1.250", "12,50", "1e3", "1.005", "9" * 5000])
def test_an_amount_in_doubt_is_refused(typed):
    with pytest.raises(Refusal):
        parse_amount(typed)
