import pytest

from tests.books.felt import MORNING, Felt
from tests.casino import Clock


@pytest.fixture
def clock():
    return Clock(MORNING)


@pytest.fixture
def felt(floor):
    return Felt(floor, limits={"main": (100, 500_000)})
