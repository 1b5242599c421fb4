"""The labelled photographs, which are kept beside the repository and not in it."""

from collections import Counter
from pathlib import Path

import pytest

from benchmarks.vision import verdict

PHOTOS = Path(__file__).parents[4] / "shared" / "photos"

needs_photos = pytest.mark.skipif(not PHOTOS.is_dir(), reason="no labelled photographs in ../shared/photos")


def verdicts(read, cases):
    return Counter(verdict(read, case)[0] for case in cases)
