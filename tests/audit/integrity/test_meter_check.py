"""Forged histories, with every hash right and signed with the casino's own key."""

import shutil
from datetime import date
from decimal import Decimal

import pytest

from table_assist.audit.archive.export import export
from table_assist.audit.integrity.checkpoints import make_checkpoint
from table_assist.audit.integrity.verify import verify
from table_assist.pit.disputes.void_paid_round import VoidPaidRound
from table_assist.pit.meters.adjustments import ChangeMeterTerms
from tests.support.audit.forgery import NOW, place_of, rebuild
from tests.support.casino import Clock, staffed_floor
from tests.support.pit.meters import FIVE_ACES, JACKPOT, METER, MeterTable
from tests.support.pit.shift import HOUR
from tests.support.rounds import undo
from tests.support.simulated import entries_in


@pytest.fixture(scope="module")
def history(tmp_path_factory):
    """Two days. Over the checkpoint between them, T1 holds a share and T2 has fed the meter."""
    folder, clock = tmp_path_factory.mktemp("meters"), Clock()
    with staffed_floor(folder, clock=clock) as floor:
        one, two = MeterTable(floor, "T1"), MeterTable(floor, "T2")
        one.round_of({})
        one.to_payout({1: FIVE_ACES})
        two.close_bets()
        make_checkpoint(folder, clock.now)
        clock.now += 24 * HOUR
        one.adjust(500_000)
        one.finish()
        two.void()
        one.amend(VoidPaidRound, 1, "Fouled deck")
        one.round_of({})
        two.close_bets()
        undo(two)
        two.close_bets({1: {"main": 1000, "progressive": 300}})
        two.show({1: JACKPOT})
        two.finish()
        one.close_bets()
        one.void()
        one.amend(VoidPaidRound, 3, "Fouled deck")
    return folder


@pytest.fixture
def folder(history, tmp_path):
    return shutil.copytree(history, tmp_path / "casino")


def last_of(entries, type, **where):
    return len(entries) + 1 - place_of(entries[::-1], type, **where)


def shift_levels(entries, n, by):
    """Keep the arithmetic right from entry `n` on, as a careful forger would."""
    for entry in entries[n - 1 :]:
        if "level" in entry["data"]:
            entry["data"]["level"] = str(Decimal(entry["data"]["level"]) + by)


def remove(entries, n):
    gone = entries.pop(n - 1)
    for entry in entries[n - 1 :]:
        entry["seq"] -= entry["stream"] == gone["stream"]


def a_wrong_gain(entries):
    n = last_of(entries, "meter_fed")
    entries[n - 1]["data"]["gain"] = "40.5"
    shift_levels(entries, n, Decimal("0.5"))
    return n, "a gain of 0.405, where the stakes give 0.40"


def a_wrong_level(entries):
    shift_levels(entries, n := last_of(entries, "meter_fed"), 1)
    return n, "records a level of"


def a_gain_at_another_rate(entries):
    n = last_of(entries, "meter_fed")
    entries[n - 1]["data"] |= {"percent": "10", "gain": "20"}
    shift_levels(entries, n, -20)
    return n, "an amount that its round does not give"


def a_round_settled_against_a_wrong_level(entries):
    data = entries[(n := place_of(entries, "round_settled", stream="T1-3")) - 1]["data"]
    data["round"]["meters"]["progressive"] += 1
    data["settlement"]["meters"]["progressive"] += 1
    return n, "round T1-3 was settled against"


def a_share_of_a_wrong_level(entries):
    data = entries[(n := last_of(entries, "share_taken")) - 1]["data"]
    data["stood"] += 100
    data["shares"]["1"] += 100
    shift_levels(entries, n, -100)
    return n, "round T2-2 was settled against"


def a_share_that_stays_in_the_meter(entries):
    data = entries[(n := last_of(entries, "share_taken")) - 1]["data"]
    remove(entries, n)
    shift_levels(entries, n, data["shares"]["1"] - data["seeds"]["1"])
    return place_of(entries, "round_settled", stream="T2-2"), "one is missing"


def a_missing_entry(entries):
    remove(entries, n := last_of(entries, "meter_fed"))
    return n, "records a level of"


def a_void_that_takes_nothing_back(entries):
    remove(entries, n := last_of(entries, "meter_fed") + 1)
    shift_levels(entries, n, 40)
    return last_of(entries, "round_voided"), "one is missing"


def a_late_void_that_takes_nothing_back(entries):
    remove(entries, last_of(entries, "gain_taken_back"))
    return last_of(entries, "paid_round_voided"), "one is missing"


