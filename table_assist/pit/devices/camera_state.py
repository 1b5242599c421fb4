"""What the pit knows of a table's camera, and so whether a reading may be sure."""

import math
from typing import Any, Literal, Self

from msgspec import Struct
from msgspec.structs import replace

from table_assist.pieces.pack import Piece
from table_assist.pit.devices.camera_regions import Health, Region
from table_assist.rounds.inputs.camera_messages import CameraReading, CheckedReading, Kind

# How the picture compares with the one that was kept when the camera passed.
View = Literal["steady", "knocked", "covered"]
PictureFault = Literal["small", "blurred", "glare", "dark", "unsteady"]

# The rate of corrections is over this many readings of one kind.
LATEST_READINGS = 100
# A box is the one that passed while no corner is further from where it was, as a share of the picture.
_NUDGE = 0.015


class Sample(Struct, frozen=True):
    """One picture of a trial, by spot. `confirmed` is empty until the installer has checked it."""

    frame: str
    sights: dict[str, CameraReading]
    faults: dict[str, tuple[PictureFault, ...]]
    confirmed: dict[str, tuple[Piece, ...]] = {}

    def checked(self, kind: Kind, confirmed: dict[str, tuple[Piece, ...]]) -> tuple[CheckedReading, ...]:
        return tuple(
            CheckedReading(kind, spot, self.frame, self.sights[spot].pieces, self.sights[spot].sure, pieces)
            for spot, pieces in confirmed.items()
        )


class Trial(Struct, frozen=True):
    """One attempt at commissioning. Each step gives the number of pieces to lay at each of its spots.

    One that has `failed` is kept, since a mistyped entry may be the cause.
    """

    steps: tuple[dict[str, int], ...]
    samples: tuple[Sample, ...] = ()
    retaken: int = 0
    failed: bool = False

    @property
    def done(self) -> int:
        """The number of steps that the installer has confirmed, which is the index of the next."""
        return sum(bool(sample.confirmed) for sample in self.samples)

    @property
    def spots(self) -> list[str]:
        return list(dict.fromkeys(spot for step in self.steps for spot in step))


class Corrections(Struct, frozen=True):
    """The latest readings, oldest first: "." if right, "c" if corrected, and "s" if it was also sure.

    `unread` has how many times in a row nothing was read at each spot.
    """

    latest: str = ""
    unread: dict[str, int] = {}

    @property
    def corrected(self) -> int:
        return len(self.latest) - self.latest.count(".")

    @property
    def sure_and_corrected(self) -> int:
        return self.latest.count("s")

    def with_reading(self, reading: CheckedReading) -> Self:
        mark = "." if not reading.corrected else "s" if reading.sure else "c"
        unread = self.unread | {reading.spot: 0 if reading.read else self.unread.get(reading.spot, 0) + 1}
        return replace(self, latest=(self.latest + mark)[-LATEST_READINGS:], unread=unread)


class Result(Struct, frozen=True):
    """How a trial ended. `faults` gives the spots at which each was found."""

    passed: bool
    right_and_sure: int
    asked: int
    sure_and_wrong: int
    faults: dict[PictureFault, tuple[str, ...]] = {}


class KindRecord(Struct, frozen=True):
    """A camera's record at reading dice, tiles or cards. `passed` has the boxes in which it may be sure."""

    passed: dict[str, Region] = {}
    # The taught file that it passed with, or None for no file, and then each that was approved since.
    passed_with: tuple[str | None, ...] = ()
    trial: Trial | None = None
    result: Result | None = None
    result_at: int | None = None
    corrections: Corrections = Corrections()
    # It lost its pass by being corrected too often.
    worse: bool = False
    # Its taught file cannot be loaded.
    bad_file: bool = False


class Camera(Struct, frozen=True):
    """A table's camera. `health` is None at a table that has none. `version` counts its calibrations.

    `reference` is the frame that `view` is measured against.
    """

    health: Health | None = None
    regions: dict[str, Region] = {}
    version: int = 0
    records: dict[Kind, KindRecord] = {}
    reference: str | None = None
    view: View = "steady"

    def record(self, kind: Kind) -> KindRecord:
        return self.records.get(kind) or KindRecord()

    def with_record(self, kind: Kind, **changes: Any) -> Self:
        return replace(self, records=self.records | {kind: replace(self.record(kind), **changes)})

    def has_passed(self, kind: Kind, spot: str) -> bool:
        """Return whether it passed with this box as it is now. Small moves do not add up to a large one."""
        then, now = self.record(kind).passed.get(spot), self.regions.get(spot)
        return bool(then and now and max(map(math.dist, then.corners, now.corners)) <= _NUDGE)

    def may_be_sure(self, kind: Kind, spot: str) -> bool:
        return self.view == "steady" and not self.record(kind).bad_file and self.has_passed(kind, spot)

    def calibrated(self, regions: dict[str, Region]) -> Self:
        """Return the camera with new boxes. A trial is dropped if any of its own has changed."""
        camera = replace(self, regions=regions, version=self.version + 1)
        kept = {spot for spot, now in regions.items() if now.corners == self.regions.get(spot, now).corners}
        for kind, record in self.records.items():
            if record.trial and not kept.issuperset(record.trial.spots):
                camera = camera.with_record(kind, trial=None)
        return camera

    def retaught(self, kind: Kind, taught: str | None, *, approved: bool) -> Self:
        """Return the camera once it reads `kind` with another file.

        One that is `approved` scored no worse than the last, so a pass stands. A rollback has no score.
        """
        record = self.record(kind)
        files = (*record.passed_with, taught) if approved else record.passed_with
        passed = record.passed if taught in files else {}
        return self.with_record(
            kind, passed=passed, passed_with=files, corrections=Corrections(), trial=None, bad_file=False
        )

    def with_checked(self, readings: tuple[CheckedReading, ...]) -> Self:
        """Count a round's readings, unless a knock or a cover already explains their errors."""
        camera = self
        for each in readings if self.view == "steady" else ():
            corrections = camera.record(each.kind).corrections.with_reading(each)
            camera = camera.with_record(each.kind, corrections=corrections)
        return camera
