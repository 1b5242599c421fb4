"""The networks were trained on these photographs, so these tests only guard against regressions.

docs/developers/reading-cards.md gives the figures for photographs that were left out.
"""

from itertools import islice

import pytest

from benchmarks.vision import photographs
from drivers.vision.cards import read
from tests.support.drivers.photos import verdicts
from tests.support.plugins.skips import PHOTOS

pytestmark = pytest.mark.photographs


def test_nineteen_photographs_in_twenty_are_right_and_sure_and_none_is_sure_and_wrong():
    tally = verdicts(read, photographs(PHOTOS / "cards"))
    assert tally["sure and wrong"] == 0
    assert tally["right and sure"] >= 0.95 * tally.total() > 0


def test_dice_and_tiles_are_never_surely_cards():
    others = [case for kind in ("dice", "tiles") for case in islice(photographs(PHOTOS / kind), 0, None, 12)]
    assert others
    assert [case.name for case in others if read(case.picture).sure] == []
