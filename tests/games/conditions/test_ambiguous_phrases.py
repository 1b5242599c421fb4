"""A printed card's words are read as its author meant them, or refused. None is read as something else."""

import pytest

from table_assist.core import Refusal, say
from table_assist.games.pai_gow_poker.house_ways.reading import phrases_of, read_front, read_phrase
from table_assist.games.pai_gow_tiles.house_ways.when_phrases import read_when
from table_assist.games.profiles.profile import load_profile
from table_assist.games.side_bets.card_phrases import CARDS
from table_assist.games.side_bets.pays import read_pays
from table_assist.games.side_bets.subjects import read_condition


def card_when(text):
    return [read_phrase(phrase) for phrase in phrases_of(text)]


def side_bet(text):
    return read_condition(CARDS, text)


@pytest.mark.parametrize(
    ("read", "text", "cause"),
    [
        (side_bet, "holds two aces", "one card or several"),
        (side_bet, "holds 3 kings", "one card or several"),
        (side_bet, "holds jacks or better", "one card or several"),
        (side_bet, "holds two or more aces", "one card or several"),
        (side_bet, "holds two sevens suited", "one card or several"),
        (side_bet, "holds 7 7 suited", "deck cannot make"),
        (side_bet, "holds A K or A Q", "all of these ranks or any one"),
        (side_bet, "holds ace king or better", "all of these ranks or any one"),
        (side_bet, "ace king high", "all of these ranks or any one"),
        (side_bet, "full house of aces kings", "all of these ranks or any one"),
        (side_bet, "Holds A King", "could be an ace"),
        (side_bet, "straight or flush", "a line of its own"),
        (side_bet, "king or better", "not a poker hand"),
        (side_bet, "7-card straight flush with the joker", "nearest is '7-card straight flush, joker'"),
        (card_when, "two pairs, single ace king", "all of these ranks or any one"),
        (card_when, "No pair, straight or flush", "whether 'no' also covers 'straight or flush'"),
        (card_when, "keeping a run leaves A King or better", "could be an ace"),
        (card_when, "four of a kind and a pair", "nearest is 'four of kind, pair'"),
        (card_when, "two pairs or three pairs", "a line of its own"),
        (read_front, "2 aces", "one card or several"),
        (read_when, "holds Teen and 7 or Day and 8", "one choice of tiles or two"),
        (read_when, "holds two 8s", "a count or a tile"),
        (read_when, "holds 2 Teens", "a count or a tile"),
        (read_when, "holds any two 10/11", "a count or a tile"),
        (read_when, "a pair, split makes 8/6 or better", "runs downwards"),
        (read_pays, "50.00", "looks like money"),
        (read_pays, "$50", "looks like money"),
        (read_pays, "1.000 to 1", "thousands or a fraction"),
    ],
)
def test_words_with_two_readings_are_refused(read, text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize(
    ("condition", "fits", "does_not"),
    [
        ("jacks or better", "JS JH 2D 4C 9S", "TS TH AD KC 9S"),
        ("3 sevens", "7S 7H 7D", "3S 7H 8D"),
        ("Four Of A Kind, With A Joker", "7S 7H 7D 7C JK", "7S 7H 7D 7C AS"),
        ("holds K A joker", "KS AH JK", "KS 2H JK"),
        ("holds ace king", "AS KH 2D", "KS QH 2D"),
        ("holds 2 / 3 or K", "3S 9H", "4S 9H"),
    ],
)
def test_a_pay_tables_words_fit_the_hands_that_they_name(condition, fits, does_not):
    fit = side_bet(condition)
    assert fit.test(CARDS.group(fits.split()))
    assert not fit.test(CARDS.group(does_not.split()))


@pytest.mark.parametrize(
    ("when", "front", "fits", "does_not"),
    [
        (
            "Keeping A Run Leaves Jacks Or Better",
            "Keep A Run",
            "JH JD 2S 3S 4S 5S 9S",
            "AH KD 2S 3S 4S 8S 9S",
        ),
        ("Two Pair With A Single Ace", "Two Highest Singles", "AS 9H 9D 4C 4S 8D 2H", "KS 9H 9D 4C 4S 8D 2H"),
        ("two pair, high pair J-A", "low pair", "AS JH JD 4C 4S 8D 2H", "AS TH TD 4C 4S 8D 2H"),
        ("3 aces", "2nd & 4th highest", "AS AH AD 4C 9S 8D 2H", "KS KH KD 4C 9S 8D 2H"),
        ("no pair with a straight or flush", "keep a run", "AH KD 2S 3S 4S 8S 9S", "AH KD 2S 3S 4H 8S 9S"),
    ],
)
def test_a_cards_words_fit_the_hands_that_they_name(when, front, fits, does_not):
    lines = [
        {"when": when, "front": front, "say": "first"},
        {"when": "anything else", "front": "sixth and seventh highest", "say": "second"},
    ]
    profile = load_profile("pai-gow-poker", settings={"house_way": "ours", "house_way_lines": lines})
    rules = [profile.game.house_way(profile.settings, tuple(hand.split())).rule for hand in (fits, does_not)]
    assert [say(rule).lower() for rule in rules] == ["first", "second"]


@pytest.mark.parametrize(
    ("typed", "label"),
    [
        (8000, "8,000 to 1"),
        ("8,000 to 1", "8,000 to 1"),
        ("1000 for 1", "1,000 for 1"),
        ("2.5 to 1", "2.5 to 1"),
        ("40-1", "40 to 1"),
        ("3/2", "3 to 2"),
        ("Even money", "1 to 1"),
        ("1.125% of the meter", "1.125% of the meter"),
    ],
)
def test_odds_are_printed_one_way_however_they_are_typed(typed, label):
    assert say(read_pays(typed).label) == label
