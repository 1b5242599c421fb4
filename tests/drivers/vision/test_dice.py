from concurrent.futures import ThreadPoolExecutor
from itertools import islice

import cv2
import numpy as np
import pytest

from benchmarks.vision import empty_tables, photographs, rendered
from drivers.vision.dice import read
from drivers.vision.pipped.candidates import overlap
from hardware_sim.render.pictures.fixed import DICE_SORTS
from hardware_sim.render.pictures.table import tiles_table
from tests.support.drivers.photos import verdicts
from tests.support.plugins.skips import PHOTOS


def cup(seed, dice, **options):
    return tiles_table(seed, dice, cup=(10, 10, 170, 170), size=(190, 190), **options)


@pytest.mark.parametrize("dice", [[1, 1, 1], [4, 4, 1], [2, 3, 5], [6, 6, 4]])
def test_a_tables_dice_with_a_large_red_one_and_a_red_four(dice):
    scene = cup(sum(dice), dice)
    reading = read(scene.picture, expect=3)
    drawn = sorted(scene.dice, key=lambda die: die.corners[:, 0].mean())
    assert reading.sure
    assert reading.faces == [die.face for die in drawn]
    for sighted, die in zip(reading.pieces, drawn, strict=True):
        assert sighted.centre == pytest.approx(die.corners.mean(axis=0), abs=3)


def test_expecting_a_count_never_changes_what_is_read():
    picture = cup(1, [2, 5]).picture
    assert read(picture).sure
    assert (read(picture, expect=3).pieces, read(picture, expect=3).sure) == (read(picture).pieces, False)


def test_a_die_cut_by_the_edge_of_the_picture_is_not_sure():
    scene = cup(3, [6, 5, 4])
    middle = max(die.corners[:, 0].mean() for die in scene.dice)
    assert not read(scene.picture[:, : round(middle) + 3]).sure


def test_a_passing_hand_never_gives_a_sure_wrong_throw():
    readings = [read(cup(n, [3, 5, 6], hand=(20 * n, 150)).picture, expect=3) for n in range(10)]
    assert all(sorted(reading.faces) == ["3", "5", "6"] for reading in readings if reading.sure)
    assert not all(reading.sure for reading in readings)


@pytest.mark.parametrize("size", [(1, 1), (3, 4000), (4000, 13), (40, 40)])
def test_a_blank_picture_of_any_shape_holds_nothing(size):
    reading = read(np.zeros((*size, 3), np.uint8))
    assert (reading.pieces, reading.sure) == ((), False)


def test_a_large_or_a_grey_picture_reads_the_same():
    picture = cup(2, [1, 4, 6]).picture
    grey = cv2.cvtColor(cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR)
    assert sorted(read(cv2.resize(picture, (3000, 3000))).faces) == sorted(read(grey).faces) == list("146")


def test_cameras_on_several_threads_do_not_mix_their_pictures():
    pictures = [cup(value, [value] * 3).picture for value in range(1, 7)]
    with ThreadPoolExecutor(3) as pool:
        assert [each.faces for each in pool.map(read, pictures)] == [[face] * 3 for face in "123456"]


def test_never_sure_of_a_table_with_no_dice():
    assert not any(read(picture).sure for picture in empty_tables(12))


@pytest.mark.photographs
def test_cards_and_tiles_are_never_surely_dice():
    others = [case for kind in ("cards", "tiles") for case in photographs(PHOTOS / kind)]
    assert others
    assert [case.name for case in others if read(case.picture).sure] == []


@pytest.mark.exhaustive
def test_dice_of_any_make():
    tally = verdicts(read, rendered("dice", "any-make", range(24)))
    assert tally["right and sure"] >= 19
    assert tally["sure and wrong"] == 0


@pytest.mark.exhaustive
@pytest.mark.parametrize("sort", DICE_SORTS)
def test_fixed_cameras(sort):
    tally = verdicts(read, rendered("dice", sort, range(12)))
    assert tally["right and sure"] >= 9
    assert tally["sure and wrong"] == 0


@pytest.mark.parametrize("stretch", [(1.6, 1), (1, 1.6)])
def test_a_stretched_face_is_outlined_as_it_is_seen(stretch):
    scene = cup(4, [2, 3, 6])
    reading = read(cv2.resize(scene.picture, None, fx=stretch[0], fy=stretch[1]))
    outlines = {piece.face: np.array(piece.outline) for piece in reading.pieces}
    assert reading.sure
    assert min(overlap(outlines[die.face], die.corners * stretch) for die in scene.dice) > 0.8


def test_small_dice_are_found_in_a_large_frame():
    frame = cv2.copyMakeBorder(cup(5, [2, 4, 5]).picture, 400, 490, 900, 830, cv2.BORDER_REPLICATE)
    reading = read(frame)
    assert (sorted(reading.faces), reading.sure) == (["2", "4", "5"], True)


@pytest.mark.photographs
def test_the_photographs_that_were_trained_on_are_still_read():
    """A guard against regressions. The fair figures leave each source out of training."""
    tally = verdicts(read, islice(photographs(PHOTOS / "dice"), 0, None, 3))
    assert tally["sure and wrong"] == 0
    assert tally["right and sure"] >= 0.9 * tally.total() > 0
