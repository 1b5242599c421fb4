"""Commissioning a camera: for each kind of piece, a trial in which an installer checks every reading."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from table_assist.core import Event, Reason, Refusal, Stamp, because
from table_assist.core.permits import SUPERVISOR, Permit
from table_assist.games import find_game
from table_assist.pit import log_groups as groups
from table_assist.pit.declarations import PitCommand, PitEvent
from table_assist.pit.devices import camera_trials as trials
from table_assist.pit.devices.camera import check_between_rounds
from table_assist.pit.devices.camera_fields import KINDS, KindField, short_digest
from table_assist.pit.devices.camera_regions import spot_named
from table_assist.pit.devices.camera_state import Camera, Corrections, PictureFault, Result, Sample, Trial
from table_assist.pit.state import Pit
from table_assist.rounds.commands import Name, Seat
from table_assist.rounds.inputs.camera_messages import CameraReading, CheckedReading, Kind

_STALE = because("Commissioning has moved on since you looked. Look at the page again.")


class StartCommissioning(PitCommand, frozen=True, tag="start_commissioning"):
    """Starts a trial of the camera, in place of any that is unfinished. A pass stands until the result."""

    PERMIT = Permit(SUPERVISOR)
    kind: Kind

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        table = pit.table(stamp.table)
        if table.camera.health is None:
            raise Refusal("no_device", "This table has no camera.")
        check_between_rounds(pit, stamp.table)
        game, named = find_game(table.setup.game), KINDS[self.kind]
        spots = [
            each for each in trials.spots_by_kind(game).get(self.kind, ()) if each in table.camera.regions
        ]
        if not spots:
            raise Refusal("not_now", "This table has no box for {kind}. Draw one, and save it.", kind=named)
        return [CommissioningStarted(self.kind, trials.steps_for(game, spots))]


class RecordSample(PitCommand, frozen=True, tag="record_sample"):
    """Gives what the camera read for step `step`, under calibration `version`."""

    PERMIT = Permit(SUPERVISOR, by_api=False)
    kind: Kind
    step: int
    version: int
    frame: str
    sights: dict[str, CameraReading]
    faults: dict[str, tuple[PictureFault, ...]]

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        due = due_spots(pit, stamp.table, self.kind, self.step)
        if self.version != pit.table(stamp.table).camera.version or due.keys() != self.sights.keys():
            raise Refusal("stale", _STALE)
        taught = pit.teaching_at(stamp.table, self.kind).read_with
        return [SampleTaken(self.kind, self.frame, self.sights, self.faults, taught)]


class CheckSample(PitCommand, frozen=True, tag="check_sample"):
    """Says what really lay at each spot of a trial's picture. Sent again, it corrects a mistyped entry."""

    PERMIT = Permit(SUPERVISOR)
    kind: Kind
    frame: Annotated[str, Meta(max_length=64)]
    pieces: dict[Seat | Name, Annotated[str, Meta(max_length=200)]]

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        table = pit.table(stamp.table)
        trial, typed = (
            _trial(table.camera, self.kind),
            {str(spot): text for spot, text in self.pieces.items()},
        )
        for step, sample in zip(trial.steps, trial.samples, strict=False):
            if sample.frame == self.frame and step.keys() == typed.keys():
                pack = find_game(table.setup.game).pack
                confirmed = {spot: trials.parse_pieces(pack, spot, typed[spot], step[spot]) for spot in step}
                if confirmed == sample.confirmed:
                    return []
                return [SampleChecked(sample.checked(self.kind, confirmed))]
        raise Refusal("stale", _STALE)


class FinishCommissioning(PitCommand, frozen=True, tag="finish_commissioning"):
    """Scores a trial. `reference` is a new picture to notice knocks by, if the last one no longer fits."""

    PERMIT = Permit(SUPERVISOR, by_api=False)
    kind: Kind
    reference: str | None = None

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        result, camera = result_due(pit, stamp.table, self.kind), pit.table(stamp.table).camera
        if result.passed and not (self.reference or camera.reference):
            raise Refusal("stale", _STALE)
        kept = [ReferenceKept(self.reference)] if result.passed and self.reference else []
        ended = CommissioningEnded(self.kind, result, pit.teaching_at(stamp.table, self.kind).read_with)
        return [] if _trial(camera, self.kind).failed else [*kept, ended]


def _trial(camera: Camera, kind: Kind) -> Trial:
    if trial := camera.record(kind).trial:
        return trial
    raise Refusal("stale", _STALE)


def due_spots(pit: Pit, table: str | None, kind: Kind, step: int) -> dict[str, int]:
    """Return the number of pieces at each spot of a step, if the camera may read it now."""
    check_between_rounds(pit, table)
    trial = _trial(pit.table(table).camera, kind)
    if step != trial.done or step == len(trial.steps):
        raise Refusal("stale", _STALE)
    # Otherwise a reading that was sure and wrong could be taken back.
    if step < len(trial.samples) and all(sight.sure for sight in trial.samples[step].sights.values()):
        raise Refusal("not_now", "The camera was sure of this picture, so it counts. Enter what lies there.")
    # With enough tries, any camera would pass.
    if step < len(trial.samples) and trial.retaken >= trials.MOST_RETAKEN:
        raise Refusal(
            "not_now",
            "Only {most} pictures may be taken again. Enter what lies there, or start again.",
            most=trials.MOST_RETAKEN,
        )
    return trial.steps[step]


