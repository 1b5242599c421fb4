"""Each fault is named from a rendered picture alone, as where nothing can be read."""

import numpy as np
import pytest

from drivers.camera.picture_faults import measure, picture_faults
from drivers.vision.reading import Reading, SeenPiece
from hardware_sim.camera.mishaps import with_fault
from hardware_sim.camera.network_camera import marked_regions
from hardware_sim.camera.scene import Scene, TileHand
from hardware_sim.camera.stream import draw_scene
from hardware_sim.render.layout import BOXES
from tests.support.camera import box

NOTHING = Reading((), False)


@pytest.fixture(scope="module")
def table():
    return draw_scene(Scene(5, (6, 1, 4), {"3": TileHand(("6-6", "2-1"), ("5-4", "4-4"))}))


@pytest.mark.parametrize(("spot", "kind", "count"), [("cup", "dice", 3), ("3", "tiles", 4)])
@pytest.mark.parametrize("fault", [None, "small", "blurred", "glare", "dark"])
def test_a_fault_is_named_and_no_other(table, spot, kind, count, fault):
    picture = with_fault(np.random.default_rng(1), table, BOXES[spot], fault, 27)
    found = picture_faults(measure(picture, marked_regions()[spot], kind, count, NOTHING), kind)
    assert found == ((fault,) if fault else ())


def test_pieces_that_were_read_give_their_own_width(table):
    die = SeenPiece("1", ((0, 0), (12, 0), (12, 12), (0, 12)), True)
    assert measure(table, marked_regions()["cup"], "dice", 3, Reading((die,) * 3, True)).width == 12


def test_a_speck_is_not_taken_for_small_dice_that_lie_against_the_wall():
    picture = np.full((220, 220, 3), 90, np.uint8)
    picture[:30, :90], picture[100:108, 100:108] = 220, 220
    assert picture_faults(measure(picture, box(0, 0, 1, 1), "dice", 3, NOTHING), "dice") == ()


def test_a_box_of_a_few_pixels_is_too_small(table):
    assert picture_faults(measure(table[:90, :160], box(0, 0, 0.05, 0.05), "dice", 3, NOTHING), "dice") == (
        "small",
    )
