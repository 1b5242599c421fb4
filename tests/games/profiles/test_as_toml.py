import pytest

from table_assist.games import GAMES
from table_assist.games.profiles.as_toml import as_toml
from table_assist.games.profiles.profile import (
    built_in_profiles,
    load_profile,
    pinned_profile,
    profile_from_text,
)

BUILT_IN = [(game, name) for game in GAMES for name in built_in_profiles(game)]
LUCKY = {
    "title": 'Lucky "7"\\ 七\x7f',
    "limits": [1, 2],
    "lines": [{"seat": "flush", "pays": "3 to 2", "envy": 5}],
}
CUSTOM = [
    ("pai-gow-poker", "casino", {"side_bets": {"bonus": False, "lucky": LUCKY}}),
    ("pai-gow-poker", "casino", {"side_bets": {"bonus": {"lines": LUCKY["lines"]}}}),
    ("pai-gow-poker", "default", {"bonus_pays": {"flush": None}, "commission_percent": 2.5}),
    (
        "pai-gow-poker",
        "face-up",
        {"side_bets": {"insurance": False, "progressive": {"note": "", "limits": [5, 5]}}},
    ),
    ("pai-gow-poker", "default", {"side_bets": {"bonus": {"title": "Fortune", "max_payout": 500}}}),
    ("pai-gow-tiles", "default", {"house_way_exceptions": [{"hand": "6-6 6-6 2-1 2-2", "low": "6-6 2-2"}]}),
    (
        "pai-gow-tiles",
        "default",
        {"house_way": "ours", "house_way_lines": [{"when": "any hand", "front": "best low"}]},
    ),
    ("big-raise-stud", "default", {"bonus_offered": False, "max_payout": 900}),
    ("russian-poker", "european", {"side_bets": {"bonus": False, "lucky": LUCKY}, "table_max_payout": 900}),
]


@pytest.mark.parametrize(("game", "name", "settings"), [*((*each, None) for each in BUILT_IN), *CUSTOM])
def test_a_profile_is_the_same_once_written_pinned_or_given_to_resolve(game, name, settings):
    profile = load_profile(game, name, settings)
    assert profile_from_text(as_toml(profile)).digest == profile.digest
    assert pinned_profile(game, name, profile.flattened).flattened == profile.flattened
    for base in built_in_profiles(game):
        assert load_profile(game, base, profile.flattened).digest == profile.digest


def test_the_text_has_the_lines_of_the_house_way_and_of_each_side_bet():
    profile = load_profile("pai-gow-poker", "queen-high")
    text = as_toml(profile)
    assert text.count("{ when = ") == len(profile.settings.house_way_lines) > 5
    assert '{ name = "nine-high pai gow", seat = "nine-high pai gow", pays = "100 to 1" },' in text
