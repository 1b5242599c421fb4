"""What a new demo opens on. Its seed is random, so these hold for any cards."""

from collections import Counter
from datetime import datetime

import pytest

from hardware_sim.casino.bankroll import BLACK_CHIP, RED_CHIP
from hardware_sim.demo.history import HOUSE, play_history
from hardware_sim.demo.startup import BOT_TABLES
from table_assist.ledger.entry import milliseconds
from table_assist.service.floor import Floor
from tests.support.simulated import entries_in, report

DOLLAR, QUARTER, MINUTE = 100, 25, 60_000


def played_until(folder, time, tables=BOT_TABLES):
    now = int(datetime.fromisoformat(f"2027-01-15T{time}Z").timestamp()) * 1000
    play_history(folder, tables, now)
    return now


@pytest.fixture(scope="module")
def entries(tmp_path_factory):
    folder = tmp_path_factory.mktemp("history")
    played_until(folder, "23:30")
    return entries_in(folder)


def of(entries, type):
    return [entry["data"] for entry in entries if entry["type"] == type]


@pytest.mark.exhaustive
def test_every_stake_is_whole_chips_within_the_limits(entries):
    plans = {table.id: table for table in BOT_TABLES}
    wagers = set()
    for entry in entries:
        if entry["type"] == "round_settled":
            profile = plans[entry["table"]].profile
            limits, in_dollars = profile.settings.limits, {*profile.side_bets, "collection"}
            for seat in entry["data"]["settlement"]["seats"]:
                for wager, result in seat["wagers"].items():
                    if wager in limits and result["stake"]:
                        assert limits[wager][0] <= result["stake"] <= limits[wager][1]
                    assert result["stake"] % (DOLLAR if wager in in_dollars else RED_CHIP) == 0
                    wagers.add(wager)
    assert wagers >= {"main", "ante", "bonus", "progressive", "bank", "collection"}
    assert not any("outside_limits" in entry["data"].get("exceptions", ()) for entry in entries)


@pytest.mark.exhaustive
def test_no_payout_needs_a_coin_under_a_quarter(entries):
    assert {net % QUARTER for round in of(entries, "round_settled") for net in round["paid"].values()} == {0}


@pytest.mark.exhaustive
def test_players_buy_in_for_hundreds(entries):
    assert {each["amount"] % BLACK_CHIP for each in of(entries, "bought_in")} == {0}
    assert len(of(entries, "bought_in")) > 4 * len(BOT_TABLES)


@pytest.mark.exhaustive
def test_the_only_slip_in_over_a_hundred_rounds_is_one_corrected_mispay(entries):
    types = Counter(entry["type"] for entry in entries)
    slips = ("round_corrected", "buy_in_corrected", "dispute_ruled", "owed_paid", "ruled_dead")
    assert {slip: types[slip] for slip in slips if types[slip]} == {"round_corrected": 1}
    assert types["round_settled"] > 100


@pytest.mark.parametrize("time", ["05:59:59", "06:00:00", "06:00:30", "14:06:00", "00:10:00"])
@pytest.mark.exhaustive
def test_the_demo_opens_on_staffed_tables_that_have_been_dealing(tmp_path, time):
    tables = BOT_TABLES[2:4]
    now = played_until(tmp_path, time, tables)
    entries = entries_in(tmp_path)
    assert max(milliseconds(entry["at"]) for entry in entries) <= now
    ends = [each for each in entries if each["type"] in ("round_settled", "round_voided")]
    with Floor(tmp_path, "demo", clock=lambda: now) as floor:
        for plan in tables:
            table = floor.pit.table(plan.id)
            assert (table.closed, table.dealer, floor.pit.round_at(plan.id)) == (False, plan.dealer.id, None)
            assert (table.tray.of.day, table.tray.of.shift) == HOUSE.day_and_shift(now)
            ages = [now - milliseconds(each["at"]) for each in ends if each["table"] == plan.id]
            assert min(ages) < 10 * MINUTE
            assert sum(age < 60 * MINUTE for age in ages) >= 12
    assert all(row["rounds_win"] <= row["drop_estimated"] for row in report(tmp_path))
