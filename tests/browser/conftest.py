import pytest

from tests.support.browser.console import ServedCasino
from tests.support.casino import staffed_floor
from tests.support.client import serving
from web.server.workers import Workers


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    """For tests that need only a table of their own."""
    with staffed_floor(tmp_path_factory.mktemp("shared") / "casino") as floor, serving(floor) as server:
        # Its dashboard works out the odds of every profile dealt here, which would hold up other servers.
        server.casino.workers = Workers()
        yield server
        server.casino.workers.close(at_once=True)


@pytest.fixture
def casino(screens, shared_server):
    return ServedCasino(screens, shared_server)
