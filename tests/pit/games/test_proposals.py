import json

import pytest

from table_assist import resolve
from table_assist.games.profiles.profile import load_profile, profile_from_text
from table_assist.pit.forms import games
from table_assist.pit.games.proposals import (
    MOST_WAITING,
    ApproveProfile,
    DealApproved,
    ProposeProfile,
    RejectProfile,
    WithdrawProfile,
    versions_of,
)
from table_assist.pit.tables.setup import ChangeTable, set_up
from table_assist.rounds.events import Feed
from table_assist.service.floor import Floor
from tests.support.casino import SHOE, staffed_floor
from tests.support.cli import run
from tests.support.pit.shift import Shift, refused

CASINO = load_profile("pai-gow-poker", "casino")
TEXT = """game = "pai-gow-poker"
base = "casino"
commission_percent = 4
house_way = "ours"
house_way_lines = [
  { when = "no pair", front = "the second and third highest" },
  { when = "one pair", front = "top singles", say = "Ours: the pair behind" },
]
[side_bets]
bonus = false
[side_bets.aces]
limits = [100, 500]
lines = [{ seat = "pair of aces", pays = "3 to 2" }]
"""
OURS = profile_from_text(TEXT)
BETS = {1: {"main": 10_000, "aces": 500}}


def propose(floor, tables=("T1",), text=TEXT, name="Ours", by="supervisor"):
    profile = profile_from_text(text)
    floor.do(ProposeProfile(name, profile.game.name, profile.flattened, text, tables), by)


def approval(floor, number=1):
    proposal = floor.pit.proposals[str(number)]
    return ApproveProfile(number, proposal.digest, versions_of(floor.pit, proposal))


def offered(floor, table):
    return [each["profile"] for game in games(floor.pit, table) for each in game["profiles"]]


def test_an_approved_profile_is_dealt_from_the_next_round_and_its_rounds_settle_again(floor, shift):
    propose(floor)
    shift.deal()
    floor.do(approval(floor), "boss")
    assert shift.pay() == {1: 9000}
    assert shift.view["profile"] == {"name": "Ours", "digest": OURS.digest}
    assert shift.view["limits"] == {"main": [1000, 500_000], "aces": [100, 500]}
    assert shift.play(BETS) == {1: 9600 + 750}

    recorded = [
        json.loads(line) for line in run("rounds", "--data", floor.folder, "--json").stdout.splitlines()
    ]
    assert [resolve(each["round"])["house_net"] for each in recorded] == [-9000, -10_350]
    assert run("verify", floor.folder).exit_code == 0


def test_one_approval_changes_every_table_and_withdraws_open_bets(floor, shift):
    other = Shift(floor, "T2", who="relief", limits={"main": (5000, 9000)})
    other.bet({1: {"main": 5000, "bonus": 500}})
    propose(floor, ("T1", "T2"))
    floor.do(approval(floor), "admin")
    assert (shift.view["profile"]["name"], other.view["playing"]) == ("Ours", [])
    # A table keeps its own limits on a wager whose limits the profile does not change.
    assert other.view["limits"] == {"main": [5000, 9000], "aces": [100, 500]}
    propose(floor, ("T2",), TEXT + "[limits]\nmain = [200, 300]")
    floor.do(approval(floor, 2), "boss")
    assert other.view["limits"] == {"main": [200, 300], "aces": [100, 500]}


def test_one_person_cannot_put_a_custom_profile_on_a_table(floor, shift):
    Shift(floor, "T2", who="relief")
    propose(floor)
    with refused(floor, "forbidden", "their own"):
        floor.do(approval(floor), "supervisor")
    for who in ("dealer", "cashier", "regulator"):
        with refused(floor, "forbidden"):
            floor.do(approval(floor), who)
    with refused(floor, "bad_value", "no profile"):
        floor.do(ChangeTable(0, "pai-gow-poker", OURS.digest), "boss", "T1")
    assert OURS.digest not in offered(floor, "T1")

    floor.do(approval(floor), "boss")
    with refused(floor, "forbidden", "not approved for this table"):
        floor.do(ChangeTable(0, "pai-gow-poker", OURS.digest), "boss", "T2")
    with refused(floor, "forbidden"):
        floor.do(DealApproved(OURS.digest), "boss", "T2")
    assert [OURS.digest in offered(floor, table) for table in ("T1", "T2")] == [True, False]
    floor.do(ChangeTable(1, "pai-gow-poker", "casino"), "boss", "T1")
    assert shift.view["limits"] == {"main": [1000, 500_000], "bonus": [100, 10_000]}
    floor.do(ChangeTable(2, "pai-gow-poker", OURS.digest), "boss", "T1")


