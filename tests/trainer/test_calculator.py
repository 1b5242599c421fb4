import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from table_assist.core.messages import money
from table_assist.games import GAMES
from table_assist.games.profiles.profile import built_in_profiles, load_profile
from table_assist.trainer.calculator import Decision, Form, HandForm, SeatForm, calculate
from table_assist.trainer.dealing import PracticeDeal, play
from table_assist.trainer.play_through import settlement
from tests.support.casino import DEALERS, SEAT_1, plain

POKER, TILES = load_profile("pai-gow-poker", "casino"), load_profile("pai-gow-tiles")
STUD, RUSSIAN = load_profile("big-raise-stud"), load_profile("russian-poker")
WEAK = "TS 8H 7D 5C 4H 3C 2D"


def seat(marks=None, dead=False, decisions="", **bets):
    """`decisions` reads "draw=sixth insurance=insure=25"."""
    decided = {key: Decision(*rest) for key, *rest in (each.split("=") for each in decisions.split())}
    return SeatForm(bets, marks or {}, decided, dead)


def entered(profile, seats, hands=None):
    """A hand's low half follows a slash."""
    forms = tuple(HandForm(str(place), *text.split("/")) for place, text in (hands or {}).items())
    return plain(calculate(profile, Form(seats, forms)))


def nets(shown):
    return {each["seat"]: each["net"] for each in shown["settlement"]["payouts"]}


@pytest.mark.parametrize(
    ("seats", "hands", "due"),
    [
        ({1: seat(main="100", bonus="5")}, {1: SEAT_1, "dealer": DEALERS}, {1: 9000}),
        ({1: seat(main="$1,000")}, {1: f"{SEAT_1}/AS AD", "dealer": DEALERS}, {1: -100000}),
        ({1: seat(main="100", dead=True)}, {"dealer": DEALERS}, {1: 0}),
        (
            {1: seat(bank="500", house_wager="100"), 2: seat(main="50")},
            {1: SEAT_1, 2: WEAK, "dealer": DEALERS},
            {1: 14250, 2: -5000},
        ),
        (
            {1: seat({"banking": 1}, bank="500"), 2: seat(main="50")},
            {1: SEAT_1, 2: WEAK},
            {1: 2375, 2: -5000},
        ),
        (
            {1: seat({"banking": 2}, bank="500"), 2: seat(main="50")},
            {1: SEAT_1, 2: WEAK},
            {1: 4750, 2: -5000},
        ),
    ],
    ids=["win", "foul", "dead", "bank", "co-bank", "no house wager"],
)
def test_pai_gow_poker(seats, hands, due):
    assert nets(entered(POKER, seats, hands)) == due


def test_tiles_with_the_commission_prepaid():
    hands = {7: "6-4 3-2 5-1 4-1", "dealer": "6-6 6-6 1-1 1-1"}
    assert nets(entered(TILES, {7: seat({"prepaid_commission": 1}, main="100")}, hands)) == {7: -10500}


def test_big_raise_stud_with_a_blind_extra_box():
    seats = {
        1: seat(ante="10", decisions="raise=fold"),
        2: seat({"blind_raise": 4, "extra_box_of": 1}, ante="10"),
    }
    assert nets(entered(STUD, seats, {"community": "AS AD", 2: "AH 7C 2D"})) == {1: -1000, 2: 15000}


def test_russian_poker_with_an_exchange_insurance_and_a_card_bought():
    decisions = "draw=exchange-5 play=bet-and-insure insurance=insure=25 buy=buy"
    hands = {"dealer:up": "QD", "dealer": "9C 7D 4C 2S", "dealer:bought": "9S", "1:drawn": "2H 5H 8H JH KH"}
    shown = entered(RUSSIAN, {1: seat(ante="10", decisions=decisions)}, hands)
    paid = {each["name"]: each["net"] for each in shown["settlement"]["payouts"][0]["wagers"]}
    assert paid == {"ante": 0, "bet": 10000, "insurance": 2500, "draw": -1000, "dealer_card": -1000}


