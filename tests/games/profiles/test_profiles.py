import os
import re

import pytest

from table_assist import Refusal, house_way
from table_assist.games import GAMES
from table_assist.games.profiles.profile import built_in_profiles, load_profile, pinned_profile

BUILT_IN = [(game, name) for game in GAMES for name in built_in_profiles(game)]
TEENS = "6-6 6-6 2-1 2-2"


@pytest.fixture
def written(tmp_path):
    def write(text, name="pit.toml", encoding="utf-8"):
        (tmp_path / name).write_bytes(text.encode(encoding))
        return str(tmp_path / name)

    return write


def refused(*parts):
    return pytest.raises(Refusal, match=".*".join(map(re.escape, parts)))


def test_built_in_profiles_are_listed_with_the_default_first():
    assert built_in_profiles("russian-poker") == ("default", "classic", "european")
    assert [built_in_profiles(game)[0] for game in GAMES] == ["default"] * len(GAMES)


@pytest.mark.parametrize(("game", "name"), BUILT_IN)
def test_flattened_settings_give_the_same_profile(game, name):
    profile = load_profile(game, name)
    for base in built_in_profiles(game):
        assert load_profile(game, base, profile.flattened).settings == profile.settings
    assert pinned_profile(game, name, profile.flattened) == profile


def test_no_two_built_in_profiles_share_a_digest():
    assert len({load_profile(game, name).digest for game, name in BUILT_IN}) == len(BUILT_IN)


def test_a_file_changes_single_lines_of_its_base(written):
    file = written(
        'game = "pai-gow-poker"\nbase = "casino"\n[bonus_pays]\nflush = 3\n[limits]\nbonus = [1, 2]'
    )
    casino, ours = load_profile("pai-gow-poker", "casino").flattened, load_profile("pai-gow-poker", file)
    assert ours.name == "pit.toml"
    assert ours.flattened == casino | {
        "bonus_pays": casino["bonus_pays"] | {"flush": 3},
        "limits": {"main": [1000, 500000], "bonus": [1, 2]},
    }


def test_a_file_from_a_windows_editor_in_other_case_is_the_same_profile(written):
    clean = written(
        'game = "russian-poker"\nbase = "classic"\ndealing = "packets"\n[pays]\nace_king = 2', "a.toml"
    )
    typed = 'Game = "Russian Poker"\r\nBASE = "Classic"\r\nDealing = "PACKETS"\r\n[Pays]\r\nAce-King = 2\r\n'
    other = written(typed, "b.toml", "utf-16")
    assert load_profile("russian-poker", other).digest == load_profile("russian-poker", clean).digest


def test_a_cap_can_be_set_and_lifted(written):
    capped = written("max_payout = 500000")
    uncapped = load_profile("big-raise-stud")
    assert load_profile("big-raise-stud", capped).settings.max_payout == 500000
    assert load_profile("big-raise-stud", capped, uncapped.flattened).digest == uncapped.digest
    assert load_profile("big-raise-stud", written('max_payout = "None"')).digest == uncapped.digest


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "comission_percent = 4",
            "'comission_percent' is not a known key; the nearest is 'commission_percent'.",
        ),
        ("max_payout = 4", "'max_payout' is not a known key"),
        ("[bonus_pays]\nflsh = 4", "'bonus_pays.flsh' is not a known key; the nearest is 'flush'."),
        ("[limits]\nmian = [1, 2]", "'limits.mian' is not a known key; the nearest is 'main'."),
        ("[limits]\nmain = [2, 1]", "'limits.main' has a minimum of 2, which is above its maximum of 1."),
        ("commission_percent = 101", "'commission_percent' must be a number from 0 to 100, not 101."),
        ("commission_percent = nan", "'commission_percent' must be a number from 0 to 100, not nan."),
        ("[bonus_pays]\nflush = -1", "'bonus_pays.flush' must be a whole number"),
        ('house_way = "bellagio"', "'house_way' must be one of"),
        ('envy = "yes"', "'envy' must be true or false, not 'yes'."),
        ("envy = true\nEnvy = false", "'envy' is given twice."),
        ('game = "pai-gow-tiles"', "'game' is 'pai-gow-tiles', so it is no profile of pai-gow-poker."),
        ('base = "pit.toml"', "'base' must be a built-in profile (default, "),
        ('house_way_exceptions = "gone.csv"', "gone.csv', which is not a file."),
        ("", "is empty"),
    ],
)
def test_a_wrong_file_is_refused_by_name_and_key(written, text, message):
    with refused("pit.toml'", message):
        load_profile("pai-gow-poker", written(text))


