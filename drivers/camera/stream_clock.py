"""When a stream's frames were taken, which after a stall is long before they arrive."""

import math

# How much slower than ours a camera's clock may run. Sending 29.97 frames a second as 30 is half of this.
_DRIFT = 0.002


class StreamClock:
    """Turns a stream's time stamps into our own time. The promptest frame so far is taken as undelayed."""

    def __init__(self) -> None:
        self._stamp = self._offset = math.inf

    def taken_at(self, stamp: float, arrived: float) -> float:
        # FFmpeg starts the stamps again soon after it connects, and gives 0 where there are none.
        allowed = self._offset + _DRIFT * (stamp - self._stamp) if stamp > self._stamp else math.inf
        self._stamp, self._offset = stamp, min(allowed, arrived - stamp)
        return stamp + self._offset
