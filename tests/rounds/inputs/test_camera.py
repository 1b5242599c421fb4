"""What a round does with a camera's readings, and where it lets the camera look."""

import json

import pytest

from table_assist.audit.integrity.verify import verify
from table_assist.core import Refusal
from table_assist.games.engine.steps import Choice
from table_assist.ledger.reader import Reader
from table_assist.pit.devices.camera import Calibrate, SetCameraHealth
from table_assist.pit.devices.camera_regions import Region
from table_assist.rounds import commands
from tests.support.camera import COMMISSIONING_FRAMES, HOUSE, STRIPS, WINNER, CameraTable, box, sure, unsure
from tests.support.casino import DEALERS, SEAT_1, SHOE, pai_gow_deck


@pytest.fixture
def tiles(floor):
    return CameraTable(floor)


@pytest.fixture
def cards(floor):
    return CameraTable(floor, game="pai-gow-poker", feed=SHOE)


def dealt(cards, deck=None):
    cards.close_bets()
    cards.draw((deck or pai_gow_deck({1: SEAT_1, 7: DEALERS}))[:49])
    return cards


def entries(floor):
    with Reader.open(floor.folder) as ledger:
        return [json.loads(link.body) for link in ledger.links()]


def ended(floor):
    return [each["data"] for each in entries(floor) if each["type"] == "round_settled"][-1]


def refused(action, *args, **fields):
    with pytest.raises(Refusal) as refusal:
        action(*args, **fields)
    return refusal.value.code


def test_a_round_of_tiles_takes_four_taps_keeps_its_frames_and_verifies(floor, tiles):
    tiles.close_bets(1, 3)
    frames = [tiles.see({"cup": sure("6 4 2")})]
    assert (tiles.round["dice"], tiles.round["first_spot"]) == ([6, 4, 2], "5")
    tiles.tap(commands.Turn)
    hands = {"1": sure(WINNER, "6-6 5-4"), "3": sure("6-6 1-1 6-3 6-2", "6-6 1-1"), "dealer": sure(HOUSE)}
    frames.append(tiles.see(hands))
    assert [tiles.place(seat)["split"]["house_way"] for seat in "13"] == [True, False]
    tiles.confirm()
    assert tiles.pay()[1] == 9500

    played = [each for each in entries(floor) if each["stream"] == "C1-1"]
    assert len({each["command"] for each in played[2:] if each["actor"] == "dealer"}) == 4
    assert [each["data"]["frame"] for each in played if each["actor"] == "device:camera"] == frames
    assert [seat.get("low") for seat in ended(floor)["round"]["seats"]] == [None, "6-6 1-1"]
    assert "exceptions" not in ended(floor)
    verdict = verify(floor.folder)
    assert (verdict.error, verdict.rounds, verdict.frames) == (None, 1, 2 + COMMISSIONING_FRAMES)


def test_the_camera_looks_only_at_the_cup_and_at_what_is_in_play_and_face_up(tiles):
    tiles.bet({seat: {"main": 10000} for seat in (1, 2, 3)})
    assert tiles.look is None
    tiles.tap(commands.CloseBets)
    assert (tiles.look.kind, tiles.look.spots) == ("dice", {"cup": 3})
    tiles.see({"cup": sure("6 4 2")})
    assert tiles.look is None
    tiles.tap(commands.AskHouseWay, "2")
    assert (tiles.look.spots, tiles.look.splits) == ({"2": 4}, False)
    tiles.see({"2": sure(WINNER, "6-6 4-2"), "1": sure(HOUSE)})
    assert (tiles.faces("1"), tiles.faces("2")) == (None, [None] * 4)
    tiles.see({"2": sure(WINNER, "6-6 4-2")})
    assert tiles.place("2")["split"]["house_way"]
    tiles.tap(commands.RuleDead, 3, "A tile is missing.", approver="supervisor")
    tiles.tap(commands.Turn)
    assert (tiles.look.spots, tiles.look.splits) == ({"1": 4, "2": 4, "dealer": 4}, True)


