import re

import pytest

from table_assist import Refusal, resolve
from table_assist.games.profiles.profile import load_profile, pinned_profile

GAME = "pai-gow-poker"
DEALER = "9C 9D 7H 6C 4D 3H 2C"
SEVEN_IN_A_ROW = "2S 3S 4S 5S 6S 7S 8S"
FIVE_ACES = "AS AH AD AC JK QD 5C"
FOUR_KINGS = "KS KH KD KC 8H 5H 3C"
FULL_HOUSE = "JS JH JD TC TH 8D 2D"
PROGRESSIVE = {"side_bets": {"progressive": True}}


def settled(settings, hands, bets, dealer=DEALER, **more):
    seats = [{"seat": seat, "bets": {"main": 1000, **bets}, "hand": hand} for seat, hand in hands.items()]
    return resolve({"game": GAME, "settings": settings, "dealer": {"hand": dealer}, "seats": seats, **more})


def nets(settlement, wager):
    return [seat["wagers"].get(wager, {}).get("net") for seat in settlement["seats"]]


def own(*lines, **terms):
    return {"side_bets": {"own": {"limits": [100, 500], "lines": list(lines), **terms}}}


@pytest.mark.parametrize(
    ("pays", "outcome", "net"),
    [
        ({"pays": 5}, "win", 505),
        ({"pays": "1,000 TO 1"}, "win", 101_000),
        ({"pays": "3 to 2"}, "win", 151),
        ({"pays": "3:2"}, "win", 151),
        ({"pays": "2.5 to 1"}, "win", 252),
        ({"pays": "4 for 1"}, "win", 303),
        ({"pays": "1 for 1"}, "push", 0),
        ({"pays": "push"}, "push", 0),
        ({"pays": 0}, "push", 0),
        ({"pays": "lose"}, "lose", -101),
        ({"pays_sum": 5000}, "win", 5000),
    ],
)
def test_each_kind_of_payout_on_a_stake_of_101(pays, outcome, net):
    (seat,) = settled(own({"seat": "full house", **pays}), {1: FULL_HOUSE}, {"own": 101})["seats"]
    assert seat["wagers"]["own"] == {"stake": 101, "outcome": outcome, "net": net}


def test_the_first_line_that_fits_pays_and_names_itself_as_typed():
    lines = {"seat": "flush", "pays": 9}, {"name": "{x} <b>", "seat": "trips", "pays": 2}, {"pays": 7}
    (seat,) = settled(own(*lines, title="Our Bet"), {1: FULL_HOUSE}, {"own": 100})["seats"]
    assert seat["why"].endswith("; Our Bet: {x} <b> pays 2 to 1")


@pytest.mark.parametrize(
    ("seat", "dealer", "net"),
    [
        ("AH QD 9D 8C 6H 4S 2S", "AS KH 9C 7D 5C 3H 2D", 4000),
        ("AH QD 9D 8C 6H 4S 2S", "JK KH 9C 7D QC 3H 2D", 4000),
        (FULL_HOUSE, "JK KH 9C 7D QC 3H 2C", 1500),
        (FULL_HOUSE, "AS KH 9C 7D 5C 3H 2C", 500),
        ("AH QD 9H 8C 6H 4S 2S", DEALER, -100),
    ],
)
def test_ace_high_looks_at_both_hands(seat, dealer, net):
    settlement = settled({"side_bets": {"ace_high": True}}, {1: seat}, {"ace_high": 100}, dealer)
    assert nets(settlement, "ace_high") == [net]


def test_a_line_can_look_at_the_set_hand_and_the_dice():
    line = {"dealer_low": "seven-high", "dealer_high": "pair of nines", "dice": "triple", "pays": 9}
    settings = own(line) | {"start": "dice"}
    rolls = [settled(settings, {1: FULL_HOUSE}, {"own": 100}, dice=dice) for dice in ([2, 2, 2], [2, 2, 3])]
    assert [nets(each, "own") for each in rolls] == [[900], [-100]]
    with pytest.raises(Refusal, match="Seat 1: 'own' cannot be settled without the dice"):
        settled(settings, {1: FULL_HOUSE}, {"own": 100})


