"""The Games page's worker processes, and the results that they have given.

They are apart from the reports' workers, so neither waits for the other. One reads drafts, which is quick.
The other takes one slow job at a time, for which no request waits: a page asks again until it is done.
"""

import threading
import time
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar

from table_assist.core import Refusal
from table_assist.games.profiles.check import ProfileCheck
from table_assist.games.profiles.profile import Profile
from table_assist.games.profiles.trial import Trial
from table_assist.reports.queries import par_sheets
from table_assist.service import profile_work as work
from web.server.workers import Workers

T = TypeVar("T")

_MOST_KEPT = 64
_MOST_QUEUED = 24
# A job that no page has asked about for this long is for a draft that has changed since.
_ABANDONED_SECONDS = 90


@dataclass
class _Job:
    asked: float
    outcome: Future[Any] = field(default_factory=Future)


class ProfileJobs:
    def __init__(self, folder: Path):
        self._par_sheets = folder / par_sheets.FOLDER
        self._quick, self._slow = Workers(1, most_waiting=3), Workers(1)
        self._queue = ThreadPoolExecutor(1, "profile-jobs")
        self._jobs: dict[Hashable, _Job] = {}
        self._lock = threading.Lock()
        self._closed = False
        self.read = lru_cache(_MOST_KEPT)(self._read)

    def _read(self, text: str) -> work.Draft:
        return self._quick.run(work.read_draft, text)

    def try_hands(self, text: str, typed: dict[str, str]) -> Trial:
        return self._quick.run(work.try_draft, text, typed)

    def check(self, profile: Profile) -> ProfileCheck | None:
        """Return the check, or None while it runs. Raise the refusal of a profile that fails it."""
        return self._result(profile.digest, work.run_check, work.packed(profile), self._par_sheets)

    def differences(self, dealt: Profile, proposed: Profile) -> work.Differences | None:
        profiles = work.packed(dealt), work.packed(proposed)
        return self._result(
            (dealt.digest, proposed.digest), work.find_differences, *profiles, self._par_sheets
        )

    def close(self) -> None:
        self._closed = True
        self._queue.shutdown(wait=False, cancel_futures=True)
        self._quick.close()
        self._slow.close(at_once=True)

    def _result(self, key: Hashable, function: Callable[..., T], *args: object) -> T | None:
        with self._lock:
            job = self._jobs.pop(key, None)
            if job is None or job.outcome.cancelled():
                if self._unfinished() >= _MOST_QUEUED:
                    return None
                self._queue.submit(self._run, job := _Job(time.monotonic()), function, args)
            job.asked = time.monotonic()
            # Work that was interrupted is reported once, and tried afresh.
            if not (job.outcome.done() and _interrupted(job.outcome.exception())):
                self._jobs[key] = job
            for old in [key for key, each in self._jobs.items() if each.outcome.done()][:-_MOST_KEPT]:
                del self._jobs[old]
        return job.outcome.result() if job.outcome.done() and not job.outcome.cancelled() else None

    def _run(self, job: _Job, function: Callable[..., object], args: tuple[object, ...]) -> None:
        with self._lock:
            if self._closed or time.monotonic() - job.asked > _ABANDONED_SECONDS:
                job.outcome.cancel()
        if not job.outcome.cancelled():
            try:
                job.outcome.set_result(self._slow.run(function, *args))
            except Exception as error:
                job.outcome.set_exception(error)
        with self._lock:
            idle = not self._unfinished()
        if idle:
            # The worker holds a table of every hand, which is needed a few times a year.
            self._slow.close()

    def _unfinished(self) -> int:
        return sum(not job.outcome.done() for job in self._jobs.values())


def _interrupted(error: BaseException | None) -> bool:
    return error is not None and not (isinstance(error, Refusal) and error.code != "unavailable")