def test_a_hand_is_shown_as_it_lies_while_others_are_still_to_be_read(tiles):
    tiles.showdown().see({"1": sure(WINNER, "6-6 4-2")})
    # The pair in front is the stronger, so it is the high hand.
    assert (tiles.step["enter"], tiles.place("1")["split"]["high"]) == (["dealer"], ["6-6", "4-2"])


def test_a_spot_with_one_card_up_and_the_rest_down_is_not_looked_at(floor):
    table = CameraTable(floor, game="russian-poker").close_bets(wager="ante")
    table.tap(commands.FinishDeal)
    assert table.step["enter"] == ["dealer:up"]
    assert table.look is None


def test_a_reading_made_for_one_round_or_step_never_lands_in_another(tiles, clock):
    first_try = tiles.close_bets().look
    tiles.tap(commands.Undo, tiles.round["undo"]["command"])
    clock.now += 1
    tiles.tap(commands.CloseBets)
    tiles.see({"cup": sure("1 1 1")}, first_try)
    assert tiles.round["dice"] is None

    tiles.see({"cup": sure("6 4 2")})
    tiles.tap(commands.Turn)
    last_round = tiles.look
    tiles.tap(commands.VoidRound, "Misdeal.", approver="supervisor")
    tiles.showdown().see({"1": sure(WINNER)}, last_round)
    assert tiles.faces("1") == [None] * 4


def test_unsure_dice_are_a_suggestion_and_sure_ones_can_be_corrected_until_the_showdown(tiles):
    tiles.close_bets().see({"cup": unsure("6 4 2")})
    assert (tiles.round["dice"], tiles.step["suggested"]) == (None, [6, 4, 2])
    tiles.see({"cup": sure("6 4 2")})
    tiles.tap(commands.AskHouseWay, "1")
    tiles.tap(commands.EnterDice, (6, 4, 3))
    assert tiles.round["first_spot"] == "4"
    assert tiles.alerts == ["The dice entered are not those that the camera saw."]
    tiles.tap(commands.Undo, tiles.round["undo"]["command"])
    tiles.tap(commands.Turn)
    assert refused(tiles.tap, commands.EnterDice, (6, 4, 3)) == "not_now"


def test_nothing_is_paid_on_a_reading_that_the_dealer_has_not_seen_and_confirmed(tiles):
    tiles.showdown().see({"1": sure(WINNER), "dealer": sure(HOUSE)})
    assert refused(tiles.tap, commands.ConfirmPaid, {1: 9500}) == "not_now"
    assert refused(tiles.tap, commands.ConfirmHands) == "stale"
    looked_at = tiles.round["shown"]
    tiles.see({"1": sure(WINNER, "6-6 4-2")})
    assert refused(tiles.tap, commands.ConfirmHands, looked_at) == "stale"
    tiles.confirm()
    assert tiles.step["kind"] == "settle"


def test_a_game_that_sets_no_hands_waits_for_the_dealers_word_too(floor):
    table = CameraTable(floor, game="big-raise-stud").close_bets(wager="ante")
    hands = {"1": "AS AD KC", "community": "AH 2D"}
    confirmed = 0
    while (step := table.step)["kind"] != "settle":
        if step["kind"] == "deal":
            table.tap(commands.FinishDeal)
        elif step["kind"] == "choose":
            table.tap(commands.Decide, {1: Choice(step["options"][1][-1]["name"])})
        elif step["button"]:
            table.tap(commands.Turn)
        elif step["enter"]:
            table.see({spot: sure(hands[spot]) for spot in table.look.spots})
            assert (table.step["kind"], table.step["confirm"]) == ("show", True)
        else:
            confirmed += 1
            table.confirm()
    assert confirmed
    assert table.pay()[1] > 0


def test_an_unsure_reading_fills_the_pad_and_is_no_hand_entry_once_checked(floor, tiles):
    tiles.showdown().see({"1": unsure(WINNER, "6-6 4-2"), "dealer": sure(HOUSE)})
    assert (tiles.step["enter"], tiles.place("1")["suggested"]) == (["1"], WINNER.split())
    tiles.tap(commands.EnterPieces, "1", WINNER)
    split = tiles.place("1")["split"]
    assert (split["high"], split["vouched"]) == (["6-6", "4-2"], False)
    tiles.confirm()
    tiles.pay()
    assert (ended(floor).get("exceptions"), tiles.alerts) == (None, [])


