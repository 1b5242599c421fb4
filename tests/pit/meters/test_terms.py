import pytest

from table_assist.core import Refusal
from table_assist.pit.meters.adjustments import AdjustMeter, ChangeMeterTerms
from table_assist.pit.meters.view import meter_views
from table_assist.pit.tables.setup import ChangeTable, set_up
from tests.support.casino import SHOE
from tests.support.pit.meters import JACKPOT, METER, SEED, MeterTable, progressive
from tests.support.simulated import report

RICHER = {"seed": 2_000_000, "gains_percent": 25.5}


def change(table, name="T", **terms):
    table.floor.do(set_up(name, progressive(**terms), feed=SHOE), table=table.id)


@pytest.mark.parametrize("terms", [{"seed": 2_000_000}, {"gains_percent": 25}])
def test_a_table_cannot_bring_other_terms_to_a_shared_meter(one, two, terms):
    with one.refused("bad_value", "which T2 shares, has a seed of 10,000.00 and gains 20%"):
        change(one, **terms)
    with one.refused("bad_value", "which T1 shares"):
        one.floor.do(set_up("T3", progressive(**terms)), table="T3")


def test_another_name_is_another_meter(floor, one):
    MeterTable(floor, "T2", progressive(name="high_limit", **RICHER)).close_bets()
    assert {name: meter.level for name, meter in floor.pit.meters.items()} == {
        METER: SEED,
        "high_limit": 2_000_051,
    }


def test_a_meters_only_table_changes_its_terms_and_the_level_stays(one):
    one.close_bets()
    change(one, **RICHER)
    one.show({1: JACKPOT})
    one.finish()
    assert one.level == SEED
    one.round_of({1: JACKPOT})
    assert one.level == 2_000_000


def test_two_supervisors_change_the_terms_and_the_tables_then_follow(floor, one, two):
    floor.do(ChangeMeterTerms(METER, 0, **RICHER, reason="Filed today"), "supervisor", None, "boss")
    change(one, **RICHER)
    change(two, "Renamed")
    assert [table.old_terms for table in meter_views(floor.pit)[0].tables] == [False, True]
    one.close_bets()
    two.close_bets()
    assert one.level == SEED + 51 + 40


def test_an_adjustment_is_an_exception_with_its_reason(one):
    one.adjust(1_500_050, "Carried over")
    [row] = report(one.floor.folder, "exceptions")
    assert (row["kind"], row["amount"], row["actor"], row["approver"]) == (
        "meter",
        1_500_050,
        "supervisor",
        "boss",
    )
    assert row["why"].endswith("adjusted by 15,000.50, to 25,000.50: Carried over")


@pytest.mark.parametrize(
    ("command", "people", "code"),
    [
        (AdjustMeter(METER, 0, 100, "Why"), ("supervisor", None, None), "needs_approval"),
        (AdjustMeter(METER, 0, 100, "Why"), ("supervisor", None, "supervisor"), "forbidden"),
        (AdjustMeter(METER, 0, 100, "Why"), ("dealer", None, "boss"), "forbidden"),
        (AdjustMeter(METER, 0, 100, "Why"), ("supervisor", "T1", "boss"), "bad_value"),
        (AdjustMeter(METER, 1, 100, "Why"), (), "stale"),
        (AdjustMeter(METER, 0, 0, "Why"), (), "bad_value"),
        (AdjustMeter(METER, 0, -SEED - 1, "Why"), (), "bad_value"),
        (AdjustMeter(METER, 0, 2**52, "Why"), (), "bad_value"),
        (AdjustMeter("other", 0, 100, "Why"), (), "not_found"),
        (ChangeMeterTerms(METER, 0, SEED, 25, "Why"), ("supervisor", None, None), "needs_approval"),
        (ChangeMeterTerms(METER, 0, SEED, 20.0, "Why"), (), "bad_value"),
        (ChangeMeterTerms(METER, 0, SEED, 20.00001, "Why"), (), "bad_value"),
    ],
)
def test_what_a_supervisor_cannot_do_to_a_meter(floor, one, command, people, code):
    with pytest.raises(Refusal) as refusal:
        floor.do(command, *people or ("supervisor", None, "boss"))
    assert (refusal.value.code, one.level) == (code, SEED)


def test_one_supervisor_cannot_change_the_terms_by_choosing_another_profile(floor):
    table = MeterTable(floor, profile=progressive(seed=50_000))
    face_up = ChangeTable(table.table.changes, "pai-gow-poker", "face-up")
    with table.refused("forbidden", "has a seed of 500.00"):
        table.do(face_up, "supervisor")
    floor.do(ChangeMeterTerms(METER, 0, SEED, 20, "Filed today"), "supervisor", None, "boss")
    table.do(face_up, "supervisor")
    assert table.view["profile"]["name"] == "face-up"
