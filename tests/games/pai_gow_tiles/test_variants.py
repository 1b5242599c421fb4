"""Push rules and the card room, at tiles."""

from math import comb

import pytest

from table_assist import Refusal, resolve
from table_assist.games.engine.steps import PublicState
from table_assist.games.pai_gow_tiles import GAME
from table_assist.games.profiles.profile import load_profile
from table_assist.pieces.tiles import parse_tiles

# Foo 6 low, Mooy 6 high.
MIDDLING = "5-5 3-2 6-5 3-3"
WINS, ALSO_WINS, LOSES = "6-6 6-6 1-1 1-1", "4-4 4-4 6-4 6-4", "6-1 5-1 5-2 6-2"
WON, PUSHED, LOST = 216_954_384, 295_368_216, 223_958_400


def seat(number, hand, main):
    return {"seat": number, "hand": hand, "bets": {"main": main} if main else {}}


def pushing(*rules):
    return {"player_banking": False, "mains_push_when": list(rules)}


def main_counts(settings):
    par = GAME.par_sheet(load_profile("pai-gow-tiles", settings=settings).settings)["main"]
    return [line.count for line in par.outcomes]


@pytest.mark.parametrize(("low", "nets"), [("6 points", [0, 0]), ("zero", [1000, -1000])])
def test_a_push_rule_pushes_every_main_wager_with_its_prepaid_commission(low, nets):
    seats = [seat(1, WINS, 1000) | {"prepaid_commission": True}, seat(2, LOSES, 1000)]
    round = {"settings": pushing({"dealer_low": low}), "dealer": {"hand": MIDDLING}, "seats": seats}
    assert [each["net"] for each in resolve({"game": "pai-gow-tiles"} | round)["seats"]] == nets


def test_the_odds_follow_a_push_rule_on_the_dealers_tiles():
    # Gee Joon over a pair of Teens cannot be beaten or tied in either hand, so each such deal was a loss.
    rule = {"dealer_high": "Gee Joon", "dealer_low": "pair of Teen"}
    assert main_counts(pushing(rule)) == [WON, PUSHED + comb(28, 4), LOST - comb(28, 4)]


def test_the_odds_follow_push_rules_on_the_dice_and_count_an_overlap_once():
    counts = main_counts(pushing({"dice": "triple"}, {"dice": "total 3-4"}))
    assert counts == [WON * 207, PUSHED * 216 + (WON + LOST) * 9, LOST * 207]


def test_the_card_rooms_worked_example():
    seats = [seat(1, WINS, 1000), seat(3, MIDDLING, 0), seat(4, ALSO_WINS, 4000), seat(5, LOSES, 3000)]
    round = {"game": "pai-gow-tiles", "profile": "card-room", "seats": seats}
    settled = resolve(round | {"banker": {"seat": 3, "bank": 5000, "action": 5}})
    assert [each["net"] for each in settled["seats"]] == [-100, 900, 1900, -3100]
    assert settled["house_net"] == 400
    with pytest.raises(Refusal, match="'banker' is missing"):
        resolve(round)


def test_the_card_rooms_edge_is_the_bankers_copies():
    main = GAME.par_sheet(load_profile("pai-gow-tiles", "card-room").settings)["main"]
    assert main.edge == pytest.approx((LOST - WON) / (WON + PUSHED + LOST))
    assert "the banker's, not the house's" in main.strategy


@pytest.mark.parametrize(("side_bet", "places"), [({}, ("2", "5")), ({"low": 100}, ("2", "5", "dealer"))])
def test_under_co_banking_the_dealers_tiles_are_turned_only_for_a_side_bet_on_them(side_bet, places):
    offer = {"low": {"limits": [100, 500], "lines": [{"dealer_low": "6 points", "pays": 7}]}}
    profile = load_profile("pai-gow-tiles", settings={"side_bets": offer})
    hands = {"2": WINS, "5": LOSES, "dealer": MIDDLING}
    seen = PublicState(
        bets={2: {"main": 1000} | side_bet, 5: {"bank": 1000}},
        marks={5: {"banking": 1}},
        carried={"wager:5": 1000},
        dice=(1, 4, 4),
        faces={place: parse_tiles(hands[place]) for place in places},
    )
    steps = {step.key: step for step in GAME.steps(profile.settings, seen)}
    assert "low" in [wager.name for wager in steps["bet"].wagers]
    assert steps["showdown"].places == places
    assert ("dealer" in steps["deal"].taken_back) == (not side_bet)
    settled = profile.settle(GAME.to_round(profile.settings, seen))
    assert [each.net for each in settled.seats] == [1650 if side_bet else 950, -500]
