import pytest

from table_assist.games.profiles.profile import load_profile
from table_assist.reports.queries import par_sheets
from table_assist.rounds import commands
from tests.support.browser.console import one_at_a_time
from tests.support.casino import DEALERS, SEAT_1, Dealer, pai_gow_deck
from tests.support.reports.tracked_table import picked, report, rows

# The chance that three cards are trips.
TRIPS = 52 / 22100


def test_each_wager_has_a_row_and_they_add_up_to_the_game(floor, dealer):
    dealer.play()
    dealer.play({1: {"main": 2000}, 2: {"main": 1000, "bonus": 100}})
    by_wager, [game] = rows(floor, "wagers"), rows(floor, "games")
    assert picked(by_wager, "wager_title", "bets", "wagered") == [("Main", 3, 13000), ("Bonus", 2, 600)]
    total = report(floor, "wagers").total
    assert total["win"] == game["rounds_win"]
    for key in ("wagered", "actual", "theoretical", "spread"):
        assert total[key] == game[key]


def test_a_void_is_in_no_row(floor, dealer):
    dealer.bet({1: {"main": 10000}})
    dealer.tap(commands.CloseBets)
    dealer.tap(commands.VoidRound, "misdeal", approver="supervisor")
    assert rows(floor, "wagers") == []


def test_a_card_room_nets_only_the_collection_which_is_its_theoretical_win(floor, monkeypatch):
    monkeypatch.delattr(par_sheets, "worked_out")
    dealer = Dealer(floor, profile=load_profile("pai-gow-poker", "card-room", {"collection": 150}))
    dealer.play({1: {"main": 10000}, 3: {"bank": 5000}}, pai_gow_deck({1: SEAT_1, 3: DEALERS}))
    keys = "wager", "wagered", "win", "actual", "theoretical"
    assert picked(rows(floor, "wagers"), *keys) == [
        ("main", 10000, 0, 0, 0),
        ("collection", 350, 350, 350, 350),
    ]
    assert picked(rows(floor, "tables"), "rounds_win", "actual", "theoretical", "spread") == [
        (350, 350, 350, 0)
    ]


@pytest.mark.parametrize(
    ("terms", "line", "paid_back"),
    [
        ({}, {"pays_sum": 50_000}, lambda stake: TRIPS * (stake + 50_000)),
        ({"max_payout": 50_000}, {"pays": 100}, lambda stake: TRIPS * (stake + min(50_000, 100 * stake))),
        # In the long run a meter pays out its gains and its seeds.
        (
            {"meter": {"name": "m", "seed": 9000}},
            {"pays": "all the meter"},
            lambda stake: stake / 5 + TRIPS * 9000,
        ),
    ],
    ids=["fixed sum", "cap", "meter"],
)
def test_a_payout_that_does_not_grow_with_the_stake_is_rated_at_each_stake(terms, line, paid_back):
    trips = {"limits": [100, 2500], "lines": [{"seat": "three of a kind", **line}], **terms}
    profile = load_profile("big-raise-stud", settings={"side_bets": {"trips": trips}})
    odds = par_sheets.worked_out(profile)["trips"]
    edges = [par_sheets.at_stake(odds, profile.side_bets["trips"], stake).edge for stake in (100, 2500)]
    assert edges == pytest.approx([1 - paid_back(stake) / stake for stake in (100, 2500)], abs=1e-4)
    assert edges[0] == pytest.approx(odds.edge, abs=1e-4)


def test_a_side_bet_is_rated_against_the_house_whoever_banks(floor):
    dealer = Dealer(floor, profile=load_profile("pai-gow-poker", "casino"))
    bets = {1: {"main": 10000, "bonus": 500}, 3: {"main": 10000}}
    dealer.play(bets)
    before = picked(rows(floor, "wagers"), "actual", "theoretical")
    dealer.play(bets | {3: {"bank": 20000, "house_wager": 1000}})
    [main, bonus] = picked(rows(floor, "wagers"), "actual", "theoretical")
    assert main == before[0]
    assert bonus == pytest.approx([2 * each for each in before[1]], abs=1)
    [table] = picked(rows(floor, "tables"), "actual", "theoretical")
    assert table == pytest.approx((main[0] + bonus[0], main[1] + bonus[1]), abs=1)


def test_a_blind_box_is_rated_at_its_own_edge(floor):
    dealer = Dealer(floor, profile=load_profile("russian-poker", "european"))
    dealer.tap(commands.PlaceBets, {1: commands.Stakes({"ante": 10_000}, {"blind": 1})})
    dealer.tap(commands.CloseBets)
    dealer.draw(one_at_a_time("2H 4H 6H 8H JS", "QH QD 9C JD 2C"))
    while dealer.step["kind"] == "show":
        dealer.tap(commands.Turn)
    dealer.pay()
    assert report(floor, "wagers").total["theoretical"] == pytest.approx(3010, abs=100)
