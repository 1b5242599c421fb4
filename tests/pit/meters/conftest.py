import pytest

from table_assist.audit.integrity.verify import verify
from tests.support.pit.meters import MeterTable


@pytest.fixture
def one(floor):
    """A table with the meter. Whatever a test does with it, the chain must verify."""
    yield MeterTable(floor, "T1")
    assert verify(floor.folder).error is None


@pytest.fixture
def two(floor, one):
    return MeterTable(floor, "T2")
