"""Running the check of a profile within its time limit, and before a table takes it."""

import signal
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from table_assist.core import Refusal
from table_assist.games.profiles.check import check_house_way, has_own_way
from table_assist.games.profiles.profile import Profile
from table_assist.pit.state import Pit
from table_assist.pit.tables.setup import as_pinned

# Of processor time, so that a busy machine does not fail a check.
MOST_SECONDS = 180


@contextmanager
def time_limit(seconds: float = MOST_SECONDS) -> Iterator[None]:
    """Refuse work that takes longer. Only a main thread can be interrupted, and not on Windows."""
    if not hasattr(signal, "setitimer") or threading.current_thread() is not threading.main_thread():
        yield
        return

    def stop(*_: object) -> None:
        raise Refusal(
            "too_large",
            "The check took more than {seconds} seconds: use fewer lines or side bets.",
            seconds=f"{seconds:g}",
        )

    before = signal.signal(signal.SIGPROF, stop)
    # It repeats, since the work may catch a refusal and go on.
    signal.setitimer(signal.ITIMER_PROF, seconds, 0.1)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.signal(signal.SIGPROF, before)


_PASSED: set[str] = set()


def check_before_dealing(profile: Profile, pit: Pit | None = None) -> None:
    """Set every hand by a casino's own way. One that `pit` has pinned passed before it was pinned."""
    if not has_own_way(profile) or profile.digest in _PASSED:
        return
    if pit and as_pinned(pit, profile).digest in pit.profiles:
        return
    try:
        with time_limit():
            check_house_way(profile)
    except Refusal as refusal:
        raise profile.placed(refusal) from None
    _PASSED.add(profile.digest)
