"""The messages between the server and a camera's worker."""

from msgspec import Struct

from table_assist.pit.devices.camera_regions import Health, Region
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
