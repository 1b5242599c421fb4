"""Which stored frames a camera is taught from, and with which faces."""

import pytest

from table_assist.ledger.frames import frame_name, save_frame
from table_assist.pit.devices.camera import Calibrate
from table_assist.pit.devices.camera_alerts import SetCameraView
from table_assist.pit.devices.camera_commissioning import CheckSample, RecordSample, StartCommissioning
from table_assist.pit.disputes.void_paid_round import VoidPaidRound
from table_assist.pit.teaching.models import Label
from table_assist.rounds import commands
from table_assist.service import teaching_examples
from table_assist.service.teaching_examples import MOST_LEARNT, StoredExample, choose, stored_examples
from tests.support.camera import HOUSE, STRIPS, WINNER, box, sure, unsure
from tests.support.teaching import TaughtTable


@pytest.fixture
def table(floor):
    return TaughtTable(floor, commissioned=True)


def of_play(table):
    """The examples from rounds. The table was commissioned by a supervisor."""
    return [each for each in stored_examples(table.floor.folder, table.id) if "dealer" in each.by]


def told(examples):
    return {(each.label.spot, each.frame, *sorted(each.label.faces), each.corrected) for each in examples}


def test_each_spot_has_the_faces_that_were_paid_on_and_the_frame_that_shows_them(table):
    throw = table.close_bets().see({"cup": sure("6 4 2")})
    table.tap(commands.EnterDice, (6, 4, 3))
    table.tap(commands.Turn)
    look, house = table.look, table.see({"dealer": sure(HOUSE)})
    table.tap(commands.EnterPieces, "1", "4-2 2-1 6-6 5-3")
    table.keep(look, b"mistyped", "1")
    table.tap(commands.EnterPieces, "1", WINNER)
    hand = table.keep(look, b"typed", "1")
    assert of_play(table) == []
    table.confirm()
    table.pay()
    assert told(of_play(table)) == {
        ("cup", throw, "3", "4", "6", True),
        ("dealer", house, *sorted(HOUSE.split()), False),
        ("1", hand, *sorted(WINNER.split()), True),
    }


def test_a_frame_that_may_show_another_throw_is_no_example(table):
    table.close_bets().see({"cup": unsure("1 1 5")})
    table.tap(commands.EnterDice, (6, 4, 2))
    table.type_hands_and_pay()
    table.type_dice((1, 2, 3))
    table.tap(commands.Undo, table.round["undo"]["command"])
    table.tap(commands.EnterDice, (6, 4, 2))
    table.type_hands_and_pay()
    assert of_play(table) == []


def test_voided_rounds_and_lost_frames_give_none(floor, table):
    table.type_dice()
    table.tap(commands.VoidRound, "A tile fell.", approver="supervisor")
    table.type_rounds(3)
    floor.do(VoidPaidRound(0, 2, "A tile was missing."), "dealer", table.id, "supervisor")
    newest, older = of_play(table)
    (floor.folder / frame_name(newest.frame)).unlink()
    assert of_play(table) == [older]


def test_no_frame_is_kept_of_a_hand_that_is_not_face_up_or_once_its_round_is_over(floor, table):
    table.showdown()
    look = table.look
    table.keep(look, b"nobody has said what lies there", "1")
    assert [each.TYPE for each, _ in floor.pit.rounds[table.id].log].count("frame_kept") == 0
    table.tap(commands.VoidRound, "A tile fell.", approver="supervisor")
    table.showdown().tap(commands.EnterPieces, "1", WINNER)
    table.keep(look, b"of the last round", "1")
    assert [each.TYPE for each, _ in floor.pit.rounds[table.id].log].count("frame_kept") == 0


def test_a_covered_camera_gives_none(floor, table):
    floor.do(SetCameraView("covered", floor.pit.table(table.id).camera.reference), table=table.id)
    assert of_play(table.type_rounds(1)) == []


def test_each_is_cut_by_the_calibration_of_its_time_and_every_third_round_is_kept_aside(floor, table):
    table.type_rounds(2)
    moved, version = box(0.01, 0.1, 0.09, 0.9), floor.pit.table(table.id).camera.version
    floor.do(Calibrate(version, STRIPS | {"cup": moved}), "supervisor", table.id)
    found = [(each.region, each.is_aside) for each in reversed(of_play(table.type_rounds(2)))]
    assert found == [(STRIPS["cup"], False), (STRIPS["cup"], False), (moved, True), (moved, False)]


def test_a_commissioning_throw_has_the_faces_that_were_last_entered_for_it(floor, table):
    before, version = stored_examples(floor.folder, table.id), floor.pit.table(table.id).camera.version
    floor.do(StartCommissioning("dice"), "supervisor", table.id)
    frame = save_frame(floor.folder, b"a throw")
    floor.do(RecordSample("dice", 0, version, frame, {"cup": unsure("")}, {}), "supervisor", table.id)
    assert stored_examples(floor.folder, table.id) == before
    for typed in ("1 1 1", "1 2 6"):
        floor.do(CheckSample("dice", frame, {"cup": typed}), "supervisor", table.id)
    newest, *others = stored_examples(floor.folder, table.id)
    assert (told([newest]), newest.by, others) == (
        {("cup", frame, "1", "2", "6", True)},
        {"supervisor"},
        before,
    )


def test_old_rounds_and_the_commissioning_before_them_give_none(floor, table, monkeypatch):
    monkeypatch.setattr(teaching_examples, "LATEST_ROUNDS", 2)
    assert len(stored_examples(floor.folder, table.type_rounds(1).id)) > 20
    assert [each.is_aside for each in stored_examples(floor.folder, table.type_rounds(2).id)] == [True, False]


def test_learning_favours_corrections_and_the_newest_and_the_test_favours_only_the_newest():
    examples = [
        StoredExample("dice", Label(n, "cup", ()), "", STRIPS["cup"], n <= 30, frozenset(), n % 3 == 0)
        for n in range(300, 0, -1)
    ]
    learnt, aside = (
        [each.label.entry for each in side] for side in choose(examples, "dice", [examples[0].label])
    )
    assert set(learnt) == {n for n in (*range(31), *range(241, 300)) if n % 3}
    assert (len(learnt), aside) == (MOST_LEARNT, list(range(297, 177, -3)))
    assert choose(examples, "tiles") == ([], [])


def test_typed_examples_do_not_crowd_out_those_of_a_camera_that_reads_well():
    examples = [
        StoredExample("tiles", Label(n, "1", ()), "", STRIPS["1"], n % 30 == 1, frozenset(), False)
        for n in range(1800, 0, -1)
    ]
    assert sum(each.corrected for each in choose(examples, "tiles").learnt) == MOST_LEARNT // 3
