"""When a stream's frames were taken, which after a stall is long before they arrive."""

import math

# How much slower than our clock the stamps may run. Some cameras stamp 24 frames a second as if they were 25.
_DRIFT = 0.05
# The same while decoding is too busy to be sure of keeping up: then the frames may really be old.
_BUSY_DRIFT = 0.002


class StreamClock:
    """Turns a stream's time stamps into our own time. The promptest frame so far is taken as undelayed."""

    def __init__(self) -> None:
        self._stamp = self._offset = math.inf

    def taken_at(self, stamp: float, arrived: float, decoding: float) -> float:
        """Return when a frame was taken. `decoding` is the processor time that it took."""
        step = stamp - self._stamp
        drift = _DRIFT if decoding < step / 2 else _BUSY_DRIFT
        # FFmpeg starts the stamps again soon after it connects, and gives 0 where there are none.
        allowed = self._offset + drift * step if step > 0 else math.inf
        self._stamp, self._offset = stamp, min(allowed, arrived - stamp)
        return stamp + self._offset
