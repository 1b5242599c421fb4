from random import Random

import pytest
from msgspec.structs import replace

from table_assist.core.messages import as_typed, worded
from table_assist.games import GAMES
from table_assist.games.profiles.profile import load_profile
from table_assist.trainer import examples, house_way_drill, questions
from table_assist.trainer.calculator import Decision, Form, HandForm, SeatForm, calculate
from table_assist.trainer.dealing import PracticeDeal
from table_assist.trainer.payout_drill import line_rule, rules_in
from table_assist.trainer.rare_lines import deals_for_every_line
from tests.support.casino import DEALERS, SEAT_1, plain
from tests.support.own_side_bets import BIG_HANDS, MARKED_UP, own_profile

FACE_UP, CARD_ROOM = (load_profile("pai-gow-poker", name) for name in ("face-up", "card-room"))


def taught(profile):
    """Each rule that the search for rare lines finds, with a deal."""
    deals = deals_for_every_line(profile, Random(0))
    return {str(rule): deal for deal in deals for rule in rules_in(profile, deal)[0]}


def every_line(profile):
    lines = ((bet.kind.label, line) for bet in profile.side_bets.values() for line in bet.lines)
    return {str(line_rule(title, line)) for title, line in lines if line.pays.kind != "lose"}


@pytest.mark.parametrize("game", GAMES)
def test_every_line_of_a_casinos_own_side_bets_is_taught(game, tmp_path):
    profile = own_profile(tmp_path, game)
    found = taught(profile)
    assert every_line(profile) <= found.keys()
    if game == "pai-gow-poker":
        assert {f"{MARKED_UP} is capped", "Envy pays 5.00"} <= found.keys()


@pytest.mark.parametrize(
    ("game", "name", "pushes"),
    [
        ("pai-gow-poker", "face-up", 1),
        ("pai-gow-poker", "queen-high", 1),
        ("pai-gow-poker", "nine-low", 1),
        ("russian-poker", "european", 0),
    ],
)
def test_so_is_every_line_and_push_rule_of_a_variant(game, name, pushes):
    profile = load_profile(game, name)
    found = taught(profile)
    assert every_line(profile) <= found.keys()
    assert sum(rule.startswith("Main wagers push") for rule in found) == pushes


def test_a_question_gives_the_meter_and_the_dice_that_its_answer_needs(tmp_path):
    deal = taught(FACE_UP)["Progressive: five aces pays 10% of the meter"]
    [meter] = worded(questions.question(FACE_UP, "payout", deal, Random(0)))["meters"]
    wagers = questions.mark_payout(FACE_UP, deal, "push", "")["payout"]["wagers"]
    assert next(each.net for each in wagers if each.name == "progressive") == meter["level"] // 10 - 100

    tiles = own_profile(tmp_path, "pai-gow-tiles")
    deal = next(deal for rule, deal in taught(tiles).items() if "triple" in rule)
    assert len(set(questions.question(tiles, "payout", deal, Random(0))["dice"])) == 1


@pytest.mark.parametrize("game", ["pai-gow-poker", "pai-gow-tiles"])
def test_a_card_room_is_taught_and_its_hands_can_be_set(game, monkeypatch):
    monkeypatch.setitem(examples._DEALS, "payout", 600)
    profile = load_profile(game, "card-room")
    names = {str(rule.name) for rule in examples.find_examples(profile, "payout").values()}
    assert {"Collection loses", "Main is covered in part", "Main pushes, as the bank has run out"} <= names
    deal = PracticeDeal(profile.game.pack.pieces)
    low = profile.game.house_way(profile.settings, house_way_drill.hand_in(profile, deal)).low
    assert questions.mark_split(profile, deal, " ".join(low))["right"]


def test_a_wrong_split_is_wrong_even_when_the_dealers_hand_pushes_every_wager():
    ace_high = "AC QD TH 8S 6C 4D 3H".split()
    rest = [card for card in FACE_UP.game.pack.pieces if card not in (*ace_high, *SEAT_1.split())]
    deal = PracticeDeal((*SEAT_1.split(), *rest, *ace_high))
    assert [questions.mark_split(FACE_UP, deal, low)["right"] for low in ("QH JC", "4S 2H")] == [True, False]