@pytest.mark.parametrize("name", ["vegas", "", ".", "a\0b", "x" * 5000, "../profiles/default"], ids=range(6))
def test_an_unknown_profile_lists_the_built_in_ones(name):
    with refused("is not a profile of pai-gow-poker", "one of default, ", "casino"):
        load_profile("pai-gow-poker", name)


def test_settings_that_python_counts_as_equal_are_not_mistaken_for_each_other():
    assert load_profile("pai-gow-tiles", settings={"commission_unit": 1}).settings.commission_unit == 1
    for unit in 1.0, True, 10**30, object():
        with refused("In 'settings': 'commission_unit' must be a whole number"):
            load_profile("pai-gow-tiles", settings={"commission_unit": unit})


def test_an_edit_is_noticed_even_with_the_same_size_and_time(written):
    file = written("commission_percent = 4")
    before = os.stat(file)  # noqa: PTH116
    assert load_profile("pai-gow-tiles", file).settings.commission_percent == 4
    os.utime(written("commission_percent = 3"), ns=(before.st_atime_ns, before.st_mtime_ns))
    assert load_profile("pai-gow-tiles", file).settings.commission_percent == 3


@pytest.mark.parametrize(
    "listed",
    [
        f"hand,low\n{TEENS},6-6 2-2\n",
        "\ufeffOur way;;\r\n\r\nLOW;High;Note\r\n2:2, 6:6;1–2, 6–6;split\r\n;;\r\n",
        f"Hand\tLow\tHigh\n{TEENS}\t6-6 2-1\t6-6 2-2",
    ],
)
def test_exceptions_from_a_spreadsheet_are_flattened_inline(written, listed):
    written(listed, "way.csv")
    file = written('house_way_exceptions = "way.csv"')
    inline = {"house_way_exceptions": [{"hand": TEENS, "low": "6-6 2-2"}]}
    profile = load_profile("pai-gow-tiles", file)
    assert profile.digest == load_profile("pai-gow-tiles", settings=inline).digest
    assert load_profile("pai-gow-tiles", settings=profile.flattened).settings == profile.settings
    assert house_way("pai-gow-tiles", TEENS, file)["low"] == "6-6 2-2"
    written("hand,low\n", "way.csv")
    assert house_way("pai-gow-tiles", TEENS, file)["low"] == "2-2 2-1"


def test_a_list_serves_pai_gow_poker_too(written):
    written("Hand;Low\nks kd 9h 7c 5d 3s 2c;7c 5d\n", "way.csv")
    file = written('house_way_exceptions = "way.csv"')
    assert house_way("pai-gow-poker", "KS KD 9H 7C 5D 3S 2C", file)["low"] == "7C 5D"


@pytest.mark.parametrize(
    ("game", "rows", "message"),
    [
        (
            "pai-gow-tiles",
            [f"{TEENS},6-6 2-2,", f"{TEENS},6-6 6-6,", f"{TEENS},6-6 2-2,"],
            "two different ways",
        ),
        ("pai-gow-tiles", [f"{TEENS},6-6 2-2,", f"{TEENS},,"], "give 'low'"),
        ("pai-gow-tiles", [f"{TEENS},6-6 2-2,", f"{TEENS},6-6 2-2,6-6 6-6"], "together are not 'hand'"),
        ("pai-gow-poker", [",7C 5D,KS KD 9H 3S 2C", ",QS QD,9H 7C 5D 3S 2C"], "foul"),
    ],
)
def test_the_line_at_fault_in_a_list_is_named(written, game, rows, message):
    written("\n".join(["hand,low,high", *rows]), "way.csv")
    with refused("way.csv', line 3: ", message):
        load_profile(game, written('house_way_exceptions = "way.csv"'))


def test_a_rounds_settings_never_name_a_file(written):
    file = written(f"hand,low\n{TEENS},6-6 2-2\n", "way.csv")
    with refused("'house_way_exceptions' must be a list"):
        load_profile("pai-gow-tiles", settings={"house_way_exceptions": file})
