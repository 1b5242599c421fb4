import json
from decimal import Decimal

import pytest

from table_assist import resolve
from table_assist.audit.archive.backup import backup, restore
from table_assist.audit.integrity.verify import verify
from table_assist.games.profiles.profile import load_profile
from table_assist.pit.meters.events import MeterEvent, MeterFed, ShareTaken
from table_assist.pit.meters.view import floor_meters, table_meters
from table_assist.pit.tables.result_only_rounds import AllowResults, RecordResult
from table_assist.rounds import commands
from table_assist.rounds.events import RoundSettled
from tests.support.audit.forgery import NOW
from tests.support.casino import DEALERS, Dealer, pai_gow_deck, staffed_floor
from tests.support.cli import run
from tests.support.pit.meters import BETS, FIVE_ACES, JACKPOT, METER, NOTHING, SEED, MeterTable, progressive
from tests.support.rounds import undo

NO_FLUSH = "7H 8H 6H 5H JS JD 2H"
ONE_STAKE = {1: {"main": 1000, METER: 100}}


def test_a_meter_starts_at_its_seed_and_gains_when_betting_closes(one, two):
    one.bet(BETS)
    assert one.level == SEED
    one.tap(commands.CloseBets)
    assert floor_meters(one.floor.pit) == table_meters(one.floor.pit, "T2") == {METER: SEED + 40}


def test_fractions_of_a_cent_are_carried_even_past_a_jackpot(floor):
    table = MeterTable(floor, profile=progressive(gains_percent=33.3333))
    for _ in range(2):
        table.round_of({}, ONE_STAKE)
    assert table.level == SEED + Decimal("66.6666")
    assert table.round_of({1: JACKPOT}, ONE_STAKE)[1] == SEED + 99 - 100
    assert table.level == SEED + Decimal("0.9999")


def test_a_fixed_payout_takes_nothing_from_the_meter(one):
    one.to_payout({1: "AS AH AD QH QD JC 3C"})
    assert not one.step["held"]
    one.pay()
    assert one.level == SEED + 40


def test_reopening_takes_the_gain_back(one):
    one.close_bets()
    undo(one)
    assert one.level == SEED
    one.close_bets({2: {"main": 1000}})
    assert one.level == SEED + 20


def test_a_corrected_stake_and_its_undo(one):
    one.to_payout({})
    one.tap(commands.CorrectStakes, 1, commands.Stakes({"main": 1000, METER: 500}), approver="supervisor")
    assert one.level == SEED + 120
    undo(one, approver="supervisor")
    assert one.level == SEED + 40


def test_a_dead_seat_feeds_nothing(one):
    one.close_bets()
    one.tap(commands.RuleDead, 2, "Eight cards", approver="supervisor")
    assert one.level == SEED + 20
    one.void()
    assert one.level == SEED


def test_a_share_is_held_for_approval_under_any_threshold(one):
    one.house(payout_approval_over=10 * SEED)
    one.to_payout({1: FIVE_ACES})
    assert (one.share(), one.level) == (100_004, SEED + 40 - 100_004)
    with one.refused("payout_held", "share of the meter"):
        one.pay()
    with one.refused("needs_approval"):
        one.tap(commands.ApprovePayout, one.nets())
    one.finish()
    assert one.level == SEED + 40 - 100_004


def test_the_amount_stays_put_while_other_tables_play(one, two):
    one.to_payout({1: JACKPOT})
    shown = one.nets()
    two.round_of({})
    one.tap(commands.ApprovePayout, shown, approver="supervisor")
    two.round_of({})
    assert one.pay() == shown
    assert one.events(RoundSettled)[-1].round["meters"] == {METER: SEED + 40}
    assert one.level == SEED + 80


def test_winners_at_one_table_are_taken_from_the_dealers_right(one):
    one.to_payout({1: JACKPOT, 2: FIVE_ACES})
    assert (one.share(2), one.share(1), one.level) == (100_004, 900_036, SEED)