def test_a_progressive_stake_is_never_returned_and_only_shares_leave_the_meter():
    hands = {1: FOUR_KINGS, 2: FULL_HOUSE, 3: FIVE_ACES}
    settlement = settled(PROGRESSIVE, hands, {"progressive": 100}, meters={"progressive": 2_500_009})
    assert nets(settlement, "progressive") == [7400, 300, 249_900]
    assert settlement["seats"][2]["wagers"]["progressive"]["share"] == 250_000
    assert settlement["meters"] == {"progressive": 2_250_009}


@pytest.mark.parametrize(
    ("hands", "paid", "left"),
    [
        ({1: SEVEN_IN_A_ROW, 2: FIVE_ACES}, [2_249_900, 249_900], 1_000_000),
        ({2: SEVEN_IN_A_ROW, 1: FIVE_ACES}, [2_499_900, 99_900], 900_000),
    ],
)
def test_winners_take_from_the_dealers_right_and_an_emptied_meter_restarts(hands, paid, left):
    settlement = settled(PROGRESSIVE, hands, {"progressive": 100}, meters={"progressive": 2_500_000})
    assert (nets(settlement, "progressive"), settlement["meters"]) == (paid, {"progressive": left})


def test_a_meter_is_needed_only_for_a_share_and_is_never_guessed():
    assert "meters" not in settled(PROGRESSIVE, {1: FOUR_KINGS}, {"progressive": 100})
    with pytest.raises(Refusal, match="'meters' must give 'progressive'"):
        settled(PROGRESSIVE, {1: FIVE_ACES}, {"progressive": 100})
    with pytest.raises(Refusal, match="progresive' is not a known key; the nearest is 'progressive'"):
        settled(PROGRESSIVE, {1: FIVE_ACES}, {"progressive": 100}, meters={"progresive": 5})


def test_the_table_cap_cuts_wins_at_odds_in_proportion_and_leaves_envy_and_progressives():
    settings = PROGRESSIVE | {"table_max_payout": 10_000, "envy": True}
    settlement = settled(settings, {1: FOUR_KINGS, 2: FULL_HOUSE}, {"bonus": 500, "progressive": 100})
    assert [seat["wagers"]["bonus"] for seat in settlement["seats"]] == [
        {"stake": 500, "outcome": "win", "net": 8333, "uncapped": 12_500},
        {"stake": 500, "outcome": "win", "net": 1666, "uncapped": 2500},
    ]
    assert (nets(settlement, "envy"), nets(settlement, "progressive")) == ([None, 500], [7400, 300])


def test_a_seats_own_cap_comes_before_the_tables():
    settings = {"side_bets": {"bonus": {"max_payout": 7500}}, "table_max_payout": 5000}
    settlement = settled(settings, {1: FOUR_KINGS, 2: FULL_HOUSE}, {"bonus": 500})
    assert nets(settlement, "bonus") == [3750, 1250]
    assert settlement["seats"][0]["wagers"]["bonus"]["uncapped"] == 12_500


def test_envy_from_two_side_bets_adds_up():
    settings = own({"seat": "quads", "pays": 9, "envy": 70}) | {"envy": True}
    settlement = settled(settings, {1: FOUR_KINGS, 2: FULL_HOUSE}, {"bonus": 500, "own": 100})
    assert nets(settlement, "envy") == [None, 570]


def test_a_dead_seat_gets_every_side_stake_back():
    seats = [{"seat": 1, "bets": {"main": 100, "bonus": 200, "progressive": 100}, "dead": True}]
    (seat,) = resolve({"game": GAME, "settings": PROGRESSIVE, "seats": seats})["seats"]
    assert [wager["outcome"] for wager in seat["wagers"].values()] == ["push"] * 3


