"""Worker processes for long jobs. In a thread, such a job would hold the interpreter and slow every table."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from multiprocessing.context import SpawnContext, SpawnProcess
from typing import TypeVar, TypeVarTuple

from table_assist.core import Refusal

Args = TypeVarTuple("Args")
T = TypeVar("T")

# Each caller holds one of the web server's threads while it waits, and dealers need the rest.
_MOST_WAITING = 6
NICENESS = 10


class LowPriorityProcess(SpawnProcess):
    def start(self) -> None:
        """Start at a lower priority. The parent sets it, so that even the imports yield to the tables."""
        super().start()
        if hasattr(os, "setpriority") and self.pid:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self.pid, os.getpriority(os.PRIO_PROCESS, 0) + NICENESS)


class _WorkerContext(SpawnContext):
    Process = LowPriorityProcess


class Workers:
    """A pool of worker processes, started on first use."""

    def __init__(self, processes: int = 2, most_waiting: int = _MOST_WAITING):
        self._processes = processes
        self._pool: ProcessPoolExecutor | None = None
        self._lock = threading.Lock()
        self._free_slots = threading.Semaphore(most_waiting)

    def run(self, work: Callable[[*Args], T], *args: *Args) -> T:
        """Return the result of `work`, a module-level function that opens its own connection."""
        if not self._free_slots.acquire(blocking=False):
            raise Refusal("unavailable", "Too many reports are being made. Try again shortly.")
        try:
            with self._lock:
                self._pool = self._pool or ProcessPoolExecutor(self._processes, _WorkerContext(), _start)
                future = self._pool.submit(work, *args)
            return future.result()
        except BrokenProcessPool:
            self.close()
            raise Refusal("unavailable", "The report was interrupted. Try again.") from None
        finally:
            self._free_slots.release()

    def close(self, at_once: bool = False) -> None:
        """End the workers when their work is done, or `at_once`. A later job starts new ones."""
        with self._lock:
            pool, self._pool = self._pool, None
        if pool:
            # Before Python 3.14 a pool has no public way to stop work that has begun.
            for process in list(pool._processes.values()) if at_once else ():
                process.kill()
            pool.shutdown(cancel_futures=True)


def _start() -> None:
    # Ctrl-C reaches every process of the terminal, and the server ends its workers itself.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
