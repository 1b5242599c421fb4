"""Profiles that can be read, but that are unlikely to say what their author meant."""

import pytest

from table_assist.core import Refusal, say
from table_assist.games.profiles.check import amount_warnings, check_profile
from table_assist.games.profiles.profile import built_in_profiles, load_profile, profile_from_text

IN_CENTS = """game = "big-raise-stud"
table_max_payout = 2500000
[side_bets.lucky]
limits = [500, 2500]
max_payout = 1000000
meter = { name = "lucky", seed = 2000000 }
lines = [
  { seat = "royal flush", pays = "all the meter", envy = 5000 },
  { seat = "straight flush", pays_sum = 20000 },
]
"""


@pytest.mark.parametrize(
    ("cents", "dollars", "read_as", "line"),
    [
        ("[500, 2500]", "[5, 25]", "0.05", 4),
        ("= 2500000", "= 250", "2.50", 2),
        ("= 1000000", "= 1000", "10.00", 5),
        ("= 2000000", "= 2000", "20.00", 6),
        ("= 5000", "= 50", "0.50", 8),
        ("= 20000 ", "= 200 ", "2.00", 9),
    ],
)
def test_an_amount_that_looks_like_dollars_gets_a_warning(cents, dollars, read_as, line):
    profile = profile_from_text(IN_CENTS.replace(cents, dollars))
    [warning] = amount_warnings(profile)
    assert f"only {read_as}" in say(warning.say)
    assert profile.source.line_of(warning.key) == line


@pytest.mark.parametrize("game", ["pai-gow-poker", "pai-gow-tiles", "big-raise-stud", "russian-poker"])
def test_amounts_in_cents_get_none(game):
    profiles = [profile_from_text(IN_CENTS), *(load_profile(game, name) for name in built_in_profiles(game))]
    assert [warning for each in profiles for warning in amount_warnings(each)] == []


def test_a_seed_that_favours_the_player_gets_a_warning_though_the_long_run_does_not():
    profile = profile_from_text("""game = "pai-gow-tiles"
[side_bets.pot]
limits = [100, 100]
meter = { name = "pot", seed = 1000000 }
lines = [{ dice = "triple", pays = "1% of the meter" }]
""")
    check = check_profile(profile)
    assert check.wagers["pot"].edge == pytest.approx(0.8)
    # One roll in 36 wins 100 stakes.
    assert [say(each.say).split("edge of ")[1] for each in check.warnings] == ["-177.7778%."]


def test_a_hand_given_as_a_lines_name_is_not_taken_for_every_hand():
    with pytest.raises(Refusal, match=r"Line 8.*no condition"):
        profile_from_text(
            IN_CENTS.replace('seat = "royal flush"', 'name = "royal flush"').replace(", envy = 5000", "")
        )
