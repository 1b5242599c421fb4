"""A bot deals tiles under the simulated camera, and the auditor knows what was really on the felt."""

import json
from contextlib import ExitStack, closing

import pytest

from hardware_sim.auditor import Auditor
from hardware_sim.bots.habits import Habits
from hardware_sim.bots.tablet import HttpConsole, Login
from hardware_sim.camera.dealing import TilesUnderCamera
from hardware_sim.casino.floor_plan import SUPERVISOR, TablePlan, set_up_casino
from hardware_sim.demo.cameras import add_cameras
from table_assist.audit.integrity.verify import verify
from tests.support.casino import PIN, staffed_floor
from tests.support.client import serving, wait_for

TABLE = TablePlan("PT1", "Tiles", "pai-gow-tiles")


def audited(folder, rounds, patience=30, seed="1"):
    """What the auditor finds wrong, and the ledger's entries."""
    auditor = Auditor()
    with ExitStack() as stack:
        floor = stack.enter_context(staffed_floor(folder))
        set_up_casino(floor, [TABLE], [SUPERVISOR])
        server = stack.enter_context(serving(floor))
        camera = add_cameras(stack, server, [TABLE])[TABLE.id]
        wait_for(lambda: floor.pit.table(TABLE.id).camera.health == "up", 120)
        tablet = HttpConsole(server.url, TABLE.id, Login("dealer", PIN), Login("supervisor", PIN), patience)
        stack.enter_context(closing(tablet))

        def watch(felt, view):
            auditor.watch(f"{TABLE.id}-{dealer.number}", TABLE.terms, felt, view["round"])

        dealer = TilesUnderCamera(camera, TABLE.terms, tablet, None, seed, Habits(mistakes=0), watch)
        dealer.step_in()
        for _ in range(rounds):
            list(dealer.round())
            auditor.record_round(f"{TABLE.id}-{dealer.number}", TABLE.terms, dealer.felt)
        with server.casino.open_reader() as ledger:
            bodies = [link.body for link in ledger.links()]
    auditor.check(bodies)
    return auditor.wrong, [json.loads(body) for body in bodies]


@pytest.mark.exhaustive
def test_rounds_read_by_the_real_recogniser_are_paid_right_and_verify(tmp_path):
    wrong, entries = audited(tmp_path / "casino", rounds=2)
    types = [entry["type"] for entry in entries]
    assert (wrong, types.count("round_settled")) == ({}, 2)
    assert "sights_confirmed" in types
    verdict = verify(tmp_path / "casino")
    assert verdict.ok
    assert verdict.frames >= 4
