import random
from pathlib import Path

import numpy as np
import pytest

from table_assist.games.side_bets import card_phrases, dice_phrases
from table_assist.games.side_bets.card_group import CardGroup
from table_assist.games.side_bets.card_phrases import CARDS
from table_assist.games.side_bets.dice_phrases import DICE
from table_assist.games.side_bets.subjects import read_condition
from table_assist.pieces.cards import DECK_WITH_JOKER

PAGE = Path(__file__).parents[3] / "docs" / "managers" / "side-bets.md"


@pytest.mark.parametrize(
    ("condition", "fits", "does_not"),
    [
        ("queen-high pai gow", "QS JH 9D 7C 5S 3H 2D", "QS JH TD 9C 8S 3H 2D"),
        ("ace-high pai gow", "JK QH 9D 7C KH 3S 2D", "JK AH 9D 7C QS 3H 2D"),
        ("pai gow", "KS QS 9S 7S 5H 3H 2D", "KS QS 9S 7S JK 3H 2D"),
        ("nine-high", "9S 8S", "9S 9H"),
        ("nine-high or lower", "7S 2H", "TS 2H"),
        ("king-high or better", "2S 2H", "QS JH"),
        ("pair", "7S 7H 7D", "7S 8S 9S"),
        ("pair of aces", "AS JK", "KS JK"),
        ("pair of tens or better", "2S 2H 3D 3C 9S", "9S 9H AD KC 2S"),
        ("Pair of 6-9, not two pair", "9S 9H AD KC 2S", "9S 9H AD AC 2S"),
        ("exactly two pair", "9S 9H AD AC 2S", "9S 9H AD AC AS"),
        ("three pairs", "9S 9H AD JK 2S 2H 5C", "9S 9H 9D 9C 2S 2H 5C"),
        ("three sevens", "7S 7H 7D", "8S 8H 8D"),
        ("four of a kind (2-T)", "7S 7H 7D 7C 2S", "JS JH JD JC 2S"),
        ("full house of aces", "AS AH JK 2C 2S", "AS AH 2D 2C 2S"),
        ("straight", "AS 2H 3D", "KS AH 2D"),
        ("straight", "AS 2H JK 4D 5C", "QS KH JK 2D 3C"),
        ("flush or better", "4S 5H 6D", "4S 4H 6D"),
        ("straight or better", "4S 4H 4D", "4S 5S 9S"),
        ("straight or better", "4S 5S 9S JS KS", "4S 4H 4D 9C KS"),
        ("royal flush", "AS KS QS", "KS QS JS"),
        ("natural royal flush", "AS KS QS JS TS JK 2H", "AS KS QS JS 9S JK 2H"),
        ("6-card flush", "AS KS QS 3S 2S JK 2H", "AS KS QS 3S 2S 4H 2H"),
        ("seven-card straight", "AS 2H 3D JK 5S 6S 7H", "KS 2H 3D JK 5S 6S 7H"),
        ("royal flush with a royal match", "AS KS QS JS JK KH QH", "AS KS QS JS TS JK QH"),
        ("at least 4 red cards", "2H 3H 4D 5D 9S JK KC", "2H 3H 4D 5C 9S JK KC"),
        ("exactly 2 J-K", "JS KH AD", "JS JH KD"),
        ("at most 0 spades", "2H 3D", "2H 3S"),
        ("all black", "2S 3C 9C", "2S 3C JK"),
        ("holds K Q suited", "KH QH 2S", "KH QD 2S"),
        ("holds K or A", "JK 2S", "QH 2S"),
        ("holds 7 7 AS", "7H 7D AS", "7H 7D AH"),
        ("holds A 7", "AH 7D", "7H 2D"),
        ("natural ace-high pai gow", "AS KH 9H 7D 5C 3S 2H", "JK AS 9H 7D 5C 3S 2H"),
        ("exactly nine high", "9S 8H", "TS 9H"),
        ("holds JK A", "JK AS", "JK KS"),
        ("holds a 7", "7H 2D", "AH 2D"),
    ],
)
def test_a_condition_on_cards(condition, fits, does_not):
    test = read_condition(CARDS, condition).test
    assert [test(CardGroup.of(hand.split())) for hand in (fits, does_not)] == [True, False]


@pytest.mark.parametrize(
    ("condition", "fits", "does_not"),
    [
        ("any triple", (2, 2, 2), (2, 2, 3)),
        ("triple 5 or 6", (6, 6, 6), (4, 4, 4)),
        ("a double, no triple", (2, 3, 2), (2, 2, 2)),
        ("total 4-10, odd", (1, 2, 6), (1, 3, 6)),
        ("total 17 or more", (6, 6, 5), (6, 6, 4)),
        ("shows 1 1", (1, 4, 1), (1, 4, 4)),
    ],
)
def test_a_condition_on_dice(condition, fits, does_not):
    test = read_condition(DICE, condition).test
    assert [test(fits), test(does_not)] == [True, False]


@pytest.mark.parametrize("size", [2, 3, 5, 7])
def test_each_phrase_answers_alike_for_one_hand_and_for_an_array(size):
    rng = random.Random(size)
    # A short deck as well, so that rare hands turn up.
    short = [card for card in DECK_WITH_JOKER.pieces if card[0] in "TJQKA" and card[1] in "SHK"]
    hands = [CardGroup.of(rng.sample(deck, size)) for deck in (DECK_WITH_JOKER.pieces, short) * 150]
    together = CardGroup(np.array([hand.bits for hand in hands]), size)
    for phrase in card_phrases.WORDS.phrases:
        test = read_condition(CARDS, phrase.example).test
        assert test(together).tolist() == [test(hand) for hand in hands], phrase.example


@pytest.mark.parametrize("words", [card_phrases.WORDS, dice_phrases.WORDS])
def test_the_manual_gives_every_phrase(words):
    page = PAGE.read_text()
    assert [phrase.example for phrase in words.phrases if f"`{phrase.example}`" not in page] == []
