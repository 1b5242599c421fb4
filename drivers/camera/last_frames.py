"""The last two frames that a worker looked at, in case the dealer enters what it could not read."""

import time
from collections import deque
from typing import NamedTuple

from msgspec.structs import replace

from drivers.camera import regions
from drivers.camera.messages import Watch
from drivers.camera.teaching_messages import FrameRequest, KeptFrame
from drivers.vision.reading import Picture

# Reading every seat can take a second or two. An older frame is from before the camera stalled.
_OLDEST_SECONDS = 4


class _Frame(NamedTuple):
    watch: Watch
    picture: Picture
    at: float


class LastFrames:
    def __init__(self) -> None:
        self._watch: Watch | None = None
        self._frames: deque[_Frame] = deque(maxlen=2)

    def watch(self, watch: Watch | None) -> None:
        self._watch = watch

    def see(self, picture: Picture) -> None:
        if self._watch:
            self._frames.append(_Frame(self._watch, picture, time.monotonic()))

    def kept(self, request: FrameRequest) -> KeptFrame | None:
        """Return the last frame, with only those of the spots that were being read and were at rest."""
        asked = request.watch
        if len(self._frames) < 2 or time.monotonic() - self._frames[-1].at > _OLDEST_SECONDS:
            return None
        spots = {spot: count for spot, count in asked.look.spots.items() if self._is_at_rest(asked, spot)}
        if not spots:
            return None
        picture = regions.blacked_out(self._frames[-1].picture, (asked.regions[spot] for spot in spots))
        return KeptFrame(replace(asked, look=replace(asked.look, spots=spots)), regions.jpeg(picture))

    def _is_at_rest(self, asked: Watch, spot: str) -> bool:
        if any(_permission(each.watch, spot) != _permission(asked, spot) for each in self._frames):
            return False
        patches = (regions.patch_of(each.picture, asked.regions[spot]) for each in self._frames)
        return not regions.has_moved(*map(regions.thumbnail, patches))


def _permission(watch: Watch, spot: str) -> tuple[int | None, ...]:
    """Return the round, calibration and number of pieces for which a watch lets a spot be seen."""
    return watch.look.round, watch.look.since, watch.version, watch.look.spots.get(spot)
