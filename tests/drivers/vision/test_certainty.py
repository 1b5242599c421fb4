import numpy as np
import pytest

from drivers.vision.network import WEIGHTS
from drivers.vision.pipped.certainty import Certainty
from drivers.vision.pipped.evidence import Evidence, Find
from drivers.vision.pipped.geometry import SQUARE, area, parallelogram, unturned

CERTAINTY = Certainty(real={"piece": 1}, right={"face": 1}, most_doubt=0.05)


def find(real=0.9999, right=0.9999, whole=True):
    evidence = Evidence(*[0] * len(Evidence._fields))
    piece, face = (np.log(each / (1 - each)) for each in (real, right))
    return Find("3", SQUARE, evidence._replace(piece=piece, face=face), whole)


@pytest.mark.parametrize(
    ("finds", "expect", "pieces", "sure"),
    [
        ([find(right=0.97)], None, 1, True),
        ([find(right=0.97)] * 2, None, 2, False),
        ([find(), find(real=0.1)], None, 1, False),
        ([find(), find(real=0.1)], 1, 1, True),
        ([find()], 2, 1, False),
        ([find(whole=False)], 1, 1, False),
        ([find(real=0.01)], None, 0, False),
    ],
    ids=["one doubt", "doubts add up", "maybe another", "no other expected", "too few", "cut off", "nothing"],
)
def test_when_a_reading_is_sure(finds, expect, pieces, sure):
    reading = CERTAINTY.reading(finds, expect)
    assert (len(reading.pieces), reading.sure) == (pieces, sure)


def test_a_stretched_face_keeps_its_area_and_is_turned_as_little_as_can_be():
    corners = parallelogram(np.array([50, 60]), 20, np.pi + 0.2, 0.3 + 0.1j)
    assert area(corners) == pytest.approx(400)
    assert (np.sign(unturned(corners) - (50, 60)) == np.sign(SQUARE)).all()


def test_the_weights_stay_within_25_megabytes():
    assert sum(file.stat().st_size for file in WEIGHTS.iterdir()) <= 25_000_000
