"""A camera's rate of corrections, and one that gets worse, is knocked or is covered."""

import json

import pytest

from table_assist.core import Refusal
from table_assist.ledger.reader import Reader
from table_assist.pit.alerts.acknowledgement import Acknowledge
from table_assist.pit.devices.camera_alerts import SetCameraView, worsened
from table_assist.pit.devices.camera_state import Camera, Corrections, KindRecord
from table_assist.rounds import commands
from table_assist.rounds.inputs.camera_messages import CheckedReading
from tests.support.camera import HOUSE, STRIPS, WINNER, CameraTable, finish_trial, run_trial, sure, unsure
from tests.support.teaching import TaughtTable


@pytest.fixture
def table(floor):
    return CameraTable(floor)


def camera_of(table):
    return table.floor.pit.table(table.id).camera


def alerts(table, kind):
    return {
        int(number): str(each.say) for number, each in table.floor.pit.alerts.items() if each.kind == kind
    }


def report(table, *views, reference=None):
    for view in views:
        table.floor.do(SetCameraView(view, reference or camera_of(table).reference), table=table.id)


def sure_of(table):
    return [
        kind for kind, spot in (("dice", "cup"), ("tiles", "1")) if camera_of(table).may_be_sure(kind, spot)
    ]


def test_a_paid_round_records_each_reading_beside_what_was_confirmed(floor, visit, table):
    cup = table.close_bets().see({"cup": sure("6 4 2")})
    table.tap(commands.Turn)
    misread = WINNER.replace("5-4", "5-3")
    hands = table.see({"1": unsure(misread), "dealer": sure(HOUSE)})
    table.tap(commands.EnterPieces, "1", WINNER)
    table.confirm()
    table.pay()
    with Reader.open(floor.folder) as ledger:
        entries = [json.loads(link.body) for link in ledger.links()]
    [readings] = [each["data"]["readings"] for each in entries if each["type"] == "round_settled"]
    assert [
        (each["spot"], each["frame"], " ".join(each["read"]), each["sure"], " ".join(each["confirmed"]))
        for each in readings
    ] == [
        ("cup", cup, "6 4 2", True, "6 4 2"),
        ("1", hands, misread, False, WINNER),
        ("dealer", hands, HOUSE, True, HOUSE),
    ]
    page = visit("supervisor").get("/equipment").text
    assert "0% corrected (0 of the last 1)" in page
    assert "50% corrected (1 of the last 2)" in page


def test_three_sure_errors_raise_one_alert_and_end_the_pass_until_it_is_commissioned_again(floor, table):
    for _ in range(2):
        table.play_with_dice(sure("6 4 3"))
    assert (sure_of(table), alerts(table, "camera_worse")) == (["dice", "tiles"], {})
    run_trial(floor, table.id, "dice")
    for _ in range(2):
        table.play_with_dice(sure("6 4 3"))
    [say] = alerts(table, "camera_worse").values()
    assert say.startswith("Dealers corrected 3 of the camera's last 3 readings of dice")
    assert (sure_of(table), table.view["camera"]["label"]) == (["tiles"], "Camera: reading worse")
    with pytest.raises(Refusal, match="moved on"):
        finish_trial(floor, table.id, "dice")
    run_trial(floor, table.id, "dice")
    finish_trial(floor, table.id, "dice")
    assert (sure_of(table), camera_of(table).record("dice").corrections) == (["dice", "tiles"], Corrections())


def test_a_box_that_is_never_read_counts_in_the_rate_and_raises_an_alert(floor):
    table = TaughtTable(floor, commissioned=True)

    def play(seat_one):
        look = table.showdown().look
        table.see({"dealer": sure(HOUSE)} | ({"1": sure(WINNER)} if seat_one == "read" else {}))
        if seat_one != "read":
            table.tap(commands.EnterPieces, "1", WINNER)
            table.keep(look, b"a smear", "1", unread=["1"] * (seat_one == "unread"))
        table.confirm()
        table.pay()

    for seat_one in ("unread", "read", "unread", "unread", "typed too soon", "unread", "unread"):
        play(seat_one)
    corrections = camera_of(table).record("tiles").corrections
    assert (corrections.corrected, len(corrections.latest), sure_of(table)) == (5, 13, ["dice", "tiles"])
    play("unread")
    [say] = alerts(table, "camera_worse").values()
    assert say.startswith("The camera read nothing at seat 1, 5 times in a row.")
    assert sure_of(table) == ["dice"]


@pytest.mark.parametrize(
    ("latest", "worse"), [("c" * 13, False), ("c" * 14, True), ("c" * 14 + "." * 86, False)]
)
def test_fifteen_corrections_in_the_last_hundred_are_too_many(latest, worse):
    camera = Camera("up", STRIPS, 1, {"dice": KindRecord(STRIPS, corrections=Corrections(latest))})
    misread = CheckedReading("dice", "cup", "", ("1", "2"), False, ("1", "2", "3"))
    assert bool(list(worsened(camera.with_checked((misread,))))) == worse


def test_a_cover_raises_one_alert_and_stops_sure_readings_until_it_is_lifted(floor, table):
    report(table, "covered", "knocked", "steady", "covered")
    [number] = alerts(table, "camera_view")
    assert (sure_of(table), "is covered" in table.view["camera"]["trouble"]) == ([], True)
    table.play_with_dice(sure("6 4 3"))
    assert (table.alerts[1:], camera_of(table).record("dice").corrections.latest) == ([], "")
    floor.do(Acknowledge(number), "supervisor")
    report(table, "covered", "knocked", "steady")
    assert (sure_of(table), alerts(table, "camera_view")) == (["dice", "tiles"], {})


def test_a_camera_that_stays_where_it_was_knocked_must_pass_every_kind_again(floor, table):
    old = camera_of(table).reference
    run_trial(floor, table.id, "tiles")
    report(table, "knocked")
    assert camera_of(table).record("tiles").trial is None
    run_trial(floor, table.id, "dice")
    finish_trial(floor, table.id, "dice")
    report(table, "knocked", reference=old)
    assert sure_of(table) == ["dice"]


def test_a_closed_table_may_be_covered(floor, table):
    covered = SetCameraView("covered", camera_of(table).reference)
    closed = floor.pit.with_table(table.id, closed=True)
    assert [covered.is_news(pit, table.id) for pit in (closed, floor.pit)] == [False, True]
