"""The simulated camera earns its pass with the real recognisers, and loses it when it is covered."""

from contextlib import ExitStack

import pytest

from hardware_sim.camera.scene import Scene
from hardware_sim.casino.floor_plan import SUPERVISOR, TablePlan, set_up_casino
from hardware_sim.demo.cameras import add_cameras
from table_assist.audit.integrity.verify import verify
from table_assist.pit.devices.camera_status import commissioning
from tests.support.casino import staffed_floor
from tests.support.client import serving, wait_for

TABLE = TablePlan("PT1", "Tiles", "pai-gow-tiles")


@pytest.mark.exhaustive
def test_it_passes_as_it_is_installed_and_raises_an_alert_when_covered(tmp_path):
    with ExitStack() as stack:
        floor = stack.enter_context(staffed_floor(tmp_path / "casino"))
        set_up_casino(floor, [TABLE], [SUPERVISOR])
        camera = add_cameras(stack, stack.enter_context(serving(floor)), [TABLE])[TABLE.id]
        parts = commissioning(floor.pit.table(TABLE.id))
        assert [(each.passed, each.advice) for each in parts] == [(True, [])] * 2, [
            str(each.result) for each in parts
        ]

        camera.show(Scene(covered=True))
        [alert] = wait_for(
            lambda: [each for each in floor.pit.alerts.values() if each.kind == "camera_view"], 120
        )
        assert "covered" in str(alert.say)
        assert not floor.pit.table(TABLE.id).camera.may_be_sure("dice", "cup")
    assert verify(tmp_path / "casino").ok
