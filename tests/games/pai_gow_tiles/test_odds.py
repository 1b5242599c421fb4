import pytest

from table_assist.games.pai_gow_tiles import GAME
from table_assist.games.pai_gow_tiles.deals import Deals
from table_assist.games.pai_gow_tiles.odds import count_deals
from table_assist.games.profiles.profile import load_profile


def test_house_way_against_house_way_over_every_deal():
    main = GAME.par_sheet(load_profile("pai-gow-tiles").settings)["main"]
    assert [(line.name, line.pays, line.count) for line in main.outcomes] == [
        ("win", 0.95, 216_954_384),
        ("push", 0, 295_368_216),
        ("lose", -1, 223_958_400),
    ]
    assert main.method == "exact"
    assert main.edge == pytest.approx(0.024246, abs=5e-7)
    assert sum(line.returns for line in main.outcomes) == pytest.approx(-main.edge)
    second_moment = sum(line.probability * line.pays**2 for line in main.outcomes)
    assert main.standard_deviation**2 == pytest.approx(second_moment - main.edge**2)


def test_exceptions_change_the_counts_and_not_their_total():
    listed = {"house_way_exceptions": [{"hand": "6-6 6-6 1-1 1-1", "low": "6-6 1-1"}]}
    settings = load_profile("pai-gow-tiles", settings=listed).settings
    losses, pushes, wins = count_deals(settings, Deals(settings))
    assert losses + pushes + wins == 736_281_000
    assert pushes != 295_368_216