def test_only_what_was_reviewed_is_approved(floor, shift):
    propose(floor)
    reviewed = approval(floor)
    with refused(floor, "stale", "not the profile"):
        floor.do(ApproveProfile(1, CASINO.digest, reviewed.versions), "boss")
    floor.do(ChangeTable(0, "russian-poker", "classic"), "supervisor", "T1")
    with refused(floor, "stale", "has been changed"):
        floor.do(reviewed, "boss")
    floor.do(approval(floor), "boss")
    assert shift.view["game"] == "pai-gow-poker"


@pytest.mark.parametrize(
    ("ending", "by", "verdict"),
    [(RejectProfile(1, "Not as filed"), "boss", "rejected"), (WithdrawProfile(1), "supervisor", "withdrawn")],
)
def test_a_proposal_is_decided_once(floor, shift, ending, by, verdict):
    propose(floor)
    with refused(floor, "forbidden", "Only the person"):
        floor.do(WithdrawProfile(1), "boss")
    floor.do(ending, by)
    assert floor.pit.proposals["1"].decision.verdict == verdict
    with refused(floor, "stale", "decided already"):
        floor.do(approval(floor), "boss")
    assert OURS.digest not in floor.pit.profiles


def test_a_proposal_that_cannot_be_dealt_or_told_apart_is_refused(floor, shift):
    packets = load_profile("pai-gow-poker", settings={"dealing": "packets"})
    floor.do(set_up("Jade", packets, feed=Feed("shoe", "shuffler")), table="T2")
    with refused(floor, "bad_value", "Jade: A shuffler deals packets"):
        propose(floor, ("T1", "T2"))
    with refused(floor, "no_table"):
        propose(floor, ("T9",))
    with refused(floor, "taken", "built-in"):
        propose(floor, name="Face Up")
    for percent in range(MOST_WAITING):
        propose(floor, text=TEXT.replace("percent = 4", f"percent = {percent}"))
        if percent == 4:
            with refused(floor, "taken", "proposal 5"):
                propose(floor)
    with refused(floor, "not_now"):
        propose(floor, text='game = "russian-poker"')


def test_an_approval_changes_all_its_tables_or_none(floor, shift):
    other = Shift(floor, "T2", profile=load_profile("russian-poker"), who="relief")
    propose(floor, ("T1", "T2"))
    other.open({500: 2000})
    with refused(floor, "bad_value", "T2: Commission"):
        floor.do(approval(floor), "boss")


def test_a_restart_keeps_proposals_and_the_sites_file_undoes_none(tmp_path):
    with staffed_floor(tmp_path / "casino") as floor:
        Shift(floor)
        propose(floor)
        before = floor.pit.proposals
    with Floor(tmp_path / "casino", "demo") as floor:
        assert floor.pit.proposals == before
        floor.do(approval(floor), "boss")
    with Floor(tmp_path / "casino", "demo") as floor:
        table = Shift(floor)
        for limits, changes in ((None, 1), ({"main": (2500, 9000)}, 2), ({"main": (2500, 9000)}, 2)):
            floor.do(set_up("T1", CASINO, limits, SHOE), table="T1")
            assert (table.view["profile"]["name"], table.table.changes) == ("Ours", changes)
        assert table.view["limits"] == {"main": [2500, 9000], "aces": [100, 500]}
        floor.do(set_up("T1", load_profile("russian-poker"), None, SHOE), table="T1")
        assert table.view["game"] == "russian-poker"
    assert run("verify", tmp_path / "casino").exit_code == 0
