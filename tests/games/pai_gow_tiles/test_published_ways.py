"""Ways that others published. Each file names its source, and each case is worked from a rule in it."""

from pathlib import Path

import pytest

from table_assist.games.pai_gow_tiles import GAME
from table_assist.games.pai_gow_tiles.ranking import rank
from table_assist.games.profiles.profile import load_profile
from table_assist.pieces.tiles import parse_tiles

WAYS = Path(__file__).with_name("published_ways")

# The low hand, then the high hand.
CASES = {
    "canberra": [
        ("6-6 6-5", "6-6 6-3"),  # 3/Wong with two Teens, 9 and 11
        ("3-3 2-2", "2-1 4-2"),  # Gee Joon is never split
        ("2-2 2-1", "6-6 6-6"),  # the source's own example: the pair is better in both hands
        ("6-5 5-5", "6-1 6-1"),  # sevens are not split for 7/8
        ("5-5 6-1", "1-1 6-1"),  # but are for 7/high nine
        ("4-4 6-3", "6-4 6-2"),  # high 7, low 8
        ("3-3 6-1", "5-1 2-1"),  # high 3, low 9
        ("2-2 6-3", "6-6 6-2"),  # 3/Gong with an 8, a 9 and the low 4
        ("2-2 6-1", "6-6 6-3"),  # high nine would leave a low 3, so Wong
        ("3-1 6-3", "6-6 6-1"),  # high nine leaves a high 3
        ("1-1 3-1", "6-6 3-3"),  # a high hand of 8 takes the highest tile
    ],
    "new-zealand": [
        ("6-6 6-6", "2-1 4-2"),  # two pairs
        ("2-2 2-1", "3-3 4-2"),  # Gee Joon is split with 6 and 4
        ("2-2 2-1", "1-1 1-1"),  # Gee Joon is not among the tiles that split Days
        ("1-1 2-2", "1-1 6-3"),  # 9 and 4 are
        ("3-1 6-3", "6-6 6-1"),  # high nine leaves Harmony 3
        ("2-2 6-1", "6-6 6-3"),  # nothing leaves Harmony 3, so Wong comes first
        ("6-6 6-4", "5-5 4-1"),  # a high hand of 7 is not enough to give up the low hand
    ],
    "taj-mahal": [
        ("6-5 5-5", "6-1 6-1"),  # sevens are split only with a 2 or a 12
        ("6-5 6-1", "6-6 6-1"),
        ("2-2 6-3", "1-1 4-4"),  # 3/Gong with an 8, a 9 and the low 4
        ("6-6 1-1", "5-5 3-3"),  # 2 and 12 together, with 6 and 10
        ("6-5 3-2", "6-6 3-1"),  # 6/6
        ("6-6 3-1", "1-1 3-2"),  # 12 in the low hand, with 4 and 5
        ("3-1 5-5", "6-6 3-3"),  # two small tiles make 8
        ("3-1 2-1", "2-2 3-2"),  # high 7/9
        ("5-1 2-2", "3-1 3-2"),  # the high 9, with two 4s, a 5 and a 6
    ],
    "surveillance-card": [
        ("6-6 1-1", "6-1 6-1"),  # sevens are not split with Teen and Day
        ("6-5 6-1", "6-6 6-1"),  # but are with Teen and 11
        ("6-5 6-1", "6-6 6-3"),  # Wong before high nine, with an 11
        ("2-2 6-1", "6-6 6-3"),  # and with the low 4
        ("6-1 3-2", "1-1 6-2"),  # Gong before high nine, with the low 8 and a 5
        ("2-2 6-2", "3-1 3-2"),  # the low hand is under Yun 3, so the best high
        ("5-5 6-1", "4-4 6-5"),  # 8/8 would hold the two highest tiles together, so 7/9
        ("6-6 3-2", "1-1 3-3"),  # 7/8 has the highest tile in front
        ("5-5 6-2", "4-4 6-5"),  # 8/9 has it behind
    ],
    "jb-player-way": [
        ("4-4 6-3", "6-6 6-6"),  # Teens are not split with the high 8 and 9
        ("1-1 3-2", "6-6 4-1"),  # fives are split for 7/7
        ("6-5 3-3", "6-6 3-3"),  # sixes are split for 7/8
        ("6-6 3-1", "4-4 5-5"),  # a best low of 6, with the high 10
        ("6-4 6-1", "6-6 6-2"),  # Gong with the low 8 comes before high nine
        ("1-1 3-2", "6-6 2-1"),  # 7/high 8
        ("5-5 3-2", "4-4 6-5"),  # 5/9
        ("1-1 5-5", "6-6 3-1"),  # the best low is under Yun 4, so the best high
    ],
}


def settings_of(name):
    return load_profile("pai-gow-tiles", str(WAYS / f"{name}.toml")).settings


@pytest.mark.parametrize(("name", "low", "high"), [(name, *case) for name in CASES for case in CASES[name]])
def test_hands_worked_from_the_source(name, low, high):
    split = GAME.house_way(settings_of(name), parse_tiles(f"{low} {high}"))
    assert (rank(split.low), rank(split.high)) == (rank(parse_tiles(low)), rank(parse_tiles(high)))


@pytest.mark.parametrize("name", [file.stem for file in sorted(WAYS.glob("*.toml"))])
def test_each_way_fits_a_page_and_sets_every_hand_with_no_idle_line(name):
    check = GAME.check_house_way(settings_of(name))
    assert len(check.lines) <= 30
    assert min(line.hands for line in check.lines) > 0
    assert sum(line.hands for line in check.lines) == 35_960