def test_no_decision_is_assumed():
    shown = entered(RUSSIAN, {1: seat(ante="10")}, {"dealer:up": "QD", 1: "2H 5H 8H JH KH"})
    assert (shown["settlement"], shown["asks"][-1]["key"]) == (None, "draw")


@pytest.mark.parametrize(
    ("seats", "problem"),
    [
        ({1: seat(bank="500"), 2: seat(main="50")}, "Seat 1 needs one of these too: house wager, banking."),
        ({1: seat(bank="5", house_wager="10")}, "Seat 1's bank of 5.00 does not cover"),
        ({1: seat(bonus="5")}, "Seat 1 has no main wager."),
        ({1: seat(main="5", dead=True), 2: seat(main="5", dead=True)}, "both dead, which voids the round"),
    ],
)
def test_a_round_that_cannot_be_settled_says_why(seats, problem):
    shown = entered(POKER, seats, {"dealer": DEALERS})
    assert (problem in shown["problem"], shown["settlement"]) == (True, None)


@pytest.mark.parametrize(
    ("number", "entry", "problem"),
    [
        (1, seat(main="12,50"), "Main: '12,50' could be read two ways"),
        (1, seat(main="0"), "Main: the amount must be from 0.01"),
        (1, seat(ante="5"), "'ante' is not on offer."),
        (1, seat({"banking": 9}, main="5"), "'banking' is not on offer."),
        (7, seat(main="5"), "This game has no seat 7."),
    ],
)
def test_a_bad_wager_is_marked_at_its_seat(number, entry, problem):
    assert entered(POKER, {number: entry})["seat_problems"][number].startswith(problem)


@pytest.mark.parametrize(
    ("hand", "problem"),
    [("AS KD 9H 7C 5D 3S 2C", "AS is already in seat 1"), ("KS KD", "must be 7, not 2"), ("XX", "'XX'")],
)
def test_a_bad_hand_is_marked_at_that_hand(hand, problem):
    shown = entered(POKER, {1: seat(main="5")}, {1: SEAT_1, "dealer": hand})
    assert (shown["asks"][0]["problem"], shown["settlement"]) == (None, None)
    assert problem in shown["asks"][1]["problem"]


def test_insurance_out_of_bounds_is_marked_at_the_decision():
    seats = {1: seat(ante="10", decisions="draw=stand play=bet-and-insure insurance=insure=51")}
    shown = entered(RUSSIAN, seats, {"dealer:up": "QD", 1: "2H 5H 8H JH KH"})
    assert shown["asks"][-1]["problem"] == "The amount must be from 10.00 to 50.00."


@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game in GAMES for name in built_in_profiles(game)]
)
@settings(derandomize=True, deadline=None, max_examples=40)
@given(chance=st.randoms(use_true_random=True))
def test_any_round_that_can_be_played_can_be_entered(game, name, chance):
    profile = load_profile(game, name)
    order = tuple(chance.sample(profile.game.pack.pieces, len(profile.game.pack.pieces)))
    if (seen := play(profile, PracticeDeal(order, chance.getrandbits(30), 0, chance.randint(1, 3)))) is None:
        return
    seats = {
        number: SeatForm(
            {wager: money(stake) for wager, stake in bets.items()},
            seen.marks[number],
            {
                key: Decision(c.option, money(c.amount))
                for key in seen.choices
                if (c := seen.choice(key, number))
            },
        )
        for number, bets in seen.bets.items()
    }
    hands = {place: f"{seen.hand(place)}/{' '.join(seen.lows.get(place, ()))}" for place in seen.faces}
    forms = tuple(HandForm(place, *text.split("/")) for place, text in hands.items())
    meters = dict.fromkeys(profile.meters, 1_234_567)
    form = Form(seats, forms, meters={name: money(level) for name, level in meters.items()})
    assert nets(plain(calculate(profile, form))) == {
        each.seat: each.net for each in settlement(profile, seen, meters).seats
    }
