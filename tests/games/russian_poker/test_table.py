"""A round of `european` at a live table, from a shoe and by hand."""

import pytest

from table_assist.core import Refusal
from table_assist.games.engine.steps import Choice
from table_assist.games.profiles.profile import load_profile
from table_assist.rounds import commands
from tests.support.browser.console import one_at_a_time
from tests.support.casino import SHOE, Dealer
from tests.support.rounds import ending, undo

HANDS = {"1": "7H 7D 7C 2S 3S", "2": "KS QS JS TS 9D", "3": "2H 4H 6H 8H JH", "dealer": "QH 3D 9C JD 2C"}


@pytest.mark.parametrize("feed", [SHOE, None])
def test_a_claim_an_exchange_of_one_a_blind_box_and_a_redraw(floor, feed):
    profile = load_profile("russian-poker", "european", {"redraw_same_rank": True})
    dealer = Dealer(floor, profile=profile, feed=feed)

    def deal(cards):
        return dealer.draw(cards) if feed else dealer.tap(commands.FinishDeal)

    def turn(places, *, dealt_face_up=False):
        if feed or not dealt_face_up:
            dealer.tap(commands.Turn)
        for place, cards in ({} if feed else places).items():
            dealer.tap(commands.EnterPieces, place, cards)

    def face_up():
        return {each["place"] for each in dealer.round["places"] if each["faces"]}

    bets = {"ante": 1000, "bonus": 100}
    stakes = {seat: commands.Stakes(bets, {"blind": int(seat == 3)}) for seat in (1, 2, 3)}
    dealer.tap(commands.PlaceBets, stakes)
    dealer.tap(commands.CloseBets)
    deal(one_at_a_time(*HANDS.values()))
    turn({"dealer:up": "2C"}, dealt_face_up=True)

    # Seat 1 is served before seat 2 claims.
    dealer.tap(commands.Decide, {1: Choice("exchange-1")})
    if feed:
        dealer.draw("7S")
    dealer.tap(commands.Decide, {2: Choice("claim")})
    assert face_up() == {"dealer:up"}
    turn({"2": HANDS["2"]})
    dealer.tap(commands.Decide, {2: Choice("exchange-1")})
    dealer.tap(commands.Decide, {2: Choice("9D")})
    deal("AS")
    assert face_up() == {"dealer:up", "2"}

    dealer.tap(commands.Decide, {}, rest=True)
    turn({"dealer": "QH 3D 9C JD"})
    dealer.tap(commands.Decide, {1: Choice("buy"), 2: Choice("buy")})
    deal("5C QD")
    turn({"dealer:bought": "QD"}, dealt_face_up=True)
    assert dealer.step["say"].startswith("QD has the same rank")
    deal("9H")
    turn({"dealer:bought:2": "9H"}, dealt_face_up=True)
    turn({"2:drawn": "AS", "1:drawn": "7S"})
    dealer.tap(commands.EnterPieces, "1", "7H 7D 7C 2S")
    assert "3" not in face_up()
    turn({"3": HANDS["3"]})

    assert dealer.round["notices"] == []
    assert list(dealer.pay().items()) == [(3, 1000 + 5000), (2, 200_000 + 4000 - 2000), (1, 40_000 - 2100)]
    assert ending(floor).exceptions == ()


def at_the_draw(floor):
    dealer = Dealer(floor, profile=load_profile("russian-poker", "european"))
    dealer.bet({seat: {"ante": 1000, "bonus": 100} for seat in (1, 2, 3)})
    dealer.tap(commands.CloseBets)
    dealer.draw(one_at_a_time(*HANDS.values()))
    dealer.tap(commands.Turn)
    return dealer


def to_the_payout(dealer):
    while dealer.step["kind"] != "settle":
        if dealer.step["kind"] == "choose":
            dealer.tap(commands.Decide, {}, rest=True)
        else:
            dealer.tap(commands.Turn)
    return dealer.nets()


def test_a_missed_claim_is_corrected_at_the_payout_with_a_supervisor(floor):
    dealer = at_the_draw(floor)
    assert to_the_payout(dealer) == {3: 900, 2: 900, 1: 900}
    with pytest.raises(Refusal, match="a supervisor must approve"):
        dealer.tap(commands.CorrectDecision, "draw", 2, Choice("claim"))
    dealer.tap(commands.CorrectDecision, "draw", 2, Choice("claim"), approver="supervisor")
    assert to_the_payout(dealer) == {3: 900, 2: 5000, 1: 900}


def test_a_claim_tapped_for_the_wrong_box_is_undone_with_no_card_shown(floor):
    dealer = at_the_draw(floor)
    dealer.tap(commands.Decide, {1: Choice("claim")}, rest=True)
    undo(dealer)
    dealer.tap(commands.Decide, {2: Choice("claim")}, rest=True)
    dealer.tap(commands.Turn)
    assert (dealer.faces("1"), dealer.faces("2")) == (None, HANDS["2"].split())


def test_a_bonus_taken_off_after_its_claim_leaves_a_round_that_settles(floor):
    dealer = at_the_draw(floor)
    dealer.tap(commands.Decide, {2: Choice("claim")}, rest=True)
    assert to_the_payout(dealer)[2] == 5000
    dealer.tap(commands.CorrectStakes, 2, commands.Stakes({"ante": 1000}), approver="supervisor")
    assert list(dealer.step["options"]) == [2]
    dealer.tap(commands.Decide, {2: Choice("stand")}, approver="supervisor")
    assert to_the_payout(dealer) == {3: 900, 2: 1000, 1: 900}
