"""All 154,143,080 hands, through the code that sets and pays live ones."""

import random
from collections import Counter

import pytest

from table_assist.games.pai_gow_poker.odds import main_par
from table_assist.games.pai_gow_poker.side_bet_odds import side_bet_pars
from table_assist.pieces.cards import DECK_WITH_JOKER
from tests.support.games.pai_gow_poker_rounds import seat, settings, settled

# fmt: off
BONUS = [
    (8000, 32), (2000, 72), (1000, 196), (400, 1_128), (150, 26_020), (50, 184_644), (25, 307_472),
    (5, 4_188_528), (4, 6_172_088), (3, 7_672_500), (2, 11_034_204), (-1, 124_556_196),
]
# fmt: on


@pytest.mark.exhaustive
def test_the_bonus_table():
    par = side_bet_pars(settings())["bonus"]
    assert [(line.pays, line.count) for line in par.outcomes] == BONUS
    assert (par.method, par.edge) == ("exact", 11_970_096 / 154_143_080)
    assert sum(line.returns for line in par.outcomes) == pytest.approx(-par.edge)


@pytest.mark.parametrize(
    ("profile", "rates", "edge", "edge_at_five"),
    [
        ("default", [0.2814, 0.4245, 0.2941], 0.0127, 0.0268),
        ("casino", [0.2861, 0.4148, 0.2991], 0.0130, 0.0273),
    ],
)
@pytest.mark.exhaustive
def test_house_way_against_house_way(profile, rates, edge, edge_at_five):
    par = main_par(settings(profile, commission_percent=5))
    win, push, lose = (line.probability for line in par.outcomes)
    # Four standard errors of this run, with the published figures' own error and rounding.
    assert [win, push, lose] == pytest.approx(rates, abs=0.0007)
    assert [lose - win, par.edge] == pytest.approx([edge, edge_at_five], abs=0.0003)
    assert par.method == "simulated"
    assert 0 < par.standard_error < 0.0001
    assert "house way" in par.strategy


@pytest.mark.exhaustive
def test_the_simulation_is_repeatable_and_states_its_error_honestly():
    way = settings("casino")
    runs = [main_par(way, shuffles=500, seed=seed) for seed in range(30)]
    spread = (sum((run.edge - 0.0273) ** 2 for run in runs) / len(runs)) ** 0.5
    assert spread == pytest.approx(runs[0].standard_error, rel=0.4)
    assert main_par(way, shuffles=500, seed=0) == runs[0]


def test_rounds_settled_one_by_one_have_the_same_rates():
    rng, outcomes = random.Random(1), Counter()
    for _ in range(3000):
        cards = rng.sample(DECK_WITH_JOKER.pieces, 14)
        result = settled(seat(1, " ".join(cards[:7])), dealer=" ".join(cards[7:]))
        outcomes[result["seats"][0]["wagers"]["main"]["outcome"]] += 1 / 3000
    assert outcomes == pytest.approx({"win": 0.2861, "push": 0.4148, "lose": 0.2991}, abs=0.03)
