"""`table-assist`, with 5 ms added to every commit."""

import resource
import time
from collections.abc import Iterator
from contextlib import contextmanager

from table_assist.cli import main
from table_assist.ledger.writer import Ledger

_transaction = Ledger.transaction


@contextmanager
def _slowed(ledger: Ledger) -> Iterator[None]:
    with _transaction(ledger):
        yield
    time.sleep(0.005)


if __name__ == "__main__":
    Ledger.transaction = _slowed
    # The limit that a shell would give it, and not the load generator's.
    resource.setrlimit(resource.RLIMIT_NOFILE, (1024, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    main()
