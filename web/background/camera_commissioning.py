"""The two steps of commissioning that need the camera: reading what was laid out, and finishing."""

from table_assist.core import Refusal
from table_assist.ledger.frames import save_frame
from table_assist.pit.devices.camera_commissioning import (
    FinishCommissioning,
    RecordSample,
    due_spots,
    result_due,
)
from table_assist.pit.devices.camera_regions import spot_named
from table_assist.pit.state import Pit
from table_assist.rounds.inputs.camera_messages import CameraRequest, Kind
from table_assist.service.floor import Floor
from web.background.cameras import NO_PICTURE, Cameras, watch_for


def read_step(floor: Floor, cameras: Cameras, table: str, kind: Kind, step: int, installer: str) -> None:
    pit = floor.pit
    watch = watch_for(
        pit, table, CameraRequest(0, "commissioning", 0, kind, due_spots(pit, table, kind, step))
    )
    reply = cameras.between_rounds(
        table, lambda link: link.sample(watch, _must_differ(pit, table, kind, step))
    )
    if reply.unchanged:
        raise Refusal(
            "not_now",
            "Nothing has changed at {spot} since the last picture. Lay out the next one first.",
            spot=spot_named(reply.unchanged),
        )
    if (sample := reply.sample) is None:
        raise Refusal("not_now", NO_PICTURE)
    frame = save_frame(floor.folder, sample.jpeg)
    command = RecordSample(kind, step, watch.version, frame, sample.sights, sample.faults)
    floor.do(command, installer, table)


def _must_differ(pit: Pit, table: str, kind: Kind, step: int) -> bool:
    """Return whether this is the first picture of a later step. One throw must not count twice."""
    trial = pit.table(table).camera.record(kind).trial
    return trial is not None and 0 < step == len(trial.samples)


def finish(floor: Floor, cameras: Cameras, table: str, kind: Kind, installer: str) -> None:
    """Record the result. With a pass, also keep a reference picture, unless the last one still fits."""
    reference, regions = None, floor.pit.table(table).camera.regions
    if result_due(floor.pit, table, kind).passed:
        overview = cameras.between_rounds(table, lambda link: link.overview(regions))
        if overview.jpeg is None:
            raise Refusal("not_now", NO_PICTURE)
        if not (overview.steady or overview.usable):
            raise Refusal(
                "not_now",
                "The camera sees too little round the boxes to notice a knock."
                " Uncover it, widen its view, or put a few stickers on the table outside the boxes.",
            )
        reference = None if overview.steady else save_frame(floor.folder, overview.jpeg)
    floor.do(FinishCommissioning(kind, reference), installer, table)
