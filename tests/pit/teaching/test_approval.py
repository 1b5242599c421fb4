"""Who may put a taught file to use, when, and on what score."""

import pytest

from table_assist.core import Refusal
from table_assist.pit.teaching.approval import ApproveTeaching, NoteTaughtFile, RollBackTeaching
from table_assist.pit.teaching.attempts import DiscardTeaching, FinishTeaching, RejectLabel, StartTeaching
from table_assist.pit.teaching.models import Label, Misread, Score
from table_assist.rounds import commands
from tests.support.camera import commission, sure
from tests.support.teaching import BETTER, TaughtTable

MISREAD = Misread(Label(40, "cup", ("1", "2", "3")), ("1", "2", "5"))


@pytest.fixture
def table(floor):
    return TaughtTable(floor)


def as_supervisor(table, command, approver=None):
    table.floor.do(command, "supervisor", table.id, approver)


def test_nothing_changes_until_a_supervisor_approves(table):
    number, digest = table.attempt()
    assert table.teaching().in_use is None
    with pytest.raises(Refusal, match="Your role may not"):
        table.floor.do(ApproveTeaching("dice", number), "dealer", table.id)
    as_supervisor(table, ApproveTeaching("dice", number))
    assert (table.teaching().in_use, table.teaching().attempt, table.teaching("tiles").in_use) == (
        digest,
        None,
        None,
    )


def test_a_browser_cannot_give_a_score(table, visit):
    supervisor = visit("supervisor")
    assert supervisor.command("C1", "finish_teaching").json()["error"]["code"] == "unknown_command"
    number, _ = table.attempt(after=Score(0, 5, 0))
    forged = supervisor.command("C1", "approve_teaching", kind="dice", attempt=number, after={"asks": 0})
    assert forged.json()["error"]["code"] == "unknown_field"


@pytest.mark.parametrize(
    ("before", "after", "refusal"),
    [
        ((0, 9, 0), (8, 0, 1), "sure and wrong"),
        ((5, 1, 3), (8, 0, 1), "sure and wrong"),
        ((8, 1, 0), (7, 2, 0), "reads fewer"),
        ((8, 1, 0), (8, 1, 0), None),
        ((8, 0, 1), (7, 2, 0), None),
    ],
)
def test_a_file_that_is_sure_and_wrong_or_worse_cannot_be_approved(table, before, after, refusal):
    number, digest = table.attempt(before=Score(*before), after=Score(*after))
    if refusal:
        with pytest.raises(Refusal, match=refusal):
            as_supervisor(table, ApproveTeaching("dice", number), approver="admin")
    else:
        as_supervisor(table, ApproveTeaching("dice", number))
    assert table.teaching().in_use == (None if refusal else digest)


def test_whoever_gave_the_faces_needs_a_second_person(table):
    number, digest = table.attempt(labelled_by=("dealer", "supervisor"))
    for approver, code in ((None, "needs_approval"), ("supervisor", "forbidden"), ("dealer", "forbidden")):
        with pytest.raises(Refusal) as refused:
            as_supervisor(table, ApproveTeaching("dice", number), approver)
        assert refused.value.code == code
    as_supervisor(table, ApproveTeaching("dice", number), "admin")
    assert table.teaching().in_use == digest


def test_the_file_changes_only_between_rounds(table):
    first = table.approved()
    number, _ = table.attempt(b"another")
    table.close_bets()
    for command in (ApproveTeaching("dice", number), RollBackTeaching("dice", None)):
        with pytest.raises(Refusal, match="A round is in play"):
            as_supervisor(table, command)
    assert table.teaching().in_use == first


def test_it_rolls_back_to_any_approved_file_or_to_none_and_to_nothing_else(table):
    first, second = table.approved(b"one"), table.approved(b"two")
    number, unapproved = table.attempt(b"three")
    for kind, digest in (("dice", unapproved), ("dice", "../signing.key"), ("tiles", first)):
        with pytest.raises(Refusal, match="never approved"):
            as_supervisor(table, RollBackTeaching(kind, digest))
    for digest in (first, None, None, second, first):
        as_supervisor(table, RollBackTeaching("dice", digest))
    assert [each.taught for each in table.teaching().changes] == [first, second, first, None, second, first]
    with pytest.raises(Refusal, match="has changed since this was scored"):
        as_supervisor(table, ApproveTeaching("dice", number))


