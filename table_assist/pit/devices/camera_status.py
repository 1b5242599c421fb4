"""What the pages show of a camera's commissioning and corrections, and why it only suggests."""

from typing import Literal

from msgspec import Struct

from table_assist.core import Reason, because
from table_assist.games import find_game
from table_assist.pit.devices import camera_trials as trials
from table_assist.pit.devices.camera_alerts import OUT_OF_VIEW, VIEWS
from table_assist.pit.devices.camera_commissioning import result_in_words
from table_assist.pit.devices.camera_fields import KINDS
from table_assist.pit.devices.camera_regions import spot_named
from table_assist.pit.devices.camera_state import Camera, PictureFault, Trial
from table_assist.pit.state import Table
from table_assist.rounds.inputs.camera_messages import Kind

_ADVICE: dict[PictureFault, Reason] = {
    "small": because("Zoom in, lower the camera or raise its resolution."),
    "blurred": because("Focus on the felt, turn autofocus off and clean the lens."),
    "glare": because("Move or shade the lamp that is reflected, or lower the exposure."),
    "dark": because("Add light, or raise the exposure."),
    "unsteady": because("Keep hands out of the picture, tighten the mount and check for flickering light."),
}
_NO_FAULT_FOUND = because(
    "No fault was found in the picture. Check your entries and the boxes."
    " Then teach the camera, and try again."
)


class KindStatus(Struct, frozen=True):
    """How a camera stands with one kind of piece. `why` is None if it may be sure in every box."""

    kind: Kind
    name: Reason
    tone: Literal["good", "warn", "bad"]
    state: Reason
    why: Reason | None
    corrections: Reason


class KindCommissioning(Struct, frozen=True):
    """One kind's part of the camera's page. `faults` are those of the picture that awaits checking."""

    status: KindStatus
    rule: Reason
    trial: Trial | None
    faults: list[Reason]
    passed: bool | None
    result: Reason | None
    result_at: int | None
    advice: list[Reason]


def _marked(table: Table) -> dict[Kind, list[str]]:
    kinds = trials.spots_by_kind(find_game(table.setup.game)).items()
    marked = {kind: [spot for spot in spots if spot in table.camera.regions] for kind, spots in kinds}
    return {kind: spots for kind, spots in marked.items() if spots}


def kind_statuses(table: Table) -> list[KindStatus]:
    """Return the status of each kind of piece that the table's game uses, and that has a box."""
    return [_status(table.camera, kind, spots) for kind, spots in _marked(table).items()]


def _status(camera: Camera, kind: Kind, spots: list[str]) -> KindStatus:
    record, name = camera.record(kind), KINDS[kind]
    moved = [spot_named(spot) for spot in spots if not camera.has_passed(kind, spot)]
    count, corrected = len(record.corrections.latest), record.corrections.corrected
    rate = because("no readings yet")
    if count:
        rate = because(
            "{percent}% corrected ({corrected} of the last {count})",
            percent=round(100 * corrected / count),
            corrected=corrected,
            count=count,
        )
    if camera.view != "steady":
        return KindStatus(kind, name, "bad", VIEWS[camera.view], OUT_OF_VIEW[camera.view], rate)
    if record.bad_file:
        why = because("The camera cannot use its taught file, so it only suggests the {kind}.", kind=name)
        return KindStatus(kind, name, "bad", because("bad taught file"), why, rate)
    if record.worse:
        why = because("The camera was corrected too often, so it only suggests the {kind}.", kind=name)
        return KindStatus(kind, name, "bad", because("reading worse"), why, rate)
    if not record.passed:
        why = because("The camera has not passed commissioning, so it only suggests the {kind}.", kind=name)
        failed = record.result and not record.result.passed
        return KindStatus(
            kind, name, "warn", because("failed") if failed else because("not commissioned"), why, rate
        )
    if moved:
        why = because(
            "Boxes have changed since commissioning, so the camera only suggests at: {spots}.", spots=moved
        )
        return KindStatus(kind, name, "warn", because("boxes changed"), why, rate)
    return KindStatus(kind, name, "good", because("passed"), None, rate)


def only_suggests(table: Table) -> tuple[Reason, Reason] | tuple[None, None]:
    """Return the gravest reason why the camera only suggests, as a sentence and as a label."""
    camera = table.camera
    unsure = [
        _status(camera, kind, spots)
        for kind, spots in _marked(table).items()
        if not all(camera.may_be_sure(kind, spot) for spot in spots)
    ]
    if not unsure:
        return None, None
    gravest = min(unsure, key=lambda each: each.tone != "bad")
    why = gravest.why
    if why is None or (gravest.tone != "bad" and not any(each.passed for each in camera.records.values())):
        why = because("The camera has not passed commissioning, so its readings are only suggestions.")
    return why, because("Camera: {state}", state=gravest.state)


def commissioning(table: Table) -> list[KindCommissioning]:
    return [_commissioning(table, kind, spots) for kind, spots in _marked(table).items()]


def _commissioning(table: Table, kind: Kind, spots: list[str]) -> KindCommissioning:
    record = table.camera.record(kind)
    trial, result = record.trial, record.result
    faults: dict[PictureFault, tuple[str, ...]] = {}
    for sample in trial.samples[trial.done :] if trial else ():
        # A lit floor looks like glare, so nothing is advised for a box that is read surely.
        unsure = {spot: its for spot, its in sample.faults.items() if not sample.sights[spot].sure}
        faults = {fault: tuple(spot for spot, its in unsure.items() if fault in its) for fault in _ADVICE}
    advice = _advice(result.faults) if result else []
    return KindCommissioning(
        status=_status(table.camera, kind, spots),
        rule=trials.rule(trial.steps if trial else trials.steps_for(find_game(table.setup.game), spots)),
        trial=trial,
        faults=_advice(faults),
        passed=result.passed if result else None,
        result=result_in_words(result) if result else None,
        result_at=record.result_at,
        advice=advice or ([_NO_FAULT_FOUND] if result and not result.passed else []),
    )


def _advice(faults: dict[PictureFault, tuple[str, ...]]) -> list[Reason]:
    return [
        because(
            "{fault} ({spots}). {advice}",
            fault=trials.FAULTS[fault],
            spots=[spot_named(spot) for spot in spots],
            advice=_ADVICE[fault],
        )
        for fault, spots in faults.items()
        if spots
    ]