def entered(profile, seats, hands, **more):
    forms = tuple(HandForm(str(place), text) for place, text in hands.items())
    return plain(calculate(profile, Form(seats, forms, **more)))


def nets(shown):
    return {each["seat"]: each["net"] for each in shown["settlement"]["payouts"]}


def test_the_calculator_needs_a_meters_level_only_for_a_share():
    seats = {1: SeatForm({"main": "10", "progressive": "1"})}
    assert nets(entered(FACE_UP, seats, {1: SEAT_1, "dealer": DEALERS})) == {1: 900}
    hands = {1: BIG_HANDS[1], "dealer": DEALERS}
    assert entered(FACE_UP, seats, hands)["problem"] == "A share of a meter is won: enter its level."
    assert nets(entered(FACE_UP, seats, hands, meters={"progressive": "25,000"})) == {1: 1000 + 249_900}
    mistyped = entered(FACE_UP, seats, hands, meters={"progressive": "lots"})
    assert (mistyped["settlement"], "lots" in mistyped["asks"][0]["problem"]) == (None, True)


def test_the_calculator_asks_for_the_dice_only_when_a_bet_is_on_them(tmp_path):
    profile, hands = (
        own_profile(tmp_path, "pai-gow-tiles"),
        {1: "6-6 6-6 1-1 1-1", "dealer": "5-4 3-2 4-1 6-3"},
    )
    assert nets(entered(profile, {1: SeatForm({"main": "10"})}, hands)) == {1: 950}
    seats = {1: SeatForm({"main": "10", "dragon": "5"})}
    assert [ask["kind"] for ask in entered(profile, seats, hands)["asks"]] == ["dice"]
    assert nets(entered(profile, seats, hands, dice=(4, 4, 4))) == {1: 90_950}
    assert nets(entered(profile, seats, hands, dice=(1, 2, 4))) == {1: 1200}


def test_the_calculator_settles_a_card_room_from_the_action_seat():
    hands = {3: DEALERS, 5: "TS 8H 7D 5C 4H 3C 2D", 4: SEAT_1, 1: "AH AC QS QD 8C 4D 2S"}
    seats = {seat: SeatForm({"main": main}) for seat, main in {5: "30", 4: "40", 1: "10"}.items()}
    bank = SeatForm({"bank": "50"})
    assert "choose the seat that has the action" in entered(CARD_ROOM, seats | {3: bank}, hands)["problem"]
    shown = entered(CARD_ROOM, seats | {3: replace(bank, marks={"action": 5})}, hands)
    assert (nets(shown), shown["settlement"]["house_net"]) == ({5: -3100, 4: 1900, 1: -100, 3: 900}, 400)


def test_the_calculator_takes_the_five_cards_that_claim_a_bonus_before_a_fold():
    decided = {"draw": Decision("claim"), "claimed-draw": Decision("stand"), "play": Decision("fold")}
    seats = {1: SeatForm({"ante": "10", "bonus": "1"}, decisions=decided)}
    shown = entered(
        load_profile("russian-poker", "european"), seats, {"dealer:up": "QD", 1: "2H 5H 8H JH KH"}
    )
    assert nets(shown) == {1: 5000 - 1000}


@pytest.mark.exhaustive
def test_a_line_of_a_casinos_own_house_way_is_taught_however_rare(monkeypatch):
    monkeypatch.setitem(examples._DEALS, "house-way", 20)
    lines = load_profile("pai-gow-poker", settings={"house_way": "foxwoods"}).flattened["house_way_lines"]
    profile = load_profile("pai-gow-poker", settings={"house_way": "ours", "house_way_lines": lines})
    found = examples.find_examples(profile, "house-way")
    assert {str(rule.name) for rule in found.values()} == {str(as_typed(line["say"])) for line in lines}
