import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from table_assist import Refusal, house_way, resolve
from table_assist.pieces.tiles import TILE_SET

# Set the house way: Foo 6 low, Mooy 6 high.
DEALER = "5-5 3-2 6-5 3-3"
WINS = "6-6 6-6 1-1 1-1"
TWO_PAIRS = "4-4 4-4 6-4 6-4"
LOSES = "6-1 5-1 5-2 6-2"


def seat(number=1, hand=WINS, main=10000, **more):
    return {"seat": number, "bets": {"main": main}, "hand": hand, **more}


def settle(*seats, dealer=DEALER, **more):
    round = {"game": "pai-gow-tiles", "seats": list(seats), **more}
    return resolve(round | {"dealer": {"hand": dealer}} if dealer else round)


def nets(settlement):
    return [each["net"] for each in settlement["seats"]]


def test_a_settlement_in_full():
    assert settle(seat(3), dice=[2, 4, 4]) == {
        "game": "pai-gow-tiles",
        "house_net": -9500,
        "dealer": {
            "low": "6-5 3-2",
            "high": "5-5 3-3",
            "rule": "No other rule applies: play the best low hand",
        },
        "first_spot": 7,
        "seats": [
            {
                "seat": 3,
                "net": 9500,
                "why": "High: Teen pair beats Mooy 6; low: Day pair beats Foo 6",
                "wagers": {"main": {"stake": 10000, "outcome": "win", "net": 9500, "commission": 500}},
                "low": "1-1 1-1",
                "high": "6-6 6-6",
            }
        ],
    }


@pytest.mark.parametrize(("prepaid", "expected"), [(False, [9500, 0, -10000]), (True, [10000, 0, -10500])])
def test_win_push_and_lose(prepaid, expected):
    hands = [WINS, "4-4 4-4 6-4 2-2", LOSES]
    seats = [seat(number, hand, prepaid_commission=prepaid) for number, hand in enumerate(hands, 1)]
    assert nets(settle(*seats)) == expected


@pytest.mark.parametrize(("rounding", "net"), [("down", 3525), ("up", 3500)])
def test_commission_is_rounded_to_the_unit(rounding, net):
    assert nets(
        settle(seat(main=3700), settings={"commission_unit": 25, "commission_rounding": rounding})
    ) == [net]


def test_two_zeros_are_a_copy_and_go_to_the_banker():
    settlement = settle(seat(hand="3-1 3-3 6-6 6-6", low="3-1 3-3"), dealer="6-5 6-3 5-5 5-5")
    assert settlement["seats"][0]["why"].endswith("low: zero is a copy, which goes to the banker")
    assert nets(settlement) == [0]


def test_gee_joon_beats_a_pair_of_teens():
    assert nets(settle(seat(hand="2-1 4-2 1-1 1-1"), dealer="6-6 6-6 4-4 4-4")) == [9500]


@pytest.mark.parametrize("low", ["6-6 6-6", "1-1 1-1"])
def test_low_may_name_either_half(low):
    assert settle(seat(low=low)) == settle(seat())


def test_a_players_own_setting_stands():
    assert nets(settle(seat(low="6-6 1-1"))) == [-10000]


@pytest.mark.parametrize(
    ("dice", "spot"), [([1, 4, 4], 0), ([6, 6, 5], 0), ([2, 4, 4], 7), ([4, 4, 5], 4), ([1, 1, 1], 6)]
)
def test_the_dice_count_from_the_dealer(dice, spot):
    assert settle(seat(), dice=dice)["first_spot"] == spot


def test_a_dead_seat_is_not_read_and_gets_everything_back():
    settlement = settle(seat(2, "6-6 6-6 6-6", dead=True, prepaid_commission=True), seat(1))
    assert nets(settlement) == [0, 9500]
    assert "low" not in settlement["seats"][0]
    assert nets(settle(seat(dead=True), dealer=None)) == [0]


