"""The messages between the server and a camera's worker."""

from msgspec import Struct

from table_assist.pit.devices.camera_regions import Health, Region
from table_assist.pit.devices.camera_state import PictureFault, View
from table_assist.rounds.inputs.camera_messages import CameraReading, CameraRequest


class Watch(Struct, frozen=True):
    """Tells the worker which spots to read. `regions` are those of calibration `version`.

    `taught` is the digest of the file that this kind of piece is read with.
    """

    look: CameraRequest
    regions: dict[str, Region]
    version: int
    taught: str | None = None


class PictureRequest(Struct, frozen=True):
    """Asks for the whole picture."""

    number: int


class PictureReply(Struct, frozen=True):
    number: int
    jpeg: bytes | None


class SampleRequest(Struct, frozen=True):
    """Asks for one reading of every spot of `watch`, for commissioning."""

    number: int
    watch: Watch
    must_differ: bool


class TakenSample(Struct, frozen=True):
    """What was read at each spot, and what is wrong with its picture. `jpeg` is black outside the spots."""

    sights: dict[str, CameraReading]
    faults: dict[str, tuple[PictureFault, ...]]
    jpeg: bytes


class SampleReply(Struct, frozen=True):
    """There is no `sample` if it was given up, or if the spot `unchanged` had to differ from the last."""

    number: int
    sample: TakenSample | None = None
    unchanged: str | None = None


class OverviewRequest(Struct, frozen=True):
    """Asks for a small picture that could serve as the `Reference`."""

    number: int
    regions: dict[str, Region]


class OverviewReply(Struct, frozen=True):
    """It is `usable` if it has enough landmarks, and `steady` if it fits the present reference."""

    number: int
    jpeg: bytes | None = None
    usable: bool = False
    steady: bool = False


class Reference(Struct, frozen=True):
    """The stored `frame` to compare the picture with. `jpeg` is None if it is lost."""

    frame: str
    jpeg: bytes | None
    regions: dict[str, Region]


class ViewReport(Struct, frozen=True):
    reference: str
    view: View


class Heartbeat(Struct, frozen=True):
    """The camera's health, sent at each change and every second."""

    health: Health


class CameraSighting(Struct, frozen=True):
    """What was read at some spots. `jpeg` is black except for those spots."""

    watch: Watch
    sights: dict[str, CameraReading]
    jpeg: bytes


class WorkerError(Struct, frozen=True):
    """An error's type and traceback. Its message is left out: it could hold a password or a card."""

    trace: str
