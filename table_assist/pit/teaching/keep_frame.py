"""Keeping a picture of pieces that the camera could not read, so that it can be taught from them."""

from table_assist.core import Event, Stamp
from table_assist.core.permits import A_DEVICE, Permit
from table_assist.pit.declarations import PitCommand
from table_assist.pit.state import Pit
from table_assist.rounds.events import FrameKept
from table_assist.rounds.inputs.camera_checks import faces_at
from table_assist.rounds.inputs.camera_messages import CameraRequest
from table_assist.rounds.progress import Progress


class KeepFrame(PitCommand, frozen=True, tag="keep_frame"):
    """Names a stored picture that is black outside the spots of `look`, under calibration `version`."""

    PERMIT = Permit(A_DEVICE)
    look: CameraRequest
    version: int
    frame: str
    unread: frozenset[str] = frozenset()

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        spots = self.look.spots
        unread = tuple(spot for spot in spots if spot in self.unread)
        return [FrameKept(spots, self.frame, unread)] if self.is_wanted(pit, stamp.table) else []

    def is_wanted(self, pit: Pit, table: str | None) -> bool:
        """Whether the round is still in play, and every piece at those spots is face up and known."""
        round, look = pit.round_at(table), self.look
        if round is None or (round.terms.number, round.closed_at) != (look.round, look.since):
            return False
        now, camera = Progress(round), pit.table(table).camera
        counts = {spot: len(faces_at(now, spot)) for spot in look.spots}
        # What a knocked or covered camera sees is not what the dealer gave.
        return (self.version, "steady", look.spots) == (camera.version, camera.view, counts)