@pytest.mark.parametrize("to_none", [False, True])
def test_a_pass_does_not_survive_a_rollback_to_before_the_file_that_earned_it(floor, table, to_none):
    def passed_after(digest):
        as_supervisor(table, RollBackTeaching("dice", digest))
        camera = floor.pit.table(table.id).camera
        return [kind for kind in ("dice", "tiles") if camera.record(kind).passed]

    earlier, earned = table.approved(b"one"), table.approved(b"two")
    commission(floor, table.id)
    later = table.approved(b"three")
    assert passed_after(earned) == passed_after(later) == ["dice", "tiles"]
    assert passed_after(None if to_none else earlier) == ["tiles"]


def test_with_a_bad_file_a_camera_that_passed_only_suggests_and_the_pages_say_why(floor, visit, table):
    commission(floor, table.id)
    floor.do(NoteTaughtFile("dice", table.approved(), "missing"), table=table.id)
    table.close_bets().see({"cup": sure("6 4 2")})
    assert (table.round["dice"], table.step["suggested"]) == (None, [6, 4, 2])
    assert "cannot use its taught file" in table.view["camera"]["trouble"]
    assert "Bad taught file" in visit("supervisor").get("/equipment").text
    table.tap(commands.VoidRound, "A test.", approver="supervisor")
    as_supervisor(table, RollBackTeaching("dice", None))
    assert table.view["camera"]["trouble"] is None


def test_an_attempt_that_was_replaced_or_is_unfinished_cannot_be_approved(table):
    number, _ = table.attempt()
    as_supervisor(table, StartTeaching("dice"))
    with pytest.raises(Refusal, match="approved, discarded or replaced"):
        as_supervisor(table, ApproveTeaching("dice", number))
    with pytest.raises(Refusal, match="has not finished"):
        as_supervisor(table, ApproveTeaching("dice", number + 1))


def test_a_server_teaches_one_camera_at_a_time_and_a_stopped_attempt_stays_stopped(floor, table, dealer):
    other = TaughtTable(floor, "C2")
    for id, kind, refusal in (("T1", "cards", "no camera"), ("C1", "cards", "does not read cards")):
        with pytest.raises(Refusal, match=refusal):
            floor.do(StartTeaching(kind), "supervisor", id)
    as_supervisor(table, StartTeaching("dice"))
    with pytest.raises(Refusal, match="The camera at C1 is being taught"):
        as_supervisor(other, StartTeaching("tiles"))
    as_supervisor(table, DiscardTeaching("dice", 1))
    as_supervisor(other, StartTeaching("tiles"))
    floor.do(FinishTeaching("dice", 1, "0" * 64, BETTER), table=table.id)
    assert table.teaching().attempt is None


def test_only_a_picture_that_was_misread_can_be_left_out_and_that_does_not_mend_the_score(table):
    number, _ = table.attempt(after=Score(4, 0, 1), misread=(MISREAD,))
    with pytest.raises(Refusal, match="Only a picture that was read surely and wrongly"):
        as_supervisor(table, RejectLabel("dice", number, 41, "cup"))
    for _ in range(2):
        as_supervisor(table, RejectLabel("dice", number, 40, "cup"))
    assert [(each.label, each.by) for each in table.teaching().rejections] == [(MISREAD.label, "supervisor")]
    with pytest.raises(Refusal, match="sure and wrong"):
        as_supervisor(table, ApproveTeaching("dice", number))


def test_a_reading_names_the_file_only_while_it_can_be_used_and_a_fault_raises_one_alert(floor, table):
    digest = table.approved()

    def named():
        table.close_bets().see({"cup": sure("6 4 2")})
        reading, _ = floor.pit.rounds[table.id].log[-1]
        table.tap(commands.VoidRound, "A test.", approver="supervisor")
        return reading.taught

    assert named() == digest
    for _ in range(2):
        floor.do(NoteTaughtFile("dice", digest, "changed"), table=table.id)
    assert named() is None
    [alert] = (str(each.say) for each in floor.pit.alerts.values() if each.kind == "taught_file")
    assert (
        alert == "The camera's taught file for dice has been changed, so its readings are only suggestions."
    )
    floor.do(NoteTaughtFile("dice", digest, None), table=table.id)
    assert named() == digest
