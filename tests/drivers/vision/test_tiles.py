import cv2
import numpy as np
import pytest

from benchmarks.vision import empty_tables, photographs, rendered
from drivers.vision.pipped.candidates import overlap
from drivers.vision.tiles import read
from hardware_sim.render.fixed_camera import SORTS
from hardware_sim.render.pictures.table import SetHand, Stack, tiles_table
from hardware_sim.render.pieces.tile_faces import FACES
from tests.support.drivers.photos import verdicts
from tests.support.plugins.skips import PHOTOS

SPOT = (10, 10, 220, 160)


def spot(seed, faces, **options):
    laid = SetHand(SPOT, faces[:2], faces[2:]) if faces else Stack(SPOT)
    return tiles_table(seed, spots=[laid], cup=(500, 500, 40, 40), size=(240, 180), **options)


@pytest.mark.parametrize("first", range(0, len(FACES), 3))
def test_every_face_is_read_and_outlined_in_touching_pairs_at_any_angle(first):
    scene = spot(first, (FACES * 2)[first : first + 4])
    turn = cv2.getRotationMatrix2D((120, 90), first * 23, 1) + np.array([[0, 0, 30], [0, 0, 60]])
    reading = read(cv2.warpAffine(scene.picture, turn, (300, 300), borderMode=cv2.BORDER_REPLICATE), expect=4)
    outlines = {piece.face: np.array(piece.outline) for piece in reading.pieces}
    assert reading.sure
    for tile in scene.tiles:
        assert overlap(outlines[tile.face], tile.corners @ turn[:, :2].T + turn[:, 2]) > 0.8


def test_an_outline_starts_with_a_short_side():
    pieces = read(spot(1, ["6-2", "5-3", "1-1", "6-6"]).picture).pieces
    sides = [np.linalg.norm(np.diff(piece.outline, axis=0), axis=1) for piece in pieces]
    assert [round(long / short * 2) for short, long, _ in sides] == [5] * 4


def test_more_of_a_face_than_the_set_holds_is_not_sure():
    reading = read(spot(2, ["4-2", "6-6", "6-6", "4-2"]).picture)
    assert not reading.sure
    assert {(piece.face, piece.sure) for piece in reading.pieces} == {("4-2", False), ("6-6", True)}


def test_tiles_face_down_are_not_read():
    assert [read(spot(seed, []).picture).pieces for seed in range(6)] == [()] * 6


def test_a_passing_hand_never_gives_a_sure_wrong_hand():
    faces = ["2-1", "4-4", "5-1", "6-5"]
    readings = [read(spot(n, faces, hand=(24 * n, 190)).picture, expect=4) for n in range(10)]
    assert all(sorted(reading.faces) == faces for reading in readings if reading.sure)
    assert not all(reading.sure for reading in readings)


def test_never_sure_of_a_table_with_no_tiles():
    assert not any(read(picture).sure for picture in empty_tables(12))


@pytest.mark.parametrize(
    ("source", "pictures", "floor"),
    [("tables", 8, 8), ("any-make", 18, 15), *((sort, 10, 9) for sort in SORTS)],
)
@pytest.mark.exhaustive
def test_rendered_pictures(source, pictures, floor):
    tally = verdicts(read, rendered("tiles", source, range(pictures)))
    assert tally["right and sure"] >= floor
    assert tally["sure and wrong"] == 0


@pytest.mark.photographs
def test_the_drawings():
    tally = verdicts(read, photographs(PHOTOS / "tiles"))
    assert tally["right and sure"] >= 0.95 * tally.total()
    assert tally["sure and wrong"] == 0


@pytest.mark.photographs
def test_cards_are_never_surely_tiles():
    sure = {case.name: read(case.picture).sure for case in photographs(PHOTOS / "cards")}
    assert sure
    assert [name for name in sure if sure[name]] == []