def a_gain_taken_back_with_no_void(entries):
    del entries[last_of(entries, "paid_round_voided") - 1 :]
    return len(entries), "no void or correction"


def stakes_that_came_and_went_unseen(entries):
    n = last_of(entries, "gain_taken_back", table="T2") - 1
    for entry in entries[n - 1 : n + 1]:
        entry["data"] |= {"stakes": {"1": 100, "2": 600}, "gain": "140"}
    entries[n - 1]["data"]["level"] = str(Decimal(entries[n - 1]["data"]["level"]) + 100)
    return n, "an amount that its round does not give"


def an_unapproved_share(entries):
    remove(entries, place_of(entries, "payout_approved", stream="T2-2"))
    return place_of(entries, "round_settled", stream="T2-2"), "nobody approved"


def a_share_approved_by_its_dealer(entries):
    approval = entries[place_of(entries, "payout_approved", stream="T2-2") - 1]
    approval["approver"] = approval["actor"]
    return place_of(entries, "round_settled", stream="T2-2"), "nobody approved"


def an_adjustment_by_one_person(entries):
    entries[(n := place_of(entries, "meter_adjusted")) - 1]["approver"] = None
    return n, "nobody's approval"


FORGERIES = [
    a_wrong_gain,
    a_wrong_level,
    a_gain_at_another_rate,
    a_round_settled_against_a_wrong_level,
    a_share_of_a_wrong_level,
    a_share_that_stays_in_the_meter,
    a_missing_entry,
    a_void_that_takes_nothing_back,
    a_late_void_that_takes_nothing_back,
    a_gain_taken_back_with_no_void,
    stakes_that_came_and_went_unseen,
    an_unapproved_share,
    a_share_approved_by_its_dealer,
    an_adjustment_by_one_person,
]


def second_day(folder, entries, out):
    """Export it, from a checkpoint that the forger has signed again."""
    n = place_of(entries, "meter_adjusted") - 1
    rebuild(folder, entries[:n])
    start = (folder / "checkpoints.jsonl").read_bytes()
    rebuild(folder, entries)
    (folder / "checkpoints.jsonl").write_bytes(start)
    assert export(folder, out, NOW, date.fromisoformat(entries[n]["day"])).start.n == n
    return out


def test_the_true_history_verifies_whole_and_from_a_checkpoint(folder, tmp_path):
    assert verify(folder).ok
    verdict = verify(second_day(folder, entries_in(folder), tmp_path / "day"))
    assert (verdict.error, verdict.rounds) == (None, 3)


@pytest.mark.parametrize("forge", FORGERIES)
def test_a_forgery_is_named_whole_and_from_a_checkpoint(folder, tmp_path, forge):
    entries = entries_in(folder)
    n, words = forge(entries)
    for path in (second_day(folder, entries, tmp_path / "day"), folder):
        error = verify(path).error
        assert (error.entry, error.code) == (n, "wrong_meter")
        assert words in str(error.message)


def test_a_meter_starts_at_a_profiles_seed(folder):
    entries = entries_in(folder)
    entries[(n := place_of(entries, "meter_started")) - 1]["data"]["seed"] += 1
    shift_levels(entries, n, 1)
    rebuild(folder, entries)
    assert verify(folder).error.entry == n


def test_a_share_that_a_void_leaves_with_its_seat_is_the_one_that_the_hand_won(floor):
    table = MeterTable(floor)
    table.to_payout({1: FIVE_ACES})
    table.approve()
    table.void(paid={1: table.nets()[1]})
    assert verify(floor.folder).error is None
    floor.close()
    entries = entries_in(floor.folder)
    entries[(n := place_of(entries, "share_taken")) - 1]["data"]["shares"]["1"] += 500_000
    shift_levels(entries, n, -500_000)
    rebuild(floor.folder, entries)
    assert verify(floor.folder).error.entry == place_of(entries, "round_voided")


@pytest.mark.parametrize(("reason", "words"), [("Filed", "nobody's approval"), (None, "no profile gives")])
def test_new_terms_have_an_approver_or_are_a_profiles(floor, reason, words):
    MeterTable(floor)
    floor.do(ChangeMeterTerms(METER, 0, 5, 20, "Filed"), "supervisor", None, "boss")
    assert verify(floor.folder).error is None
    floor.close()
    entries = entries_in(floor.folder)
    changed = entries[(n := place_of(entries, "meter_terms_changed")) - 1]
    changed["approver"], changed["data"]["reason"] = None, reason
    rebuild(floor.folder, entries)
    error = verify(floor.folder).error
    assert error.entry == n
    assert words in str(error.message)