def test_two_tables_are_taken_in_ledger_order_whoever_is_approved_first(one, two):
    one.adjust(1_500_000)
    one.close_bets()
    two.to_payout({1: JACKPOT})
    one.show({1: JACKPOT})
    assert (two.share(), one.share()) == (2_500_080, SEED)
    one.finish()
    two.finish()
    assert one.level == SEED


def test_a_misread_jackpot_goes_back_and_to_the_next_winner(one, two):
    one.adjust(1_500_000)
    one.to_payout({1: JACKPOT})
    two.to_payout({1: FIVE_ACES})
    shown = two.nets()
    assert two.share() == 100_004
    one.misread(1, NO_FLUSH)
    assert (one.share(), two.share(), one.level) == (None, 250_008, 2_250_072)
    with two.refused("stale"):
        two.tap(commands.ApprovePayout, shown, approver="supervisor")
    two.finish()
    one.finish()


@pytest.mark.parametrize("paid", [False, True])
def test_an_approved_share_stands_and_an_alert_names_it(one, two, paid):
    one.adjust(1_500_000)
    one.to_payout({1: JACKPOT})
    two.to_payout({1: FIVE_ACES})
    two.finish() if paid else two.approve()
    one.void()
    assert one.level == 2_500_040 - 100_004
    assert "25,000.40 went back" in one.said()[-1]
    assert "T2-1 won a share" in one.said()[-1]


def test_a_correction_that_changes_no_share_keeps_the_amount(one, two):
    one.to_payout({1: JACKPOT})
    two.round_of({})
    one.misread(2, "QS QC TD 8C 6D 4C JD")
    assert one.share() == SEED + 40
    assert len(one.events(ShareTaken)) == 1


def test_a_correction_to_another_share_needs_approval_again(one):
    one.to_payout({1: FIVE_ACES})
    one.approve()
    one.misread(1, JACKPOT)
    assert (one.share(), one.step["held"], one.level) == (SEED + 40, True, SEED)
    one.finish()


def test_a_stake_added_at_the_payout_can_win(one):
    one.to_payout({1: JACKPOT}, {1: {"main": 1000}})
    one.tap(commands.CorrectStakes, 1, commands.Stakes(BETS[1]), approver="supervisor")
    assert (one.share(), one.step["held"]) == (SEED + 20, True)
    one.finish()


def test_a_void_does_not_put_back_a_share_that_the_seat_keeps(one):
    one.adjust(1_500_000)
    one.to_payout({1: JACKPOT})
    one.approve()
    one.void(paid={1: one.nets()[1]})
    assert one.level == SEED - 20


def test_a_result_only_round_feeds_the_meter_and_takes_no_share(one):
    one.do(AllowResults(True, "The shoe is down"), "supervisor")
    one.bet(BETS)
    one.tap(RecordResult, {1: 900, 2: -1100})
    assert (one.level, one.said()) == (SEED + 40, [])
    one.bet(BETS)
    one.tap(RecordResult, {1: 100_000, 2: -1100}, approver="supervisor")
    assert one.level == SEED + 80
    assert "none of it came out of the meter" in one.said()[0]


def test_a_restart_keeps_the_share_and_its_approval(tmp_path, clock):
    with staffed_floor(tmp_path, clock=clock) as floor:
        one, two = MeterTable(floor, "T1"), MeterTable(floor, "T2")
        one.to_payout({1: JACKPOT})
        one.approve()
        two.close_bets()
        before, nets = floor.pit, one.nets()
    with staffed_floor(tmp_path, clock=clock) as floor:
        one.floor = two.floor = floor
        assert floor.pit == before
        assert one.pay() == nets
        two.void()
        assert one.level == SEED
    assert verify(tmp_path).ok


def test_a_share_lost_with_its_round_in_a_restore_is_not_won_again(one, tmp_path, clock):
    one.adjust(1_500_000)
    one.to_payout({1: JACKPOT})
    backup(one.floor.folder, tmp_path / "backup", NOW)
    assert restore(tmp_path / "backup", tmp_path / "restored", NOW).ok
    with staffed_floor(tmp_path / "restored", clock=clock) as floor:
        table = MeterTable(floor)
        assert any("had taken 25,000.40" in str(alert.say) for alert in floor.pit.alerts.values())
        table.round_of({})
        assert (table.level, floor.pit.meters[METER].held_by) == (SEED + 40, ())
    assert verify(tmp_path / "restored").ok


