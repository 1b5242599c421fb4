"""The main wager's odds under each variant. Published figures were made with other house ways."""

import random
from itertools import combinations

import numpy as np
import pytest

from table_assist.games.pai_gow_poker.house_ways.set_hand import house_way
from table_assist.games.pai_gow_poker.odds import main_par
from table_assist.games.pai_gow_poker.ranking import rank_high, rank_low
from table_assist.games.pai_gow_poker.split_arrays import every_split
from table_assist.games.side_bets.card_group import BIT
from table_assist.pieces.cards import DECK_WITH_JOKER
from tests.support.games.pai_gow_poker_rounds import seat, settings, settled


def par(way, shuffles=200_000, **how):
    return main_par(way, shuffles, **how)


def rates(found):
    return [line.probability for line in found.outcomes]


@pytest.mark.parametrize("wheel", ["second", "lowest"])
def test_splits_in_arrays_rank_as_at_the_table(wheel):
    rng, deck = random.Random(1), DECK_WITH_JOKER.pieces
    # A short pack makes runs and the joker common.
    packs = [deck, [card for card in deck if card[0] in "A2345K" or card == "JK"], [*deck[:20], "JK"]]
    hands = [sorted(rng.sample(pack, 7), key=BIT.get) for pack in packs for _ in range(100)]
    lows, highs = every_split(np.array([sum(map(BIT.get, hand)) for hand in hands]), wheel)
    for hand, low, high in zip(hands, lows.T.tolist(), highs.T.tolist(), strict=True):
        splits = [(rank_low(two), rank_high(set(hand) - set(two), wheel)) for two in combinations(hand, 2)]
        assert list(zip(low, high, strict=True)) == [
            each if each[0] <= each[1] else (0, 0) for each in splits
        ]


@pytest.mark.exhaustive
def test_queen_high_gives_the_published_figures_for_a_player_who_sets_hands_best():
    expert = par(settings("queen-high"), expert=True)
    assert rates(expert) == pytest.approx([0.2746, 0.4261, 0.2993], abs=0.002)
    assert expert.edge == pytest.approx(0.0247, abs=0.0015)


@pytest.mark.exhaustive
def test_queen_high_takes_from_the_house_way_what_it_would_win_against_that_hand():
    way, rng, results = settings("queen-high"), random.Random(1), []
    while len(results) < 600:
        dealer = [rank + rng.choice("SHDC") for rank in ["Q", *rng.sample("23456789TJ", 6)]]
        if way.pushing_rule({"dealer": dealer}):
            hand = rng.sample([card for card in DECK_WITH_JOKER.pieces if card not in dealer], 7)
            results += settled(seat(1, " ".join(hand), 1), dealer=" ".join(dealer))["seats"]
    gives_up = 2_719_500 / 154_143_080 * sum(each["net"] for each in results) / len(results)
    assert par(way).edge == pytest.approx(0.0130 + gives_up, abs=0.001)


@pytest.mark.exhaustive
def test_face_up_with_the_best_reply():
    found = par(settings("face-up"))
    # Four standard errors are 0.08%.
    assert found.edge == pytest.approx(0.0181, abs=0.001)
    assert "best reply" in found.strategy


@pytest.mark.exhaustive
def test_nine_low_pushes_as_often_as_the_dealer_sets_such_a_hand():
    way, rng = settings("nine-low"), random.Random(1)
    lows = [house_way(way, tuple(rng.sample(DECK_WITH_JOKER.pieces, 7))).low for _ in range(20_000)]
    often = sum(bool(way.pushing_rule({"dealer_low": low})) for low in lows) / len(lows)
    only_those = settings("nine-low", mains_push_when=[{"dealer_low": "not nine-high"}])
    whole, part, rest = (np.array(rates(par(each, 50_000))) for each in (settings("casino"), way, only_those))
    assert (part + rest)[::2] == pytest.approx(whole[::2])
    # Against such a low hand a player nearly always wins in front, so most of those rounds are decided.
    assert 0.3 * often < rest[0] + rest[2] < often
    assert par(way).edge == pytest.approx(0.0251, abs=0.0005)


@pytest.mark.exhaustive
def test_a_push_rule_on_the_dice_or_on_suits_is_followed():
    plain = rates(par(settings("nine-low", mains_push_when=[]), 30_000))
    for rule, chance in (({"dice": "odd total"}, 1 / 2), ({"dealer": "holds 7H"}, 7 / 53)):
        found = rates(par(settings("nine-low", start="dice", mains_push_when=[rule]), 30_000))
        assert found[0] + found[2] == pytest.approx((1 - chance) * (plain[0] + plain[2]), abs=0.005)


@pytest.mark.exhaustive
def test_a_card_rooms_edge_is_the_bankers():
    found = par(settings("card-room", house_way="trump-plaza"))
    assert found.edge == pytest.approx(0.0130, abs=0.0003)
    assert "the banker's, not the house's" in found.strategy
