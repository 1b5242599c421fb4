"""Reading the table's spots from a run of frames. A reading is sure only if several frames agree."""

import math
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field

from msgspec.structs import replace

from drivers.camera import regions
from drivers.camera.messages import CameraSighting, Watch
from drivers.camera.splits import low_hand
from drivers.vision.reading import Picture, Reading, Recogniser, recogniser
from table_assist.rounds.inputs.camera_messages import CUP, CameraReading

# The readings that must agree. Each has its own frame, after one frame that shows the spot at rest.
AGREEING_FRAMES = 3


@dataclass
class _Spot:
    """One spot since it last moved: its thumbnail (`still`), and its `readings`."""

    still: Picture
    readings: list[Reading] = field(default_factory=list)
    has_moved: bool = False
    reported: CameraReading | None = None

    @property
    def is_read(self) -> bool:
        """Whether reading is over until it moves. With enough tries, a wrong reading would become sure."""
        return len(self.readings) == AGREEING_FRAMES or any(not each.pieces for each in self.readings)


def untaught(watch: Watch) -> Recogniser:
    return recogniser(watch.look.kind)


class Watcher:
    def __init__(self, recognisers: Callable[[Watch], Recogniser] = untaught):
        self._recognisers = recognisers
        self._watch: Watch | None = None
        self._spots: dict[str, _Spot] = {}
        # The dice as they last lay. They stay in the cup from one round to the next.
        self._last_throw: Reading | None = None

    @property
    def unread(self) -> frozenset[str]:
        """The spots that it has finished looking at, and at which it read nothing."""
        return frozenset(name for name, spot in self._spots.items() if spot.is_read and not spot.reported)

    def watch(self, watch: Watch | None) -> None:
        """Set the spots to read, and forget what was seen for another round, step or recogniser."""
        before, self._watch = self._watch, watch
        if watch and before and _setting(watch) == _setting(before):
            kept = watch.look.spots.items() & before.look.spots.items()
            self._spots = {name: self._spots[name] for name, _ in kept if name in self._spots}
        else:
            self._spots = {}

    def see(self, picture: Picture) -> CameraSighting | None:
        """Take the next frame, and return the spots that have come to rest with something new."""
        watch, sights = self._watch, {}
        if watch is None:
            return None
        for name in watch.look.spots:
            sight = self._at(watch, name, picture)
            if sight and sight != self._spots[name].reported:
                sights[name] = self._spots[name].reported = sight
        if not sights:
            return None
        kept = regions.blacked_out(picture, (watch.regions[name] for name in sights))
        return CameraSighting(watch, sights, regions.jpeg(kept))

    def _at(self, watch: Watch, name: str, picture: Picture) -> CameraReading | None:
        region, count = watch.regions[name], watch.look.spots[name]
        patch = regions.patch_of(picture, region)
        thumbnail, spot = regions.thumbnail(patch), self._spots.get(name)
        if spot is None or regions.has_moved(spot.still, thumbnail):
            reported = spot.reported if spot else None
            self._spots[name] = _Spot(thumbnail, has_moved=spot is not None, reported=reported)
            return None
        if spot.is_read or (name in watch.look.known and not spot.has_moved):
            return None
        spot.readings.append(self._recognisers(watch)(patch, count))
        if len(spot.readings) < AGREEING_FRAMES:
            return None

        reading, sight = agreed(spot.readings, count)
        if 2 * len(reading.pieces) < count:
            return None
        if name == CUP:
            return self._throw(spot, reading, sight)
        corners = regions.corners_in(picture, region)
        lows = {low_hand(each.pieces, corners, region.low_edge) for each in spot.readings}
        return replace(sight, low=lows.pop()) if watch.look.splits and len(lows) == 1 else sight

    def _throw(self, spot: _Spot, reading: Reading, sight: CameraReading) -> CameraReading | None:
        """Return a throw, or None if the dice lie as before. It is sure only if the cup was seen to move."""
        before = self._last_throw
        if len(reading.pieces) == 3:
            self._last_throw = reading
        if before and _same_positions(before, reading):
            return None
        return replace(sight, sure=sight.sure and spot.has_moved)


def agreed(readings: list[Reading], count: int, at_rest: bool = True) -> tuple[Reading, CameraReading]:
    """Return the usual reading of a spot that has `count` pieces, and what to report of it."""
    usual, votes = Counter(map(_faces, readings)).most_common(1)[0]
    reading = next(each for each in reversed(readings) if _faces(each) == usual)
    sure = at_rest and votes == len(readings) and len(usual) == count and all(each.sure for each in readings)
    likeliest = sorted(reading.pieces, key=lambda piece: not piece.sure)[:count]
    return reading, CameraReading(tuple(sorted((piece.face for piece in likeliest), reverse=True)), sure)


def _setting(watch: Watch) -> tuple[object, ...]:
    return watch.look.moment, watch.version, watch.taught


def _faces(reading: Reading) -> tuple[str, ...]:
    return tuple(sorted(reading.faces))


def _same_positions(before: Reading, after: Reading) -> bool:
    return all(
        any(
            piece.face == old.face and math.dist(piece.centre, old.centre) < math.dist(*piece.outline[:2]) / 3
            for old in before.pieces
        )
        for piece in after.pieces
    )