def test_a_withdrawn_side_bet_takes_no_stake_has_no_limits_and_stays_withdrawn_when_pinned():
    settings = {"side_bets": {"bonus": False, "Queen High": {"limits": [200, 300]}}}
    profile = load_profile(GAME, "default", settings)
    for each in (profile, pinned_profile(GAME, "ours", profile.flattened)):
        assert list(each.side_bets) == ["queen_high"]
        assert each.settings.limits == {"main": (100, 10_000), "queen_high": (200, 300)}
    with pytest.raises(Refusal, match="Seat 1: this profile does not offer 'bonus'"):
        settled(settings, {1: FULL_HOUSE}, {"bonus": 100})


FLUSH = {"seat": "flush", "pays": 4}
METER = {"name": "ours"}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (own(FLUSH, {"seat": "ful house", "pays": 1}), "'side_bets.own.lines[2].seat': 'ful house' is not a"),
        (own({"seat": "ful house", "pays": 1}), "the nearest is 'full house'"),
        (own({"seat": "pair of 1s", "pays": 1}), "'1s' is not a rank"),
        (own({"seat": "all red or better", "pays": 1}), "is not a poker hand"),
        (own({"seat": "natural natural flush", "pays": 1}), "is not a known phrase"),
        (own({"community": "pair", "pays": 1}), "may look only at seat, dealer, dealer_low, dealer_high"),
        (own({"dealer_low": "all red", "pays": 1}), "does not choose between suits"),
        (own({"seat": "flush"}), "needs either 'pays' or 'pays_sum'"),
        (own({"seat": "flush", "pays": "lots"}), "'lots' is not a payout"),
        (own({"seat": "flush", "pays": "1,5 to 1"}), "is not a payout"),
        (own({"seat": "flush", "pays": -1}), "is not a payout"),
        (own({"seat": "flush", "pays": 50_001}), "to 50,000 to 1"),
        (own({"seat": "flush", "pays": "all the meter"}), "has no 'meter'"),
        (own(FLUSH, meter=METER), "never returned"),
        (own({"seat": "flush", "pays": "4 for 1"}, meter=METER), "no line pays a share"),
        (own({"dealer": "flush", "pays": 1, "envy": 5}), "another seat's hand"),
        (own({"seat": "holds 7s", "pays": 1}), "could be a rank or a spade"),
        (own(), "needs 'lines'"),
        (own(*[FLUSH] * 41), "40"),
        ({"side_bets": {"own": {"lines": [FLUSH]}}}, "needs 'limits'"),
        ({"side_bets": {"insurence": True}}, "the nearest is 'insurance'"),
        ({"side_bets": {"main": {}}}, "already has a wager named 'main'"),
        ({"side_bets": {"9lives": {}}}, "starts with a letter"),
        ({"side_bets": {"insurance": 5}}, "true, false or a table"),
        ({"side_bets": ["insurance"]}, "a table of up to 20 side bets"),
        (
            {"side_bets": dict.fromkeys(["insurance", "queen_high", "ace_high", "progressive"], True)},
            "at most 4",
        ),
        ({"mains_push_when": [{"seat": "flush"}]}, "may look only at dealer"),
        ({"mains_push_when": [{"name": "always"}]}, "needs a condition"),
    ],
)
def test_a_bad_side_bet_is_refused_with_its_place_and_cause(settings, cause):
    with pytest.raises(Refusal, match=re.escape(cause)):
        load_profile(GAME, "default", settings)


def test_a_meter_left_at_its_defaults_keeps_its_digest_when_pinned():
    profile = load_profile(GAME, "default", own({"seat": "five aces", "pays": "all the meter"}, meter=METER))
    again = pinned_profile(GAME, "ours", profile.flattened)
    assert load_profile(GAME, "default", again.flattened).digest == profile.digest
