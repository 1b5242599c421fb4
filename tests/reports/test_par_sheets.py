import msgspec
import pytest

from hardware_sim.casino.floor_plan import TABLES
from table_assist.games import GAMES, find_game
from table_assist.games.profiles.profile import built_in_profiles, load_profile
from table_assist.reports.queries import par_sheets

SHIPPED = {game: found for game in GAMES if (found := par_sheets.shipped(find_game(game).shipped_par_sheets))}


def test_the_shipped_sheets_are_those_of_the_built_in_and_demo_profiles():
    """Run tools/par_sheets.py when this or the next test fails."""
    profiles = [load_profile(game, name) for game in SHIPPED for name in built_in_profiles(game)]
    profiles += [table.profile for table in TABLES]
    shipped = {(game, key) for game, sheets in SHIPPED.items() for key in sheets}
    assert shipped == {(profile.game.name, par_sheets.key_of(profile)) for profile in profiles}


# A change to a game's odds shows in any one of its profiles, and each takes seconds.
@pytest.mark.parametrize("game", SHIPPED)
@pytest.mark.exhaustive
def test_a_shipped_sheet_is_what_the_game_works_out(game):
    profile = load_profile(game)
    assert list(SHIPPED[game][par_sheets.key_of(profile)].items()) == list(
        par_sheets.worked_out(profile).items()
    )


def test_limits_do_not_call_for_a_new_sheet_and_pays_do():
    def key(**settings):
        return par_sheets.key_of(load_profile("pai-gow-poker", settings=settings))

    assert key(limits={"main": [500, 900]}, dealing="packets") == key() != key(commission_percent=4)


@pytest.fixture
def worked(monkeypatch):
    """Each profile whose sheet had to be worked out."""
    asked = []
    sheet = {"main": par_sheets.Odds(0.5, 1)}
    monkeypatch.setattr(par_sheets, "worked_out", lambda profile, pars=None: asked.append(profile) or sheet)
    return asked


OWN = load_profile("pai-gow-tiles", settings={"commission_percent": 4})


def test_an_operators_profile_is_worked_out_once(tmp_path, worked):
    assert par_sheets.sheet_of(OWN, tmp_path / "pars") == par_sheets.sheet_of(OWN, tmp_path / "pars")
    assert worked == [OWN]


def test_a_kept_sheet_that_was_cut_short_is_worked_out_again(tmp_path, worked):
    file = tmp_path / f"{par_sheets.key_of(OWN)}.json"
    file.write_text('{"main": {"ed')
    assert msgspec.json.encode(par_sheets.sheet_of(OWN, tmp_path)) == file.read_bytes()


def test_a_folder_that_cannot_be_written_only_costs_the_wait(tmp_path, worked):
    (tmp_path / "pars").touch()
    assert par_sheets.sheet_of(OWN, tmp_path / "pars")["main"].edge == 0.5
