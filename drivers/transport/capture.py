"""A device's latest raw bytes, for a technician. They hold hidden cards, so they stay in memory."""

import struct
import threading
import time

_HEAD = struct.Struct("<dH")
_LONGEST = 4096


class Capture:
    """Holds at most `size` bytes, times included, and forgets the older half when it is full."""

    def __init__(self, size: int = 32768) -> None:
        self._half = size // 2
        self._older, self._newer = bytearray(), bytearray()
        self._clock_offset = float("-inf")
        self._lock = threading.Lock()

    def keep(self, chunk: bytes) -> None:
        # If the wall clock is set back, hidden cards must not seem to have come before their round.
        steady = time.monotonic()
        self._clock_offset = max(self._clock_offset, time.time() - steady)
        chunk = chunk[-min(_LONGEST, self._half - _HEAD.size) :]
        with self._lock:
            if len(self._newer) + _HEAD.size + len(chunk) > self._half:
                self._older, self._newer = self._newer, bytearray()
            self._newer += _HEAD.pack((steady + self._clock_offset) * 1000, len(chunk)) + chunk

    def before(self, cut_off_ms: int) -> list[tuple[int, bytes]]:
        with self._lock:
            kept = bytes(self._older + self._newer)
        chunks, at = [], 0
        while at < len(kept):
            arrived, size = _HEAD.unpack_from(kept, at)
            if arrived >= cut_off_ms:
                break
            at += _HEAD.size + size
            chunks.append((int(arrived), kept[at - size : at]))
        return chunks
