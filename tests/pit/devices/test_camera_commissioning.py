"""A camera is sure only in the boxes, and of the pieces, with which it passed."""

import shutil

import pytest
from msgspec.structs import replace

from table_assist.audit.integrity.verify import verify
from table_assist.core import Refusal
from table_assist.games import GAMES, find_game
from table_assist.pit.devices.camera import Calibrate, SetCameraHealth
from table_assist.pit.devices.camera_commissioning import CheckSample, RecordSample, StartCommissioning
from table_assist.pit.devices.camera_state import Camera, Corrections, KindRecord
from table_assist.pit.devices.camera_status import commissioning, kind_statuses
from table_assist.pit.devices.camera_trials import spots_by_kind, steps_for
from table_assist.pit.tables.setup import ChangeTable
from table_assist.rounds import commands
from table_assist.service.floor import Floor
from tests.support.camera import (
    HOUSE,
    STRIPS,
    WINNER,
    CameraTable,
    box,
    finish_trial,
    run_trial,
    sure,
    unsure,
)
from tests.support.casino import staffed_floor
from tests.support.compatibility.release import RELEASES

FRAME = "f" * 64


@pytest.fixture
def new(floor):
    return CameraTable(floor, commissioned=False)


def camera_of(table):
    return table.floor.pit.table(table.id).camera


def do(table, command, by="supervisor"):
    table.floor.do(command, by, table.id)


def refusal(action, *args):
    with pytest.raises(Refusal) as refused:
        action(*args)
    return str(refused.value.reason)


def test_until_it_passes_a_sure_reading_is_only_a_suggestion_and_the_dealer_is_told_why(new):
    assert "has not passed commissioning" in new.view["camera"]["trouble"]
    new.close_bets().see({"cup": sure("6 4 2")})
    assert (new.round["dice"], new.step["suggested"]) == (None, [6, 4, 2])
    new.tap(commands.EnterDice, (6, 4, 2))
    new.tap(commands.Turn)
    new.see({"1": sure(WINNER), "dealer": sure(HOUSE)})
    assert (new.step["enter"], new.place("1")["suggested"]) == (["1", "dealer"], WINNER.split())


def test_each_kind_passes_by_itself(floor, new):
    run_trial(floor, new.id, "dice")
    assert finish_trial(floor, new.id, "dice").passed
    assert new.view["camera"]["trouble"].endswith("so it only suggests the tiles.")
    new.showdown().see({"1": sure(WINNER)})
    assert (new.round["dice"], "1" in new.step["enter"]) == ([6, 4, 2], True)


@pytest.mark.parametrize(
    ("kind", "unsure_of", "wrong_at", "passed"),
    [
        ("dice", 2, None, True),
        ("dice", 3, None, False),
        ("dice", 0, 7, False),
        ("tiles", 1, None, True),
        ("tiles", 2, None, False),
    ],
)
def test_a_tenth_may_be_unsure_and_none_sure_and_wrong(floor, new, kind, unsure_of, wrong_at, passed):
    run_trial(
        floor,
        new.id,
        kind,
        lambda n, laid: unsure("") if n < unsure_of else sure("1 1 1" if n == wrong_at else laid),
    )
    result = finish_trial(floor, new.id, kind)
    assert (result.passed, result.asked, result.sure_and_wrong) == (passed, unsure_of, int(bool(wrong_at)))
    assert bool(camera_of(new).record(kind).passed) == passed


@pytest.mark.parametrize("name", GAMES)
@pytest.mark.parametrize("boxes", [1, 3, 9])
def test_the_whole_pack_is_dealt_and_every_box_gets_a_hand(name, boxes):
    game = find_game(name)
    spots = spots_by_kind(game)[game.pack.kind][:boxes]
    steps = steps_for(game, spots)
    assert (sum(sum(step.values()) for step in steps), list(steps[0])) == (len(game.pack.pieces), spots)


def test_a_failure_says_what_to_change_and_ends_an_earlier_pass(floor):
    table = CameraTable(floor)
    run_trial(floor, table.id, "dice", lambda n, laid: unsure(""), faults={"cup": ("dark",)})
    finish_trial(floor, table.id, "dice")
    dice, tiles = commissioning(floor.pit.table(table.id))
    assert str(dice.result) == "Failed: 0 right and sure, 20 unsure, and 0 sure and wrong."
    assert list(map(str, dice.advice)) == ["Too dark (the dice cup). Add light, or raise the exposure."]
    assert [str(each.status.state) for each in (dice, tiles)] == ["Failed", "Passed"]


def test_advice_is_only_about_pictures_that_were_not_read_right_and_surely(floor, new):
    def dice():
        return commissioning(floor.pit.table(new.id))[0]

    run_trial(floor, new.id, "dice", faults={"cup": ("glare",)})
    assert (finish_trial(floor, new.id, "dice").passed, dice().advice) == (True, [])
    do(new, StartCommissioning("dice"))
    for step in range(20):
        sight, fault = (unsure("1 2 3"), "blurred") if step < 3 else (sure("1 2 3"), "glare")
        do(new, RecordSample("dice", step, 1, f"{step:064}", {"cup": sight}, {"cup": (fault,)}))
        assert len(dice().faults) == (step < 3)
        do(new, CheckSample("dice", f"{step:064}", {"cup": "1 2 3"}))
    assert finish_trial(floor, new.id, "dice").faults == {"blurred": ("cup",)}


