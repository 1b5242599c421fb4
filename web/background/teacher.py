"""Running the attempt at teaching that a supervisor has started, and recording how it ends."""

import logging
import pkgutil
import time
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

from table_assist.core import Refusal
from table_assist.pit.teaching import attempts
from table_assist.pit.teaching.attempts import FailTeaching, FinishTeaching
from table_assist.pit.teaching.models import Result, Teaching
from table_assist.rounds.inputs.camera_messages import Kind
from table_assist.service.floor import Floor
from web.background.periodic import PeriodicJob
from web.server.workers import Workers

log = logging.getLogger(__name__)

# Given by name, since only the worker process may import OpenCV.
JOB = "drivers.camera.teaching_job:teach_table"
_LONGEST_SECONDS = 30 * 60


class _Run(NamedTuple):
    attempt: tuple[str, Kind, int]
    began: float
    outcome: Future[tuple[str, Result]]


class Teacher(PeriodicJob):
    """Follows the pit, so that the ledger alone says whether teaching is under way."""

    def __init__(self, floor: Floor):
        self._floor = floor
        self._current: _Run | None = None
        self._workers, self._waiter = Workers(1), ThreadPoolExecutor(1, "teacher")
        # It is not started again by itself, in case it was what stopped the server.
        self._interrupted = attempts.running(floor.pit)
        super().__init__(seconds=0.5, at_once=True)

    def run_once(self) -> None:
        pit, run = self._floor.pit, self._current
        attempt = attempts.running(pit)
        if run and run.attempt != attempt:
            self._stop()
        elif attempt:
            table, kind, _ = attempt
            if run is None and attempt != self._interrupted:
                order = JOB, self._floor.folder, table, kind, pit.teaching_at(table, kind)
                outcome = self._waiter.submit(lambda: self._workers.run(_teach, *order))
                self._current = _Run(attempt, time.monotonic(), outcome)
            elif ending := _ending(attempt, run):
                # If this cannot be recorded, the next turn tries again.
                self._floor.do(ending, table=table)

    def close(self) -> None:
        super().close()
        self._stop()
        self._waiter.shutdown(wait=False, cancel_futures=True)

    def _stop(self) -> None:
        run, self._current = self._current, None
        # More than once, if the process had not yet been started.
        while run and not run.outcome.done():
            self._workers.close(at_once=True)
            time.sleep(0.01)
        self._workers.close(at_once=True)


def _ending(attempt: tuple[str, Kind, int], run: _Run | None) -> FinishTeaching | FailTeaching | None:
    """Return the command that ends an attempt, or None while it may go on."""
    _, kind, number = attempt
    if run is None:
        return FailTeaching(kind, number, attempts.INTERRUPTED)
    if not run.outcome.done():
        is_late = time.monotonic() - run.began > _LONGEST_SECONDS
        return FailTeaching(kind, number, attempts.TOO_SLOW) if is_late else None
    match error := run.outcome.exception():
        case None:
            return FinishTeaching(kind, number, *run.outcome.result())
        case Refusal(code="unavailable"):
            why = attempts.INTERRUPTED
        case Refusal(reason=attempts.TOO_FEW):
            why = attempts.TOO_FEW
        case Refusal(code="cannot_teach"):
            why = attempts.UNFIT
        case Refusal():
            why = attempts.failed_with(str(error))
        case _:
            log.error("Teaching failed.", exc_info=error)
            why = attempts.failed_with(f"{getattr(error, 'strerror', None) or type(error).__name__}.")
    return FailTeaching(kind, number, why)


def _teach(job: str, folder: Path, table: str, kind: Kind, teaching: Teaching) -> tuple[str, Result]:
    outcome: tuple[str, Result] = pkgutil.resolve_name(job)(folder, table, kind, teaching)
    return outcome
