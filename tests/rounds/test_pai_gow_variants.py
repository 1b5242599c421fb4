"""Face-up hands, a shuffler's number, card rooms and side bets on the dealer, at the live table."""

import pytest

from table_assist import Refusal
from table_assist.audit.integrity.verify import verify
from table_assist.games.profiles.profile import load_profile
from table_assist.pit.players.seats import MoveSeat, VacateSeat
from table_assist.pit.tables.result_only_rounds import AllowResults, RecordResult
from table_assist.rounds import commands
from table_assist.rounds.commands import Stakes
from tests.support.camera import CameraTable, sure
from tests.support.casino import DEALERS, SEAT_1, SHOE, Dealer, pai_gow_deck
from tests.support.games.pai_gow_poker_rounds import LOSES
from tests.support.rounds import at_payout, dealt, ending, undo, void

ACE_HIGH, QUEEN_HIGH = "AH KD 9H 7C 5D 3S 2C", "QS JD 9H 7C 5D 3S 2C"
ALSO_WINS = "AC KH KC JH JD 9C 9D"
ROOM_BETS = {1: {"main": 1000}, 3: {"bank": 5000}, 4: {"main": 4000}, 5: {"main": 3000}}
ROOM_DECK = pai_gow_deck({1: ALSO_WINS, 3: DEALERS, 4: SEAT_1, 5: LOSES})


@pytest.fixture
def table(floor):
    return lambda profile, feed=SHOE, **settings: Dealer(
        floor, profile=load_profile("pai-gow-poker", profile, settings or None), feed=feed
    )


def face_up(dealer):
    return [each["place"] for each in dealer.round["places"] if each["faces"]]


def test_face_up_turns_and_sets_the_dealers_hand_before_any_seats(table):
    dealer = dealt(table("face-up"))
    assert (dealer.step["key"], face_up(dealer), dealer.round["house_hands"]) == ("dealer", [], [])
    with pytest.raises(Refusal, match="nothing there to turn"):
        dealer.tap(commands.AskHouseWay, "1")

    dealer.tap(commands.Turn)
    [shown] = dealer.round["house_hands"]
    assert (dealer.step["key"], face_up(dealer), shown["low"]) == ("showdown", ["dealer"], ["9H", "7C"])

    dealer.tap(commands.Turn)
    with pytest.raises(Refusal, match="no hand to set"):
        dealer.tap(commands.SetLow, "dealer", "KS KD")
    dealer.tap(commands.SetLow, "2", "QS 4D")
    dealer.tap(commands.ConfirmHands)
    assert dealer.pay() == {1: 9500, 2: 2000}
    assert dealer.round["house_hands"] == []


def test_face_up_by_hand_says_at_once_that_the_mains_push_and_follows_a_correction(table):
    dealer = table("face-up", feed=None)
    dealer.bet({1: {"main": 1000, "ace_high": 100}})
    for tap in (commands.CloseBets, commands.FinishDeal, commands.Turn):
        dealer.tap(tap)
    assert (dealer.step["enter"], dealer.round["house_hands"]) == (["dealer"], [])
    dealer.tap(commands.EnterPieces, "dealer", DEALERS)
    assert "push" not in dealer.step["say"]
    dealer.tap(commands.EnterPieces, "dealer", ACE_HIGH)
    assert "every main wager pushes" in dealer.step["say"]
    assert dealer.round["house_hands"][0]["low"] == ["KD", "9H"]
    dealer.tap(commands.Turn)
    dealer.tap(commands.EnterPieces, "1", SEAT_1)
    dealer.tap(commands.ConfirmHands)
    assert dealer.pay() == {1: 500}


def test_an_extra_card_hides_what_the_shoe_read_of_the_dealers_hand(table):
    dealer = dealt(table("face-up"), deck=ROOM_DECK)
    dealer.draw(ROOM_DECK[49:50])
    dealer.tap(commands.Turn)
    assert (dealer.faces("dealer"), dealer.round["house_hands"]) == ([None] * 7, [])


def test_a_shufflers_number_starts_the_deal_and_can_be_undone(table):
    dealer = table("queen-high", start="number")
    dealer.bet({1: {"main": 1000}})
    dealer.tap(commands.CloseBets)
    assert dealer.step["spots"] == ["dealer", "6", "5", "4", "3", "2", "1"]
    for tap, given, cause in (
        (commands.EnterDice, (1, 2, 3), "not by dice"),
        (commands.EnterStart, "7", "'7'"),
    ):
        with pytest.raises(Refusal, match=cause):
            dealer.tap(tap, given)
    dealer.tap(commands.EnterStart, "4")
    dealer.draw(pai_gow_deck({1: SEAT_1, 2: DEALERS})[:49])
    assert dealer.round["undo"]["label"] == "Undo the number"
    undo(dealer)
    assert dealer.round["undo"] is None
    dealer.tap(commands.EnterStart, "1")
    dealer.tap(commands.Turn)
    dealer.tap(commands.ConfirmHands)
    assert dealer.pay() == {1: 1000}