def test_correcting_an_unsure_reading_is_a_hand_entry_and_no_alert(floor, tiles):
    tiles.showdown().see({"1": unsure("4-2 2-1 6-6 5-3"), "dealer": sure(HOUSE)})
    tiles.tap(commands.EnterPieces, "1", WINNER)
    tiles.confirm()
    tiles.pay()
    assert (ended(floor)["exceptions"], tiles.alerts) == (["hand_entry"], [])


@pytest.mark.parametrize(
    "pieces",
    ["4-2 2-1 6-6", "4-2 4-2 6-6 5-4", "4-2 2-1 6-6 4-1", "4-2 2-1 6-6 AS"],
    ids=["one short", "more than a set holds", "face up elsewhere", "not in the set"],
)
def test_a_reading_that_cannot_be_is_never_sure(tiles, pieces):
    tiles.showdown().see({"dealer": sure(HOUSE), "1": sure(pieces)})
    assert (tiles.step["enter"], tiles.alerts) == (["1"], [])


def test_the_dealer_against_a_sure_reading_raises_an_alert_and_the_hands_are_checked_again(floor, tiles):
    tiles.showdown().see({"1": sure(WINNER), "dealer": sure(HOUSE)})
    tiles.confirm()
    tiles.tap(commands.EnterPieces, "1", "4-2 2-1 6-6 5-3")
    assert tiles.alerts == ["What was entered for seat 1 is not what the camera saw."]
    assert (tiles.step["kind"], tiles.round["notices"][0]["kind"]) == ("set", "camera_overruled")
    assert "1" not in tiles.look.spots
    tiles.confirm()
    tiles.pay()
    assert ended(floor)["round"]["seats"][0]["hand"] == "4-2 2-1 6-6 5-3"


def test_an_entry_outranks_a_reading_that_has_the_same_tile_elsewhere(tiles):
    tiles.showdown().see({"dealer": sure(HOUSE)})
    tiles.tap(commands.EnterPieces, "1", "4-2 2-1 6-6 4-1")
    assert (tiles.step["enter"], tiles.place("dealer")["suggested"]) == (["dealer"], HOUSE.split())


def test_correcting_the_dice_shows_no_hidden_card_at_a_seat_that_is_face_up(floor):
    cards = CameraTable(floor, game="pai-gow-poker", feed=SHOE, start="dice").close_bets()
    cards.see({"cup": sure("1 2 4")})
    cards.draw(pai_gow_deck({})[:49])
    cards.tap(commands.AskHouseWay, "1")
    cards.tap(commands.EnterDice, (1, 2, 5))
    assert cards.faces("1") == [None] * 7


def test_the_dealer_against_a_sure_split_raises_an_alert_and_stands(tiles):
    tiles.showdown().see({"1": sure(WINNER, "6-6 4-2"), "dealer": sure(HOUSE)})
    tiles.tap(commands.SetLow, "1", "5-4 2-1")
    assert tiles.alerts == []
    tiles.tap(commands.SetLow, "1", None)
    assert tiles.alerts == ["The camera and the dealer differ on how seat 1 is set."]
    assert tiles.place("1")["split"]["house_way"]


def test_a_tile_that_changes_under_the_camera_is_checked_and_a_passing_doubt_is_not(tiles):
    tiles.showdown().see({"1": sure(WINNER), "dealer": sure(HOUSE)})
    tiles.see({"1": unsure("4-2 2-1 6-6 1-1")})
    assert tiles.step["kind"] == "set"
    tiles.see({"1": sure("4-2 2-1 6-6 1-1")})
    assert (tiles.step["enter"], len(tiles.alerts)) == (["1"], 1)


def test_for_cards_the_camera_gives_the_split(floor, cards):
    dealt(cards).tap(commands.Turn)
    cards.see({"1": sure(SEAT_1, "4S 2H"), "dealer": sure(DEALERS, "9H 7C")})
    cards.confirm()
    assert (cards.pay(), cards.alerts) == ({1: 0}, [])
    assert verify(floor.folder).ok


