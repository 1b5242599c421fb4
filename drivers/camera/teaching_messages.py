"""The messages about teaching between the server and a camera's worker."""

from msgspec import Struct

from drivers.camera.messages import Watch
from table_assist.pit.teaching.models import FileFault
from table_assist.rounds.inputs.camera_messages import Kind


class FrameRequest(Struct, frozen=True):
    """Asks for the last frame in which the spots of `watch` were being read."""

    watch: Watch


class KeptFrame(Struct, frozen=True):
    """A frame that is black except for the spots of `watch`. At those `unread`, reading found nothing."""

    watch: Watch
    jpeg: bytes
    unread: frozenset[str] = frozenset()


class TaughtLoaded(Struct, frozen=True):
    """Whether a taught file could be used. It comes before any reading that asked for the file."""

    kind: Kind
    taught: str
    fault: FileFault | None