def test_by_hand_the_number_takes_the_place_of_the_tap_that_ends_the_deal(table):
    dealer = table("default", feed=None, start="number")
    dealer.bet({1: {"main": 1000}})
    dealer.tap(commands.CloseBets)
    dealer.tap(commands.EnterStart, "dealer")
    assert dealer.step["key"] == "showdown"
    assert "start at the dealer" in dealer.step["hints"][0]


def test_a_table_with_dice_takes_no_number(table):
    dealer = table("default", start="dice")
    dealer.bet({1: {"main": 1000}})
    dealer.tap(commands.CloseBets)
    with pytest.raises(Refusal, match="by dice"):
        dealer.tap(commands.EnterStart, "1")


@pytest.mark.parametrize(("bets", "net"), [({"main": 1000}, 900), ({"main": 1000, "queen_high": 100}, 5900)])
def test_a_side_bet_on_the_dealers_hand_has_it_turned_though_it_does_not_play(table, bets, net):
    dealer = table("card-room", side_bets={"queen_high": True})
    deck = pai_gow_deck({1: SEAT_1, 3: LOSES, 7: QUEEN_HIGH})
    at_payout(dealer, bets={1: bets, 3: {"bank": 5000}}, deck=deck)
    assert ("dealer" in face_up(dealer)) == ("queen_high" in bets)
    assert dealer.pay() == {1: net, 3: -1100}
    assert bool(ending(dealer.floor).settlement.dealer) == ("queen_high" in bets)


@pytest.mark.parametrize("bets", [{"main": 1000}, {"main": 1000, "triple": 100}])
def test_the_dice_are_in_the_rounds_input_only_when_they_decide_a_wager(table, bets):
    triple = {"limits": [100, 100], "lines": [{"dice": "triple", "pays": "30 to 1"}]}
    dealer = table("default", start="dice", side_bets={"triple": triple})
    dealer.bet({1: bets})
    dealer.tap(commands.CloseBets)
    dealer.tap(commands.EnterDice, (5, 5, 5))
    dealer.draw(pai_gow_deck({1: DEALERS, 7: SEAT_1})[:49])
    dealer.tap(commands.Turn)
    dealer.tap(commands.ConfirmHands)
    assert dealer.pay() == {1: 1000 + 3000 * ("triple" in bets)}
    assert ending(dealer.floor).round.get("dice") == ([5, 5, 5] if "triple" in bets else None)


def again(dealer):
    dealer.tap(commands.CloseBets, repeat=True)
    dealer.draw(ROOM_DECK[:49])
    dealer.tap(commands.Turn)
    dealer.tap(commands.ConfirmHands)
    return list(dealer.pay())


def repeated(dealer):
    return {each["seat"]: each["bets"] for each in dealer.step["repeat"]}


def may_bank(dealer):
    return next(each["seats"] for each in dealer.round["wagers"] if each["name"] == "bank")


def test_a_card_room_pays_from_the_action_seat_and_the_tray_gains_the_collection(table):
    dealer = table("card-room")
    dealer.tap(commands.PlaceBets, {3: Stakes(ROOM_BETS[3], {"action": 5})})
    at_payout(dealer, bets={seat: ROOM_BETS[seat] for seat in (1, 4, 5)}, deck=ROOM_DECK)
    assert (dealer.step["house_net"], face_up(dealer)) == (400, ["1", "3", "4", "5"])
    assert "from seat 5" in dealer.step["say"]
    assert list(dealer.pay().items()) == [(5, -3100), (4, 1900), (1, -100), (3, 900)]
    assert dealer.floor.pit.table("T1").tray.win == 400
    assert ending(dealer.floor).round["banker"] == {"seat": 3, "bank": 5000, "action": 5}


def test_a_card_room_deals_no_round_without_a_banker_or_against_nobody(table):
    dealer = table("card-room")
    for bets, cause in (
        ({1: {"main": 1000}}, "a player must bank"),
        ({1: {"bank": 1000}}, "Nobody is playing"),
    ):
        dealer.bet(bets)
        with pytest.raises(Refusal, match=cause):
            dealer.tap(commands.CloseBets)


