from math import comb

import pytest

from table_assist.games.pai_gow_poker.side_bet_odds import side_bet_pars
from table_assist.games.profiles.profile import load_profile
from table_assist.games.side_bets import card_odds
from table_assist.games.side_bets.card_odds import Source

HANDS = 154_143_080


def pars(more=None, **side_bets):
    settings = load_profile(
        "pai-gow-poker", "casino", {"side_bets": {"bonus": False, **side_bets}, **(more or {})}
    ).settings
    return side_bet_pars(settings)


def rows(par):
    return [(line.pays, line.count) for line in par.outcomes[:-1]]


def own(*lines):
    return {"limits": [100, 100], "lines": list(lines)}


@pytest.mark.exhaustive
def test_the_built_in_side_bets_of_pai_gow_poker():
    insurance, queen, ace, progressive = pars(
        insurance=True, queen_high=True, ace_high=True, progressive=True
    ).values()
    assert rows(insurance) == [
        (100, 31_080),
        (25, 248_640),
        (15, 963_480),
        (7, 2_719_500),
        (5, 6_386_940),
        (3, 14_430_780),
    ]
    assert (insurance.method, insurance.edge) == ("exact", 11_322_920 / HANDS)
    assert (queen.method, rows(queen), f"{queen.edge:.4%}") == ("exact", [(50, 2_719_500)], "10.0222%")
    assert (ace.method, ace.standard_error < 0.0007) == ("simulated", True)
    # Three standard errors of the difference from the check figure, whose own is 0.0004.
    assert ace.edge == pytest.approx(0.0476, abs=0.0021)

    assert [count for _, count in rows(progressive)] == [228, 1_128, 26_092, 184_644, 307_472, 4_188_528]
    assert [pays for pays, _ in rows(progressive)[2:]] == [499, 99, 74, 3]
    # In the long run the players get the fixed pays, all that the meter gains, and a seed for each jackpot.
    fixed = 26_092 * 500 + 184_644 * 100 + 307_472 * 75 + 4_188_528 * 4
    assert progressive.edge == pytest.approx(1 - 0.2 - (fixed + 228 * 10_000) / HANDS)
    assert (
        f"At the seed the edge is {1 - (fixed + 228 * 10_000 + 1_128 * 1000) / HANDS:.4%}"
        in progressive.strategy
    )


@pytest.mark.exhaustive
def test_dice_are_counted_exactly_and_colours_are_simulated():
    triple = {"dice": "triple", "pays": 30}
    found = pars(
        {"start": "dice"},
        dice=own(triple, {"dice": "total 11 or more", "pays": "1 to 2"}),
        both=own(triple | {"seat": "five aces"}),
        red=own({"seat": "at least 5 red", "pays": 3}),
    )
    assert (found["dice"].method, rows(found["dice"])) == ("exact", [(30, 6), (0.5, 105)])
    assert (found["both"].method, rows(found["both"])) == ("exact", [(30, 6 * 1_128)])
    chance = sum(comb(26, red) * comb(27, 7 - red) for red in (5, 6, 7)) / HANDS
    assert found["red"].method == "simulated"
    assert found["red"].edge == pytest.approx(1 - 4 * chance, abs=4 * found["red"].standard_error)


def test_a_simulation_of_two_hands_agrees_with_the_count():
    line = {"seat": "all red", "community": "all red", "pays": 30}
    settings = load_profile("big-raise-stud", "default", {"side_bets": {"own": own(line)}}).settings
    par = card_odds.side_bet_pars(settings, 52, {"seat": Source(seat=3), "community": Source(table=2)})["own"]
    assert 0 < par.standard_error < 0.001
    assert par.edge == pytest.approx(1 - 31 * comb(26, 5) / comb(52, 5), abs=4 * par.standard_error)