def result_due(pit: Pit, id: str | None, kind: Kind) -> Result:
    """Return the result of a trial, if it is complete."""
    check_between_rounds(pit, id)
    table = pit.table(id)
    trial = _trial(table.camera, kind)
    if trial.done < len(trial.steps):
        raise Refusal("stale", _STALE)
    if kind != "dice":
        trials.check_whole_pack(find_game(table.setup.game).pack, trial)
    return trials.result_of(kind, trial)


def _steps_in_words(steps: tuple[dict[str, int], ...]) -> Reason:
    spots = [spot_named(spot) for spot in Trial(steps).spots]
    return because("{count} readings of {spots}", count=sum(map(len, steps)), spots=spots)


def _sight_in_words(sight: CameraReading) -> Reason:
    pieces = " ".join(sight.pieces) or because("no pieces")
    return (
        because("{pieces}, sure", pieces=pieces) if sight.sure else because("{pieces}, unsure", pieces=pieces)
    )


def _checked_in_words(reading: CheckedReading) -> Reason:
    return because(
        "{spot}: {confirmed} (read as {read})",
        spot=spot_named(reading.spot),
        confirmed=" ".join(reading.confirmed),
        read=" ".join(reading.read) or because("no pieces"),
    )


def result_in_words(result: Result) -> Reason:
    return because(
        "{outcome}: {right} right and sure, {asked} unsure, and {wrong} sure and wrong.",
        outcome=because("passed") if result.passed else because("failed"),
        right=result.right_and_sure,
        asked=result.asked,
        wrong=result.sure_and_wrong,
    )


def _result_and_faults(result: Result) -> Reason:
    if not result.faults:
        return result_in_words(result)
    faults = [trials.FAULTS[fault] for fault in result.faults]
    return because("{result} The picture: {faults}.", result=result_in_words(result), faults=faults)


_Spot = Annotated[str, spot_named]
_Frame = Annotated[str, because("picture"), short_digest]
_Taught = Annotated[str | None, because("taught file"), short_digest]


class _CameraEvent(PitEvent, frozen=True):
    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        return pit.with_table(stamp.table, camera=self.changed(pit.table(stamp.table).camera, stamp))

    def changed(self, camera: Camera, stamp: Stamp) -> Camera:
        raise NotImplementedError


class CommissioningStarted(_CameraEvent, frozen=True):
    TYPE = "camera_commissioning_started"
    TITLE = groups.DEVICES.titled(because("commissioning started"))
    kind: KindField
    steps: Annotated[tuple[dict[str, int], ...], None, _steps_in_words]

    def changed(self, camera: Camera, stamp: Stamp) -> Camera:
        return camera.with_record(self.kind, trial=Trial(self.steps))


class SampleTaken(_CameraEvent, frozen=True):
    """The camera read a trial's next step. It replaces a picture of that step that was not checked."""

    TYPE = "camera_sample_taken"
    TITLE = groups.DEVICES.titled(because("commissioning: read"))
    kind: KindField
    frame: _Frame
    sights: Annotated[dict[_Spot, Annotated[CameraReading, _sight_in_words]], None]
    faults: Annotated[dict[_Spot, tuple[Annotated[PictureFault, trials.FAULTS], ...]], None] = {}
    taught: _Taught = None

    def changed(self, camera: Camera, stamp: Stamp) -> Camera:
        trial = _trial(camera, self.kind)
        samples = (*trial.samples[: trial.done], Sample(self.frame, self.sights, self.faults))
        retaken = trial.retaken + len(trial.samples) - trial.done
        return camera.with_record(self.kind, trial=replace(trial, samples=samples, retaken=retaken))


class SampleChecked(_CameraEvent, frozen=True):
    """The installer said what lay in one frame. It replaces an earlier entry for that frame."""

    TYPE = "camera_sample_checked"
    TITLE = groups.DEVICES.titled(because("commissioning: checked"))
    readings: Annotated[tuple[Annotated[CheckedReading, _checked_in_words], ...], None]

    def changed(self, camera: Camera, stamp: Stamp) -> Camera:
        kind, frame = self.readings[0].kind, self.readings[0].frame
        trial, confirmed = _trial(camera, kind), {each.spot: each.confirmed for each in self.readings}
        samples = (
            replace(each, confirmed=confirmed) if each.frame == frame else each for each in trial.samples
        )
        return camera.with_record(kind, trial=replace(trial, samples=tuple(samples), failed=False))


class ReferenceKept(_CameraEvent, frozen=True):
    """The camera is now watched against this picture. What passed in its old position no longer counts."""

    TYPE = "camera_reference_kept"
    TITLE = groups.DEVICES.titled(because("camera's position recorded"))
    frame: _Frame

    def changed(self, camera: Camera, stamp: Stamp) -> Camera:
        records = {kind: replace(record, passed={}) for kind, record in camera.records.items()}
        return replace(camera, records=records, reference=self.frame, view="steady")


class CommissioningEnded(_CameraEvent, frozen=True):
    TYPE = "camera_commissioning_ended"
    TITLE = groups.SETTINGS.titled(because("commissioning result"))
    kind: KindField
    result: Annotated[Result, None, _result_and_faults]
    taught: _Taught = None

    def changed(self, camera: Camera, stamp: Stamp) -> Camera:
        trial = _trial(camera, self.kind)
        camera = camera.with_record(self.kind, result=self.result, result_at=stamp.at, worse=False)
        if not self.result.passed:
            return camera.with_record(self.kind, passed={}, trial=replace(trial, failed=True))
        passed = {spot: camera.regions[spot] for spot in trial.spots}
        return camera.with_record(
            self.kind, passed=passed, passed_with=(self.taught,), trial=None, corrections=Corrections()
        )