def test_a_mistyped_entry_is_put_right_after_a_restart_and_the_ledger_verifies(tmp_path):
    with staffed_floor(tmp_path / "casino") as floor:
        table = CameraTable(floor, commissioned=False)
        run_trial(floor, table.id, "dice")
        frame = camera_of(table).record("dice").trial.samples[4].frame
        do(table, CheckSample("dice", frame, {"cup": "1 2 4"}))
        assert not finish_trial(floor, table.id, "dice").passed
    with staffed_floor(tmp_path / "casino") as floor:
        floor.do(CheckSample("dice", frame, {"cup": "3 2 1"}), "supervisor", table.id)
        assert finish_trial(floor, table.id, "dice").passed
    assert verify(tmp_path / "casino").ok


def test_entries_that_are_not_one_full_set_are_refused_by_name(floor, new):
    run_trial(floor, new.id, "tiles")
    [sample] = camera_of(new).record("tiles").trial.samples
    hands = {spot: " ".join(hand) for spot, hand in sample.confirmed.items()}
    assert hands["dealer"].startswith("6-6")
    do(new, CheckSample("tiles", sample.frame, hands | {"dealer": "2-1" + hands["dealer"][3:]}))
    assert "too many of 2-1, and lacks 6-6" in refusal(finish_trial, floor, new.id, "tiles")


def test_steps_go_in_order_with_few_retakes_and_only_between_rounds(floor, new):
    def read(step=0):
        do(new, RecordSample("dice", step, 1, FRAME, {"cup": unsure("")}, {}))

    assert "no box for cards" in refusal(do, new, StartCommissioning("cards"))
    assert "role" in refusal(do, new, StartCommissioning("dice"), "dealer")
    do(new, StartCommissioning("dice"))
    assert "moved on" in refusal(read, 1)
    assert "moved on" in refusal(finish_trial, floor, new.id, "dice")
    for _ in range(4):
        read()
    assert "Only 3 pictures" in refusal(read)
    assert "enter 3, not 2" in refusal(do, new, CheckSample("dice", FRAME, {"cup": "1 2"}))
    assert "'7' is not used" in refusal(do, new, CheckSample("dice", FRAME, {"cup": "1 2 7"}))
    do(new, CheckSample("dice", FRAME, {"cup": "1 2 3"}))
    new.close_bets()
    assert "A round is in play" in refusal(read, 1)
    assert "A round is in play" in refusal(do, new, StartCommissioning("tiles"))


def test_a_sure_reading_cannot_be_taken_back(new):
    do(new, StartCommissioning("dice"))
    do(new, sample := RecordSample("dice", 0, 1, FRAME, {"cup": sure("1 2 3")}, {}))
    assert "so it counts" in refusal(do, new, sample)


def test_a_moved_box_alone_loses_its_pass_and_nudges_do_not_add_up(floor):
    table = CameraTable(floor)
    do(table, StartCommissioning("tiles"))

    def unsure_after(regions):
        do(table, Calibrate(camera_of(table).version, regions))
        return [
            spot for spot in "1234567" if spot in regions and not camera_of(table).may_be_sure("tiles", spot)
        ]

    assert unsure_after(STRIPS | {"1": replace(STRIPS["1"], low_edge=1)}) == []
    assert camera_of(table).record("tiles").trial
    assert unsure_after(STRIPS | {"1": box(0.3, 0.01, 0.4, 1)}) == []
    assert camera_of(table).record("tiles").trial is None
    assert unsure_after(STRIPS | {"1": box(0.3, 0.02, 0.4, 1)}) == ["1"]
    assert table.view["camera"]["trouble"].endswith("only suggests at: seat 1.")
    assert (unsure_after(STRIPS), table.view["camera"]["trouble"]) == ([], None)


def test_a_pass_does_not_carry_to_other_pieces_or_another_camera(floor):
    table = CameraTable(floor)
    do(table, ChangeTable(floor.pit.table(table.id).changes, "pai-gow-poker", "default"))
    assert [str(each.state) for each in kind_statuses(floor.pit.table(table.id))] == [
        "Passed",
        "Not commissioned",
    ]
    for health in (None, "up"):
        floor.do(SetCameraHealth(health), table=table.id)
    assert not camera_of(table).may_be_sure("dice", "cup")


def test_another_taught_file_restarts_the_rate():
    camera = Camera("up", STRIPS, 1, {"dice": KindRecord(STRIPS, (None,), corrections=Corrections("..c"))})
    record = camera.retaught("dice", "first", approved=True).record("dice")
    assert (record.passed, record.corrections) == (STRIPS, Corrections())


def test_a_camera_from_the_first_release_must_pass_too(tmp_path):
    with Floor(shutil.copytree(RELEASES[0].folder / "data", tmp_path / "data"), None) as floor:
        floor.do(SetCameraHealth("up"), table="PT1")
        table = floor.pit.table("PT1")
    assert table.camera.regions == STRIPS
    assert [str(each.state) for each in kind_statuses(table)] == ["Not commissioned"] * 2