def test_same_bets_keep_the_bank_for_two_rounds_and_move_the_action_on(table):
    dealer = table("card-room")
    assert list(dealer.play(ROOM_BETS, ROOM_DECK)) == [1, 5, 4, 3]
    assert (repeated(dealer), dealer.step["repeat_problem"]) == (ROOM_BETS, None)
    assert again(dealer) == [5, 4, 1, 3]

    assert (3 in repeated(dealer), 3 in may_bank(dealer)) == (False, False)
    assert "offer it to seat 1, 5, 4" in dealer.step["repeat_problem"]
    with pytest.raises(Refusal, match="not on offer"):
        dealer.bet({3: {"bank": 5000}})
    dealer.bet({1: {"bank": 2000}, 3: {"main": 700}})
    assert again(dealer) == [4, 3, 5, 1]
    assert again(dealer) == [3, 5, 4, 1]
    assert repeated(dealer)[1] == {"main": 1000}
    assert may_bank(dealer) == [2, 3, 4, 5, 6]


def test_a_void_returns_the_collection_and_is_no_turn_with_the_bank(table):
    dealer = table("card-room")
    dealer.play(ROOM_BETS, ROOM_DECK)
    void(dealt(dealer, ROOM_BETS, ROOM_DECK))
    assert dealer.floor.pit.table("T1").tray.win == 400
    again(dealer)
    assert 3 not in may_bank(dealer)


def test_turns_with_the_bank_follow_the_player(table):
    dealer = table("card-room", most_banks_running=1)
    dealer.play(ROOM_BETS | {3: {"main": 100}, 1: {"bank": 100}}, ROOM_DECK)
    dealer.play(ROOM_BETS, ROOM_DECK)
    dealer.floor.do(MoveSeat(3, 6), "dealer", "T1")
    assert may_bank(dealer) == [1, 2, 3, 4, 5]
    dealer.floor.do(VacateSeat(6), "dealer", "T1")
    assert may_bank(dealer) == [1, 2, 3, 4, 5, 6]


def test_a_result_only_round_is_a_turn_with_the_bank(table):
    dealer = table("card-room")
    dealer.floor.do(AllowResults(True, "Shoe down"), "supervisor", "T1")
    for bets in (ROOM_BETS, ROOM_BETS, {1: {"bank": 5000}, 3: {"main": 1000}}):
        dealer.bet(bets)
        dealer.tap(RecordResult, dict.fromkeys(bets, -100))
        assert (3 in may_bank(dealer)) == (dealer.round["number"] != 3)


def test_a_dead_seat_in_a_card_room_pays_nothing_and_the_banker_cannot_be_dead(table):
    dealer = table("card-room", feed=None)
    dealer.bet({3: {"bank": 5000}, 4: {"main": 4000}, 5: {"main": 9000}})
    dealer.tap(commands.CloseBets)
    with pytest.raises(Refusal, match="void the round"):
        dealer.tap(commands.RuleDead, 3, "Six cards", approver="supervisor")
    dealer.tap(commands.RuleDead, 5, "Six cards", approver="supervisor")
    dealer.tap(commands.FinishDeal)
    dealer.tap(commands.Turn)
    dealer.tap(commands.EnterPieces, "3", DEALERS)
    dealer.tap(commands.EnterPieces, "4", SEAT_1)
    dealer.tap(commands.ConfirmHands)
    assert dealer.pay() == {5: 0, 4: 3900, 3: -4100}


@pytest.mark.parametrize(
    ("start", "tap", "given", "action"),
    [
        ("dice", commands.EnterDice, (1, 2, 4), 4),
        ("dice", commands.EnterDice, (1, 1, 2), 5),
        ("number", commands.EnterStart, "3", 1),
        ("number", commands.EnterStart, "dealer", 5),
    ],
)
def test_the_action_is_where_the_dice_or_the_number_start_the_deal(table, start, tap, given, action):
    dealer = table("card-room", start=start)
    dealer.bet(ROOM_BETS)
    dealer.tap(commands.CloseBets)
    dealer.tap(tap, given)
    dealer.draw(ROOM_DECK[:49])
    dealer.tap(commands.Turn)
    dealer.tap(commands.ConfirmHands)
    assert next(iter(dealer.nets())) == action


def test_a_camera_reads_only_the_face_up_hand_which_is_confirmed_before_the_players_see_it(floor):
    dealer = CameraTable(floor, game="pai-gow-poker", dealer_face_up=True, start="number").close_bets()
    assert dealer.look is None
    dealer.tap(commands.EnterStart, "1")
    dealer.tap(commands.Turn)
    assert list(dealer.look.spots) == ["dealer"]
    dealer.see({"dealer": sure(DEALERS, "3S 2C")})
    assert (dealer.step["key"], dealer.round["house_hands"]) == ("dealer", [])
    dealer.confirm()
    assert dealer.place("dealer")["split"]["low"] == dealer.round["house_hands"][0]["low"] == ["9H", "7C"]
    assert list(dealer.look.spots) == ["dealer"]
    dealer.tap(commands.Turn)
    dealer.see({"1": sure(SEAT_1, "4S 2H")})
    dealer.confirm()
    assert dealer.pay() == {1: 0}
    assert verify(floor.folder).ok
