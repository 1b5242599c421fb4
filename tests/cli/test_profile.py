import json
import re

import pytest

from table_assist import Refusal
from table_assist.games.profiles.profile import load_profile, profile_from_file
from table_assist.service import profile_checks
from table_assist.service.site_file import read_site
from tests.support.casino import staffed_floor
from tests.support.cli import run
from tests.support.games.own_profiles import GENEROUS, UNFINISHED
from web.cli.site import open_site

TILES = "pai-gow-tiles/default"


@pytest.fixture
def saved(tmp_path):
    def save(text, name="ours.toml"):
        (tmp_path / name).write_text(text)
        return tmp_path / name

    return save


def test_a_check_counts_every_hand_and_warns_with_the_line(saved):
    result = run("profile", "check", saved(GENEROUS), "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["ok"], found["house_way"]["hands"]) == (0, True, 35_960)
    assert [line["hands"] for line in found["house_way"]["lines"]] == [6840, 0, 29_120]
    assert found["wagers"]["lucky"]["edge"] == pytest.approx(-5 / 36)
    assert [
        re.search(r"(favours|never fires).*line (\d+)\.$", each).groups() for each in found["warnings"]
    ] == [
        ("favours", "9"),
        ("never fires", "5"),
        ("never fires", "14"),
    ]
    printed = run("profile", "check", saved(GENEROUS)).stdout
    assert all(part in printed for part in ("35,960 hands", "29,120", "-13.8889%", "Passed, with warnings"))


@pytest.mark.parametrize("words", [["check"], ["compare", TILES]])
def test_a_way_that_leaves_a_hand_unset_fails_with_that_hand(saved, words):
    result = run("profile", *words, saved(UNFINISHED), "--json")
    found = json.loads(result.stdout)
    assert (result.exit_code, found["ok"], found["error"]["line"]) == (1, False, 3)
    assert re.search(r"ours\.toml', line 3: .*(\d-\d ){3}\d-\d", result.stderr)


def test_a_comparison_gives_the_settings_the_hands_and_the_edges(saved):
    found = json.loads(run("profile", "compare", TILES, saved(GENEROUS), "--json").stdout)
    hands, edges = found["house_way"], found["edges"]
    assert {"key": "house_way", "one": '"foxwoods"', "other": '"ours"'} in found["settings"]
    assert 0 < hands["differing"] == sum(each["hands"] for each in hands["kinds"]) < hands["hands"]
    assert all(each["one"]["low"] != each["other"]["low"] for each in hands["kinds"])
    assert edges["main"]["one"] == pytest.approx(0.024246, abs=5e-7)
    assert edges["main"]["change"] == pytest.approx(edges["main"]["other"] - edges["main"]["one"])
    assert (edges["lucky"]["one"], edges["lucky"]["change"], len(found["warnings"])) == (None, None, 1)
    assert "of 35,960 hands" in run("profile", "compare", TILES, saved(GENEROUS)).stdout


def test_a_printed_profile_compares_equal_and_one_added_line_is_one_difference(saved):
    text = run("profile", "show", "Pai Gow Tiles/Default").stdout
    found = json.loads(run("profile", "compare", TILES, saved(text), "--json").stdout)
    assert (found["same"], found["house_way"]["differing"], found["edges"]["main"]["change"]) == (True, 0, 0)
    first = 'house_way_lines = [{ when = "two pairs", front = "keep the pair" },'
    ours = saved(text.replace("house_way_lines = [", first, 1).replace('"foxwoods"', '"ours"'))
    found = json.loads(run("profile", "compare", TILES, ours, "--json").stdout)
    assert [each["key"] for each in found["settings"]] == ["house_way", "house_way_lines[1]"]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["check", "gone.toml"], "is not a profile"),
        (["check", "pai-gow-tiles/vegas"], "one of default"),
        (["check", "."], "is not a profile"),
        (["compare", TILES, "russian-poker/classic"], "one game"),
    ],
)
def test_bad_input_exits_with_2(words, message):
    result = run("profile", *words, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert message in result.stderr


def test_a_file_that_names_no_game_is_given_after_its_game(saved):
    file = saved("commission_percent = 4")
    assert "'game' is missing" in run("profile", "show", file).stderr
    assert "commission_percent = 4\n" in run("profile", "show", f"pai-gow-tiles/{file}").stdout


def test_changed_lines_need_a_name_of_their_own(saved):
    with pytest.raises(Refusal, match="line 2: these are not the lines of the built-in way 'foxwoods'"):
        profile_from_file(str(saved(GENEROUS.replace('"ours"', '"Foxwoods"'))))


def test_a_check_has_a_time_limit():
    def endless():
        with profile_checks.time_limit(0.05):
            while True:
                load_profile("pai-gow-tiles")

    with pytest.raises(Refusal, match=r"more than 0\.05 seconds"):
        endless()


def test_a_server_checks_a_way_of_its_own_before_it_first_deals_it(saved, tmp_path, monkeypatch):
    site = saved('[[tables]]\nid = "T1"\ngame = "pai-gow-tiles"\nprofile = "ours.toml"', "casino.toml")
    with staffed_floor(tmp_path / "casino") as floor:
        saved(UNFINISHED)
        with pytest.raises(Refusal, match=r"table T1: .*ours\.toml', line 3"):
            open_site(floor, read_site(site), site)
        assert floor.pit.tables == {}
        saved(GENEROUS)
        open_site(floor, read_site(site), site).close()
        monkeypatch.setattr(profile_checks, "_PASSED", set())
        monkeypatch.setattr(profile_checks, "check_house_way", pytest.fail)
        open_site(floor, read_site(site), site).close()
        assert floor.pit.table("T1").changes == 0
