"""Pai Gow Poker's variants on the console."""

from playwright.sync_api import expect

from tests.support.browser.chromium import small_targets
from tests.support.browser.console import paid
from tests.support.casino import DEALERS, SEAT_1, pai_gow_deck
from tests.support.games.pai_gow_poker_rounds import LOSES


def fits(console):
    return console.out_of_sight() + small_targets(console.page) == []


def test_face_up_from_a_shufflers_number_to_the_players_display(casino):
    dealer = casino.table(profile="face-up", start="number")
    dealer.bet({1: {"main": 10000}})
    console = casino.console(dealer)
    display = casino.screens.open(casino.server, f"/tables/{dealer.id}/display", "dealer")
    console.tap("No more bets")
    console.at("start")
    assert fits(console)
    console.tap("3 Seat 5", "Undo the number", "1 Dealer")
    console.at("deal")
    dealer.draw(pai_gow_deck({1: DEALERS, 7: SEAT_1})[:49])
    console.says("Turn your own cards first")
    expect(display.locator("[data-face]")).to_have_count(0)

    console.tap("My cards are face up")
    expect(console.page.locator(".house-way")).to_contain_text("One pair")
    assert (console.faces("dealer")[:2], console.faces(1)) == (["9H", "7C"], [])
    assert fits(console)
    expect(display.locator("[data-face]")).to_have_count(7)

    console.tap("Showdown", "Hands are as shown", "Paid as shown")
    assert paid(dealer) == {1: 10000}


def test_a_card_room_pays_in_order_and_keeps_the_bank_for_one_more_round(casino):
    dealer = casino.table(profile="card-room")
    dealer.bet({4: {"main": 4000}, 5: {"main": 3000}})
    console = casino.console(dealer)
    console.says("a player must bank")
    console.tap(3, "Bank")
    console.tap_chips(25, 25)
    assert fits(console)
    console.tap("No more bets")
    deck = pai_gow_deck({3: DEALERS, 4: SEAT_1, 5: LOSES})[:49]

    console.at("deal")
    dealer.draw(deck)
    console.tap("Showdown", "Hands are as shown")
    for spot, words in ((5, "1st"), (4, "2nd"), (4, "all that was left of the bank"), (3, "Collection")):
        expect(console.spot(spot)).to_contain_text(words)
    assert fits(console)
    console.tap("Paid as shown")
    assert paid(dealer) == {3: 900, 4: 1900, 5: -3100}

    console.tap("Same bets, no more bets")
    console.at("deal")
    dealer.draw(deck)
    console.tap("Showdown", "Hands are as shown", "Paid as shown")
    assert paid(dealer, 2) == {3: -3100, 4: 3900, 5: -1100}
    console.says("offer it to seat 5, 4")
    expect(console.button("Same bets")).to_be_disabled()
    console.tap(5, "Bank")
    console.tap_chips(100)
    console.tap("No more bets")
    console.says("seat 4 has the action")
