"""Keeping a picture of pieces that the camera could not read, so that it can be taught from them."""

from table_assist.core import Event, Stamp
from table_assist.core.permits import A_DEVICE, Permit
from table_assist.pit.declarations import PitCommand
from table_assist.pit.state import Pit
from table_assist.rounds.events import FrameKept
from table_assist.rounds.inputs.camera_messages import CameraRequest
from table_assist.rounds.inputs.labelled_frames import faces_at
from table_assist.rounds.progress import Progress


class KeepFrame(PitCommand, frozen=True, tag="keep_frame"):
    """Names a stored picture that is black outside the spots of `look`, under calibration `version`."""

    PERMIT = Permit(A_DEVICE)
    look: CameraRequest
    version: int
    frame: str

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        return [FrameKept(self.look.spots, self.frame)] if self.is_wanted(pit, stamp.table) else []

    def is_wanted(self, pit: Pit, table: str | None) -> bool:
        """Whether the round is still in play, and every piece at those spots is face up and known."""
        round, look = pit.round_at(table), self.look
        if round is None or (round.terms.number, round.closed_at) != (look.round, look.since):
            return False
        now, calibration = Progress(round), pit.table(table).camera.version
        counts = {spot: len(faces_at(now, spot)) for spot in look.spots}
        return self.version == calibration and counts == look.spots
