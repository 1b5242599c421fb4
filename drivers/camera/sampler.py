"""Reading one step of commissioning: as in play, but with an answer even where nothing can be read."""

from collections.abc import Callable, Sequence

from drivers.camera import regions
from drivers.camera.messages import SampleReply, SampleRequest, TakenSample, Watch
from drivers.camera.picture_faults import measure, picture_faults
from drivers.camera.watcher import AGREEING_FRAMES, agreed
from drivers.vision.reading import Picture, Recogniser

# After this many frames, a box that has not come to rest is read as it is.
_MOST_FRAMES = 16


def take_sample(
    watch: Watch, frames: Sequence[Picture], read: Recogniser, moving: Sequence[str] = ()
) -> TakenSample:
    """Read each spot in every frame, and measure it in the last. Spots that are `moving` cannot be sure."""
    sights, faults, kind = {}, {}, watch.look.kind
    for spot, count in watch.look.spots.items():
        region = watch.regions[spot]
        readings = [read(regions.patch_of(frame, region), count) for frame in frames]
        reading, sights[spot] = agreed(readings, count, at_rest=spot not in moving)
        found = picture_faults(measure(frames[-1], region, kind, count, reading), kind)
        if found := (*found, "unsteady") if spot in moving else found:
            faults[spot] = found
    kept = regions.blacked_out(frames[-1], (watch.regions[spot] for spot in sights))
    return TakenSample(sights, faults, regions.jpeg(kept))


class Sampler:
    """Gathers the frames for a `SampleRequest`."""

    def __init__(self, recognisers: Callable[[Watch], Recogniser]):
        self._recognisers = recognisers
        self._request: SampleRequest | None = None
        self._frames: list[Picture] = []
        self._seen = 0
        self._last_sample: dict[str, Picture] = {}

    def start(self, request: SampleRequest | None) -> SampleReply | None:
        """Start on a request, or stop. Return the answer to any that is given up."""
        given_up, self._request, self._frames, self._seen = self._request, request, [], 0
        return SampleReply(given_up.number) if given_up else None

    def see(self, picture: Picture) -> SampleReply | None:
        request = self._request
        if request is None:
            return None
        self._frames, self._seen = [*self._frames[-AGREEING_FRAMES:], picture], self._seen + 1
        if self._seen <= AGREEING_FRAMES:
            return None
        watch, frames = request.watch, self._frames
        first, *later = (_thumbnails(watch, frame) for frame in frames)
        moving = [spot for spot in first if any(regions.has_moved(first[spot], each[spot]) for each in later)]
        if moving and self._seen < _MOST_FRAMES:
            return None
        self.start(None)
        before = self._last_sample
        same = (spot for spot in first if spot in before and not regions.has_moved(before[spot], first[spot]))
        if request.must_differ and (unchanged := next(same, None)):
            return SampleReply(request.number, unchanged=unchanged)
        self._last_sample = first
        return SampleReply(request.number, take_sample(watch, frames[1:], self._recognisers(watch), moving))


def _thumbnails(watch: Watch, picture: Picture) -> dict[str, Picture]:
    return {
        spot: regions.thumbnail(regions.patch_of(picture, watch.regions[spot])) for spot in watch.look.spots
    }
