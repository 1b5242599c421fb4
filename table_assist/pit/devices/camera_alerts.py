"""A camera that passed and has since been knocked, been covered or got worse."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from table_assist.core import Event, Reason, Stamp, because
from table_assist.core.field_formats import Codes
from table_assist.core.permits import SERVER, Permit
from table_assist.pit import log_groups as groups
from table_assist.pit.alerts.raising import AlertKind
from table_assist.pit.declarations import PitCommand, PitEvent
from table_assist.pit.devices.camera_fields import KINDS, KindField
from table_assist.pit.devices.camera_regions import spot_named
from table_assist.pit.devices.camera_state import Camera, KindRecord, View
from table_assist.pit.state import Pit
from table_assist.rounds.inputs.camera_messages import Kind

# Among the latest readings. A camera that is corrected once in 20 reaches the first once in 7,000 times.
TOO_MANY_CORRECTED, TOO_MANY_SURE_AND_CORRECTED = 15, 3
# In a row, at one box.
TOO_MANY_UNREAD = 5

CAMERA_VIEW_ALERT = AlertKind(
    "camera_view",
    because("camera knocked or covered"),
    because("Uncover the camera or put it back. If it must stay where it is, commission it again."),
)
CAMERA_WORSE_ALERT = AlertKind(
    "camera_worse",
    because("camera reading worse"),
    because("Clean the lens and check the light, or teach the camera. Then commission it again."),
)
OUT_OF_VIEW: dict[View, Reason] = {
    "knocked": because("The camera has been moved, so its readings are only suggestions."),
    "covered": because(
        "The camera is covered or cannot see the table, so its readings are only suggestions."
    ),
}
VIEWS: Codes = {"steady": because("in place"), "knocked": because("knocked"), "covered": because("covered")}


class SetCameraView(PitCommand, frozen=True, tag="set_camera_view"):
    """Says how the picture compares with the frame `reference`."""

    PERMIT = Permit(SERVER)
    view: View
    reference: str

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        if not self.is_news(pit, stamp.table):
            return []
        # One alert is enough for a camera that goes from bad to worse, or comes and goes.
        waiting = {(alert.table, alert.kind) for alert in pit.alerts.values()}
        told = (
            pit.table(stamp.table).camera.view != "steady" or (stamp.table, CAMERA_VIEW_ALERT.name) in waiting
        )
        return [
            CameraViewChanged(self.view),
            *([] if told else [CAMERA_VIEW_ALERT.raised(OUT_OF_VIEW[self.view])]),
        ]

    def is_news(self, pit: Pit, id: str | None) -> bool:
        """Return whether to record it. A closed table may be dark or under a cloth, so that waits."""
        table = pit.table(id)
        differs = self.reference == table.camera.reference and self.view != table.camera.view
        return differs and (self.view == "steady" or not table.closed)


class CameraViewChanged(PitEvent, frozen=True):
    TYPE = "camera_view_changed"
    TITLE = groups.DEVICES.titled(because("camera"))
    view: Annotated[View, because("camera"), VIEWS]

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        camera = pit.table(stamp.table).camera
        # What a trial read before a knock says nothing of the camera after it.
        for kind in camera.records if (camera.view, self.view) == ("steady", "knocked") else ():
            camera = camera.with_record(kind, trial=None)
        return pit.with_table(stamp.table, camera=replace(camera, view=self.view))


class CameraWorsened(PitEvent, frozen=True):
    TYPE = "camera_worsened"
    TITLE = groups.DEVICES.titled(because("camera reading worse"))
    kind: KindField

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        # A trial that was left unfinished is of the camera as it used to be.
        camera = pit.table(stamp.table).camera.with_record(self.kind, passed={}, worse=True, trial=None)
        return pit.with_table(stamp.table, camera=camera)


def worsened(camera: Camera) -> Iterator[Event]:
    """Yield the end of the pass, and an alert, for each kind of piece that is corrected too often."""
    for kind, record in camera.records.items():
        if record.passed and (how := _how_much_worse(kind, record)):
            yield CameraWorsened(kind)
            yield CAMERA_WORSE_ALERT.raised(how)


def _how_much_worse(kind: Kind, record: KindRecord) -> Reason | None:
    corrections = record.corrections
    # A smear over one seat's box is too small a share of all the readings to show in the rate.
    if blind := [spot for spot in record.passed if corrections.unread.get(spot, 0) >= TOO_MANY_UNREAD]:
        return because(
            "The camera read nothing at {spots}, {count} times in a row. Part of its view may be covered."
            " Its readings of {kind} are now only suggestions.",
            spots=list(map(spot_named, blind)),
            count=TOO_MANY_UNREAD,
            kind=KINDS[kind],
        )
    corrected, sure = corrections.corrected, corrections.sure_and_corrected
    if corrected < TOO_MANY_CORRECTED and sure < TOO_MANY_SURE_AND_CORRECTED:
        return None
    return because(
        "Dealers corrected {corrected} of the camera's last {count} readings of {kind},"
        " and it was sure of {sure} of those. They are now only suggestions.",
        corrected=corrected,
        count=len(corrections.latest),
        kind=KINDS[kind],
        sure=sure,
    )
