import pytest

from table_assist.core import because
from table_assist.games.engine.steps import PublicState, Wager
from table_assist.games.wagers import bank_rotation
from table_assist.games.wagers.bank_rotation import BANKING, CO_BANK, NO_HOUSE_WAGER
from table_assist.games.wagers.banking import Banker
from table_assist.games.wagers.pai_gow_table import PaiGowTable
from tests.support.games.pai_gow_poker_rounds import settings

MAIN = Wager("main", because("main"), (1, 2, 3, 4, 5, 6))
USUAL = {1: {"main": 1000}, 3: {"main": 3000}, 5: {"main": 5000}}


def after(*rounds):
    carried = {}
    for bets in rounds:
        carried = bank_rotation.settle_step(PublicState(bets, carried=carried)).carry
    return carried


def banking(seat):
    return USUAL | {seat: {"bank": 20000}}


def bet(bets, marks=None, carried=None, profile="casino", dead=()):
    seen = PublicState(bets, marks or {}, frozenset(dead), after(USUAL) if carried is None else carried)
    return bank_rotation.bet_step(settings(profile), seen, 6, (MAIN,))


@pytest.mark.parametrize(
    ("rounds", "offers"),
    [
        ([], ()),
        ([USUAL], (5, 3, 1)),
        ([USUAL, banking(5)], ()),
        ([USUAL, banking(5), USUAL], (3, 1, 5)),
        ([USUAL, banking(3), USUAL, USUAL], (1, 5, 3)),
        ([USUAL, banking(1), USUAL], (5, 3, 1)),
        ([USUAL, {1: {"main": 1000}}], (1,)),
    ],
)
def test_the_bank_goes_to_the_right_and_back_to_the_house_between_turns(rounds, offers):
    assert bank_rotation.bank_offers(settings("casino"), PublicState(carried=after(*rounds)), 6) == offers


def test_the_bank_is_offered_only_to_those_who_may_take_it_and_never_repeats():
    step = bet(USUAL)
    assert str(step.say) == "Place your bets: offer the bank to seat 5, then 3, 1"
    assert [(each.name, each.seats, each.repeats) for each in (*step.wagers[1:], *step.marks)] == [
        (name, (1, 3, 5), False) for name in ("bank", "house_wager", BANKING)
    ]
    assert bet(USUAL, profile="default").wagers == (MAIN,)


@pytest.mark.parametrize(
    ("bets", "mark", "banker", "shown", "house_way"),
    [
        ({}, 0, Banker(3, 9000, 3000), ("1", "3", "dealer"), ("dealer",)),
        ({"house_wager": 500}, 0, Banker(3, 9000, 500), ("1", "3", "dealer"), ("dealer",)),
        ({}, NO_HOUSE_WAGER, Banker(3, 9000, 0), ("1", "3"), ()),
        ({}, CO_BANK, Banker(3, 9000, co_bank=True), ("1", "3"), ("3",)),
    ],
)
def test_the_bankers_terms(bets, mark, banker, shown, house_way):
    seen = PublicState(
        {1: {"main": 1000}, 3: {"bank": 9000, **bets}}, {3: {BANKING: mark}}, carried=after(USUAL)
    )
    assert bet(seen.bets, seen.marks).problem is None
    assert bank_rotation.live_banker(seen) == banker
    table = PaiGowTable(settings("casino"), seen, 6)
    assert (table.showdown_places(), table.house_set_places()) == (shown, house_way)
    assert bank_rotation.settle_step(seen).first == (3,)


@pytest.mark.parametrize(
    ("bets", "marks", "cause"),
    [
        ({2: {"bonus": 500}}, {}, "Seat 2 has no main wager"),
        (banking(3) | {5: {"bank": 20000}}, {}, "both have a bank"),
        (banking(2), {}, "Seat 2 may bank only after"),
        (USUAL | {3: {"bank": 8999}}, {}, "it needs 90.00"),
        (USUAL | {3: {"bank": 20000, "main": 3000}}, {}, "no main wager"),
        (USUAL | {3: {"bank": 20000, "house_wager": 3001}}, {}, "at most seat 3's last wager, 30.00"),
        (USUAL | {3: {"bank": 20000, "house_wager": 100}}, {3: {BANKING: CO_BANK}}, "no house wager"),
        (USUAL | {3: {"bank": 20000, "house_wager": 100}}, {3: {BANKING: NO_HOUSE_WAGER}}, "clear one"),
        (USUAL | {3: {"main": 3000, "house_wager": 100}}, {}, "Seat 3 has put up no bank"),
        (USUAL, {3: {BANKING: CO_BANK}}, "Seat 3 has put up no bank"),
        ({3: {"bank": 20000}}, {3: {BANKING: CO_BANK}}, "Nobody is playing"),
    ],
)
def test_bets_that_cannot_be_played(bets, marks, cause):
    assert cause in str(bet(bets, marks).problem)


def test_a_dead_banker_voids_the_round():
    assert "void the round" in str(bet(banking(3), dead={3}).problem)