def test_recorded_rounds_resolve_to_the_same_settlements(one, two):
    one.close_bets()
    two.round_of({1: FIVE_ACES})
    one.show({})
    one.pay()
    lines = [
        json.loads(line) for line in run("rounds", "--data", one.floor.folder, "--json").stdout.splitlines()
    ]
    assert [line["round"]["meters"] for line in lines] == [{METER: SEED + 80}, {METER: 900_072}]
    assert [resolve(line["round"]) for line in lines] == [line["settlement"] for line in lines]


def test_tables_of_different_games_share_a_meter(floor, one):
    lines = [{"seat": "three of a kind", "pays": "all the meter"}]
    bet = {"limits": [100, 100], "meter": {"name": METER}, "lines": lines}
    stud = MeterTable(floor, "S1", load_profile("big-raise-stud", "default", {"side_bets": {"jackpot": bet}}))
    stud.close_bets({1: {"ante": 1000, "jackpot": 100}})
    one.to_payout({1: JACKPOT})
    assert one.share() == SEED + 60


def test_no_entry_of_the_meter_depends_on_a_card_that_is_face_down(one):
    one.close_bets()
    before = one.floor.pit.meters, one.events(MeterEvent), one.said()
    one.draw(pai_gow_deck({1: JACKPOT, 2: NOTHING, 7: DEALERS})[:49])
    assert (one.floor.pit.meters, one.events(MeterEvent), one.said()) == before


def test_an_ordinary_round_adds_one_entry_and_a_table_with_no_meter_none(floor, one):
    one.round_of({})
    Dealer(floor, "T9").play()
    assert [type(event) for event in one.events(MeterEvent)][1:] == [MeterFed]
    assert "meters" not in one.events(RoundSettled)[-1].round


@pytest.mark.parametrize("paid", [False, True])
def test_a_corrected_stake_does_not_put_the_first_winner_behind_a_later_one(one, two, paid):
    one.adjust(1_500_000)
    one.to_payout({1: JACKPOT})
    two.to_payout({1: FIVE_ACES})
    two.finish() if paid else two.approve()
    one.tap(commands.CorrectStakes, 2, commands.Stakes({"main": 1000, METER: 500}), approver="supervisor")
    assert (one.share(), one.level) == (2_500_040, SEED + 40 - 100_004 + 80)
    one.finish()


def test_a_void_does_not_put_back_a_share_when_only_the_main_win_comes_back(one):
    one.adjust(1_500_000)
    one.to_payout({1: FIVE_ACES})
    one.approve()
    assert one.nets()[1] > 250_004
    one.void(paid={1: 250_004 - 100})
    assert one.level == 2_500_020 - 250_004


def test_a_void_warns_of_a_seat_that_keeps_part_of_its_share(one):
    one.to_payout({1: FIVE_ACES})
    one.approve()
    one.void(paid={1: 50_000})
    assert one.level == SEED
    assert "500.00, and none of it came out of the meter" in one.said()[-1]


def test_a_share_that_is_paid_as_a_mispay_raises_an_alert(one):
    one.to_payout({})
    one.tap(commands.ConfirmPaid, one.nets() | {1: SEED}, approver="supervisor")
    assert "none of it came out of the meter" in one.said()[-1]


def test_a_restore_that_loses_entries_says_that_the_meter_may_have_been_won(one, tmp_path, clock):
    one.adjust(1_500_000)
    backup(one.floor.folder, tmp_path / "backup", NOW)
    one.round_of({1: JACKPOT})
    assert restore(tmp_path / "backup", tmp_path / "restored", NOW, accept_loss=True).ok
    with staffed_floor(tmp_path / "restored", clock=clock) as floor:
        assert any("is back at 25,000.00" in str(alert.say) for alert in floor.pit.alerts.values())