def test_a_player_banks():
    settlement = settle(
        seat(1, WINS, 4000),
        seat(2, LOSES, 2000),
        {"seat": 3, "hand": TWO_PAIRS},
        banker={"seat": 3, "bank": 16000, "house_wager": 10000},
        dice=[1, 4, 5],
    )
    assert (nets(settlement), settlement["house_net"]) == ([3800, -2000, 7600], -9400)
    assert settlement["first_spot"] == 2


def test_a_co_banker_plays_the_house_way_and_the_dealer_sits_out():
    settlement = settle(
        seat(1, DEALER, 1001),
        {"seat": 3, "hand": WINS, "low": "6-6 1-1"},
        banker={"seat": 3, "bank": 501, "co_bank": True},
        dealer=None,
    )
    assert nets(settlement) == [-1001, 501 - 25]
    assert "dealer" not in settlement


BANKER = {"seat": 3, "bank": 50000, "house_wager": 0}


@pytest.mark.parametrize(
    ("seats", "more", "message"),
    [
        ([seat(hand="6-6 6-6 1-1")], {}, "Seat 1: the number of tiles must be 4, not 3."),
        ([seat(hand="6-6 6-6 1-1 7-1")], {}, "Seat 1: '7-1' is not a tile"),
        ([seat(hand="6-6 6-6 1-1 2-3")], {}, "Seat 1: 3-2 is already in the dealer's hand."),
        (
            [seat(), seat(2, "6-6 4-4 6-4 6-1")],
            {},
            "Seat 2: the set has only two of 6-6, both already in seat 1.",
        ),
        ([seat(low="6-6")], {}, "Seat 1: the low hand needs 2 tiles, not 1."),
        ([seat(hand=LOSES, low="6-1 6-1")], {}, "Seat 1: 6-1 is twice in the low hand but once in the hand."),
        ([seat(hand=None)], {}, "Seat 1: the tiles are missing."),
        ([seat()], {"dealer": None}, "The dealer's hand: the tiles are missing."),
        ([{"seat": 1, "hand": WINS}], {}, "Seat 1 has no main wager."),
        ([seat() | {"bets": {"main": 1, "bonus": 1}}], {}, "Seat 1: 'bets.bonus' is not a known key"),
        ([seat()], {"dice": [1, 2, 7]}, "'dice[3]' must be a whole number from 1 to 6, not 7."),
        ([seat(prepaid_commission=True)], {"settings": {"prepaid_allowed": False}}, "prepaid_allowed off"),
        (
            [seat(prepaid_commission=True), {"seat": 3, "hand": LOSES}],
            {"banker": BANKER},
            "while a player banks",
        ),
        ([seat(main=50001), {"seat": 3, "hand": LOSES}], {"banker": BANKER}, "does not cover"),
    ],
)
def test_a_round_that_cannot_have_been_played_is_refused(seats, more, message):
    with pytest.raises(Refusal, match=re.escape(message)):
        settle(*seats, **more)


@settings(derandomize=True, deadline=None, max_examples=60)
@given(
    st.permutations(TILE_SET.pieces), st.lists(st.integers(1, 10**6), min_size=1, max_size=7), st.randoms()
)
def test_the_order_of_tiles_and_naming_the_house_way_change_nothing(shuffled, stakes, random):
    dealer, *hands = [shuffled[at : at + 4] for at in range(0, 32, 4)]
    seats = [seat(at + 1, " ".join(hands[at]), stake) for at, stake in enumerate(stakes)]
    settlement = settle(*seats, dealer=" ".join(dealer))
    for each, stake in zip(settlement["seats"], stakes, strict=True):
        assert each["net"] in (stake - stake // 20, 0, -stake)
    assert settlement["house_net"] + sum(nets(settlement)) == 0

    for each in seats:
        each["low"] = house_way("pai-gow-tiles", each["hand"])[random.choice(["low", "high"])]
        each["hand"] = ", ".join(tile[::-1] for tile in random.sample(each["hand"].split(), 4))
    again = settle(*seats, dealer=" ".join(reversed(dealer)))
    assert [(each["net"], each["why"]) for each in again["seats"]] == [
        (each["net"], each["why"]) for each in settlement["seats"]
    ]
