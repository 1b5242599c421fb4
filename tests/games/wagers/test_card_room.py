"""A card room's settlement, through Pai Gow Poker."""

import random

import pytest

from table_assist import Refusal
from table_assist.pieces.cards import DECK_WITH_JOKER
from tests.support.games.pai_gow_poker_rounds import (
    DEALER,
    LOSES,
    PUSHES,
    WINS,
    nets,
    seat,
    settings,
    settled,
)

ALSO_WINS = "AC KH KC JH JD 9C 9D"
BANKER = seat(3, DEALER, None)


def played(*seats, bank=5000, action=5, **more):
    banker = {"seat": 3, "bank": bank, "action": action}
    return settled(*seats, BANKER, **{"dealer": None, "profile": "card-room", "banker": banker, **more})


def wagers(settlement, name):
    return [each["wagers"][name]["net"] for each in settlement["seats"] if name in each["wagers"]]


def test_the_bank_runs_out_part_way_round():
    result = played(seat(5, LOSES, 3000), seat(4, WINS, 4000), seat(1, ALSO_WINS, 1000))
    assert (nets(result), result["house_net"]) == ([-3100, 1900, -100, 900], 400)
    _, short, late, bank = result["seats"]
    assert short["wagers"] == {
        "main": {"stake": 4000, "outcome": "win", "net": 2000, "commission": 0, "covered": 2000},
        "collection": {"stake": 100, "outcome": "lose", "net": -100},
    }
    assert late["wagers"]["main"] == {"stake": 1000, "outcome": "push", "net": 0, "covered": 0}
    assert short["why"].endswith("settled for 20.00, all that was left of the bank")
    assert late["why"].endswith("the bank was used up before this seat, so the wager pushes")
    assert bank["why"] == "The bank is up 10.00, settled from seat 5; it was used up at seat 4"
    assert "dealer" not in result


@pytest.mark.parametrize(
    ("action", "mains"),
    [(6, [-3000, 2000, 0]), (4, [0, 4000, 1000]), (3, [-3000, 1000, 1000]), (2, [-3000, 1000, 1000])],
)
def test_the_action_skips_empty_seats_and_the_bankers_and_goes_round(action, mains):
    seats = seat(5, LOSES, 3000), seat(4, WINS, 4000), seat(1, ALSO_WINS, 1000)
    assert wagers(played(*seats, action=action), "main") == mains


def test_a_push_uses_none_of_the_bank_and_a_loss_too_is_cut_short():
    result = played(seat(5, PUSHES, 9000), seat(4, LOSES, 8000))
    assert (wagers(result, "main"), wagers(result, "bank")) == ([0, -5000], [5000])


def test_a_foul_loses_to_the_bank_and_the_bankers_is_reset():
    fouled = seat(3, DEALER, None, low="KS KD")
    banker = {"seat": 3, "bank": 5000, "action": 1}
    result = settled(
        seat(1, WINS, 1000, low="AS AD"), fouled, dealer=None, profile="card-room", banker=banker
    )
    assert (nets(result), result["seats"][1]["low"]) == ([-1100, 900], "9H 7C")


@pytest.mark.parametrize(("total", "fee"), [(9999, 100), (10000, 200), (49999, 200), (50000, 400)])
def test_the_bankers_collection_rises_with_the_wagers_whatever_the_bank_covers(total, fee):
    result = played(seat(5, LOSES, 100), seat(4, WINS, total - 100))
    assert (wagers(result, "collection"), result["house_net"]) == ([-100, -100, -fee], 200 + fee)


def test_a_dead_seat_gets_its_collection_back_and_counts_for_nothing():
    result = played(seat(5, None, 50000, dead=True), seat(4, WINS, 4000))
    assert (nets(result), result["house_net"]) == ([0, 3900, -4100], 200)
    assert result["seats"][0]["wagers"]["collection"] == {"stake": 100, "outcome": "push", "net": 0}


def test_the_schedule_is_a_setting_and_a_fee_of_nothing_is_no_wager():
    schedule = {"collection": 0, "banker_collection": [{"wagers_from": 2000, "fee": 350}]}
    assert wagers(played(seat(1, WINS, 1999), settings=schedule), "collection") == []
    assert wagers(played(seat(1, WINS, 2000), settings=schedule), "collection") == [-350]


def test_commission_is_only_on_what_the_bank_covered():
    assert wagers(played(seat(4, WINS, 8000), settings={"commission_percent": 5}), "main") == [4750]


def test_the_bank_bounds_all_the_action_and_the_house_nets_only_the_collection():
    rng = random.Random(1)
    for _ in range(200):
        deck, (banks, *others) = (
            rng.sample(DECK_WITH_JOKER.pieces, 49),
            rng.sample(range(1, 7), rng.randint(2, 6)),
        )
        stakes = {each: rng.randint(1, 20000) for each in others} | {banks: None}
        seats = [seat(each, " ".join(deck[7 * each : 7 * each + 7]), stake) for each, stake in stakes.items()]
        banker = {"seat": banks, "bank": rng.randint(1, 40000), "action": rng.randint(1, 6)}
        result = settled(*seats, dealer=None, profile="card-room", banker=banker)
        mains = wagers(result, "main")
        assert sum(map(abs, mains)) <= banker["bank"]
        assert wagers(result, "bank") == [-sum(mains)]
        assert result["house_net"] == -sum(wagers(result, "collection"))


@pytest.mark.parametrize(
    ("banker", "cause"),
    [
        (None, "a player banks every round"),
        ({}, "give action"),
        ({"action": 7}, "from 1 to 6"),
        ({"action": 0}, "action"),
        ({"action": 1, "house_wager": 100}, "no house wager"),
        ({"action": 1, "co_bank": True}, "no co-banking"),
    ],
)
def test_a_banker_that_is_refused(banker, cause):
    with pytest.raises(Refusal, match=cause):
        played(seat(1, WINS), banker=None if banker is None else {"seat": 3, "bank": 5000, **banker})


def test_only_a_card_room_has_an_action_seat():
    with pytest.raises(Refusal, match="has no action"):
        played(seat(1, WINS, 100), profile="casino")


@pytest.mark.parametrize("wager", ["bonus", "collection"])
def test_nothing_but_the_main_wager_is_staked(wager):
    with pytest.raises(Refusal, match=wager):
        played(seat(1, WINS) | {"bets": {"main": 100, wager: 100}})


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"player_banking": False}, "needs a player to bank"),
        ({"bank_covers": "all"}, "a collection is taken only where"),
        ({"banker_collection": [{"wagers_from": 5, "fee": 1}] * 2}, "above the one before"),
        ({"collection": -1}, "collection"),
    ],
)
def test_settings_that_are_refused(changes, cause):
    with pytest.raises(Refusal, match=cause):
        settings("card-room", **changes)
