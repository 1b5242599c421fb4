from hashlib import sha256
from itertools import combinations

import pytest

from table_assist import Refusal, house_way
from table_assist.games.pai_gow_tiles import GAME
from table_assist.games.pai_gow_tiles.house_ways.hand import distinct_hands
from table_assist.games.pai_gow_tiles.ranking import kinds, rank
from table_assist.games.profiles.profile import load_profile
from table_assist.pieces.tiles import TILE_SET, parse_tiles


@pytest.mark.parametrize(
    ("low", "high", "rule"),
    [
        ("6-6 3-3", "2-1 4-2", "Only way"),
        ("2-2 2-1", "6-6 6-6", "Only way"),
        ("6-5 3-2", "5-5 5-5", "Only way"),
        ("3-3 3-2", "5-5 5-5", "A pair: keep"),
        ("4-4 4-4", "6-6 6-6", "Only way"),
        ("2-2 2-1", "3-3 4-2", "Gee Joon: split"),
        ("3-2 2-1", "5-1 4-2", "Gee Joon: split"),
        ("5-1 2-1", "3-3 4-2", "Gee Joon: split"),
        ("6-6 6-5", "6-6 6-3", "Teen or Day pair: split with 9 and 11"),
        ("1-1 3-1", "1-1 3-3", "Teen or Day pair: split to make"),
        ("5-5 6-3", "6-6 5-4", "Nines: split"),
        ("4-4 5-5", "4-4 6-5", "Eights: split with any"),
        ("6-3 6-2", "6-5 5-3", "Eights: split with 9 and 11"),
        ("5-5 6-1", "6-5 6-1", "Sevens: split"),
        ("1-1 2-2", "6-6 6-3", "Teen and Day with"),
        ("6-5 4-4", "6-6 6-3", "Only way"),
        ("6-5 3-2", "6-6 6-3", "Only way"),
        ("3-1 6-1", "6-6 4-4", "Teen or Day with 7, 8 and 4"),
        ("6-1 3-2", "1-1 6-2", "Teen or Day with 7, low 8 and 5"),
        ("4-4 5-5", "6-6 6-1", "Teen or Day with a 7"),
        ("5-5 6-3", "6-6 6-2", "Teen or Day with an 8"),
        ("3-1 3-3", "6-6 6-3", "Teen or Day with a 9"),
        ("3-1 6-2", "4-4 5-2", "Listed hand"),
        ("3-3 6-4", "5-5 6-1", "Listed hand"),
        ("3-3 6-4", "5-5 5-3", "Listed hand"),
        ("3-3 6-4", "5-5 5-4", "Listed hand"),
        ("2-2 2-1", "3-1 4-1", "Listed hand"),
        ("1-1 3-2", "5-1 4-2", "Listed hand"),
        ("6-5 5-1", "3-3 2-1", "Listed hand"),
        ("5-5 4-3", "4-4 6-5", "Listed hand"),
        ("4-4 6-1", "6-3 6-2", "Listed hand"),
        ("6-4 6-2", "5-5 6-3", "8 low and 9 high"),
        ("1-1 3-2", "6-6 3-3", "7 low and 8 high"),
        ("5-5 6-4", "6-6 3-3", "Low hand under Chong 3"),
        ("6-5 3-2", "5-5 3-3", "No other rule"),
    ],
)
def test_each_rule_of_the_foxwoods_way(low, high, rule):
    split = house_way("pai-gow-tiles", f"{high} {low}")
    assert (kinds(parse_tiles(split["low"])), kinds(parse_tiles(split["high"]))) == (
        kinds(parse_tiles(low)),
        kinds(parse_tiles(high)),
    )
    assert split["rule"].startswith(rule)


def test_every_hand_is_set_with_its_own_tiles_in_a_way_that_no_other_beats():
    settings = load_profile("pai-gow-tiles").settings
    hands = {tuple(sorted(hand)) for hand in combinations(TILE_SET.pieces, 4)}
    assert len({kinds(hand) for hand in hands}) == len(distinct_hands()) == 3620
    for hand in hands:
        split = GAME.house_way(settings, hand)
        assert split == GAME.house_way(settings, hand[::-1])
        assert tuple(sorted(split.low + split.high)) == hand
        low, high = rank(split.low), rank(split.high)
        assert low <= high
        a, b, c, d = hand
        for halves in ((a, b), (c, d)), ((a, c), (b, d)), ((a, d), (b, c)):
            other_low, other_high = sorted(map(rank, halves))
            assert other_low < low or other_high < high or (other_low, other_high) == (low, high)


def test_foxwoods_gives_the_answers_that_it_gave_before_it_was_data():
    settings = load_profile("pai-gow-tiles").settings
    splits = (GAME.house_way(settings, hand) for hand in combinations(sorted(TILE_SET.pieces), 4))
    answers = "\n".join("|".join(split.to_json().values()) for split in splits)
    assert (
        sha256(answers.encode()).hexdigest()
        == "25ecb3ff60597640fe1f2c78f9d5eab61ffeafe5f6faf5ecec9f925ab8f3eeaa"
    )


def with_exceptions(*listed):
    return load_profile(
        "pai-gow-tiles",
        settings={"house_way_exceptions": [{"hand": hand, "low": low} for hand, low in listed]},
    )


@pytest.mark.parametrize("half", ["6-6 2-2", "1-2 6:6"])
def test_an_exception_names_either_half_and_covers_both_tiles_of_a_kind(half):
    settings = with_exceptions(("6-6 6-6 2-1 2-2", half)).settings
    split = GAME.house_way(settings, parse_tiles("4-2 6-6 2-2 6-6"))
    assert (split.low, split.high) == (("6-6", "2-2"), ("6-6", "4-2"))
    assert "exception" in str(split.rule)


@pytest.mark.parametrize(
    ("listed", "message"),
    [
        ([("6-6 6-6 2-1", "6-6 2-1")], "must be 4, not 3"),
        ([("6-6 6-6 6-6 2-1", "6-6 2-1")], "only two of 6-6"),
        ([("6-6 6-6 2-1 2-2", "5-5 2-1")], "5-5 is in the low hand but not in the hand"),
        ([("6-6 6-6 2-1 2-2", "6-6 2-1"), ("6-6 6-6 4-2 2-2", "6-6 6-6")], "two different ways"),
    ],
)
def test_an_impossible_exception_is_refused(listed, message):
    with pytest.raises(Refusal, match=message):
        with_exceptions(*listed)