def test_a_split_seen_after_the_dealer_confirmed_another_stops_the_payout(cards):
    dealt(cards).tap(commands.Turn)
    cards.confirm()
    cards.see({"1": sure(SEAT_1, "4S 2H")})
    assert (cards.step["kind"], len(cards.alerts)) == ("set", 1)
    cards.confirm()
    assert list(cards.look.spots) == ["dealer"]
    assert cards.pay() == {1: 0}


def test_the_camera_against_the_shoe_raises_an_alert_and_the_hand_is_entered_from_the_felt(cards):
    dealt(cards).tap(commands.Turn)
    # The shoe says that the dealer holds this king, so the deal has shifted.
    felt = SEAT_1.replace("2H", "KS")
    cards.see({"1": sure(felt)})
    assert cards.alerts == ["The camera does not agree with the pieces recorded for seat 1."]
    assert (cards.step["enter"], sorted(cards.place("1")["suggested"])) == (["1"], sorted(felt.split()))
    cards.tap(commands.EnterPieces, "1", SEAT_1)
    assert (cards.step["kind"], len(cards.alerts)) == ("set", 1)


def test_the_camera_supplies_a_card_that_the_shoe_missed(floor, cards):
    deck = pai_gow_deck({1: SEAT_1, 7: DEALERS})
    dealt(cards, [None, *deck[1:]]).tap(commands.Turn)
    cards.see({"1": sure(SEAT_1)})
    assert (cards.step["kind"], cards.place("1")["unconfirmed"]) == ("set", True)
    cards.confirm()
    assert cards.pay() == {1: 10000}
    assert "hand_entry" not in ended(floor)["exceptions"]


def test_a_camera_that_keeps_changing_its_mind_is_given_up_on(tiles):
    tiles.close_bets()
    for number in range(60):
        tiles.see({"cup": unsure(f"6 4 {number % 2 + 1}")})
    assert tiles.look is None


def test_a_camera_that_comes_and_goes_raises_one_alert(floor, tiles):
    for health in ("no_picture", "up", "no_picture", "frozen"):
        floor.do(SetCameraHealth(health), table=tiles.id)
    assert tiles.alerts == ["The camera gives no picture. Check its cable, or enter by hand."]
    assert (tiles.view["camera"]["down"], tiles.view["camera"]["watches"]) == (True, [])


@pytest.mark.parametrize(
    ("regions", "words"),
    [
        ({"1": box(0, 0, 0.5, 0.5), "2": box(0.4, 0.4, 1, 1)}, "seat 1 and seat 2 overlap"),
        ({"1": box(0, 0, 1, 1), "cup": box(0.4, 0.4, 0.5, 0.5)}, "seat 1 and the dice cup overlap"),
        ({"1": box(0, 0, 0.01, 0.01)}, "too small"),
        ({"1": Region(((0, 0), (1, 1), (1, 0), (0, 1)))}, "twisted"),
        ({"9": box(0, 0, 1, 1)}, "no spot '9'"),
    ],
)
def test_a_calibration_that_cannot_work_is_refused(floor, tiles, regions, words):
    with pytest.raises(Refusal, match=words):
        floor.do(Calibrate(1, regions), "supervisor", tiles.id)


def test_only_a_supervisor_calibrates_between_rounds_and_the_ledger_says_who(floor, tiles):
    fewer = {"cup": STRIPS["cup"]}
    assert refused(floor.do, Calibrate(1, fewer), "dealer", tiles.id) == "forbidden"
    assert refused(floor.do, Calibrate(0, fewer), "supervisor", tiles.id) == "stale"
    floor.do(Calibrate(1, fewer), "supervisor", tiles.id)
    last = entries(floor)[-1]
    assert (last["type"], last["actor"], list(last["data"]["regions"])) == (
        "camera_calibrated",
        "supervisor",
        ["cup"],
    )
    assert tiles.showdown().look is None
    assert refused(floor.do, Calibrate(2, STRIPS), "supervisor", tiles.id) == "not_now"
