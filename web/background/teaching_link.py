"""What one camera's worker is asked, and says, for the sake of teaching."""

from contextlib import suppress

from msgspec.structs import replace

from drivers.camera.messages import Watch
from drivers.camera.teaching_messages import FrameRequest, KeptFrame, TaughtLoaded
from table_assist.core import Refusal
from table_assist.ledger.frames import frame_digest, save_frame
from table_assist.pit.devices.camera import ACTOR
from table_assist.pit.teaching.approval import NoteTaughtFile
from table_assist.pit.teaching.keep_frame import KeepFrame
from table_assist.rounds.inputs.labelled_frames import spots_to_keep
from table_assist.rounds.state import Round
from table_assist.service.floor import Floor


class TeachingLink:
    def __init__(self, floor: Floor, table: str):
        self._floor, self._table = floor, table
        self._round: Round | None = None
        self._watch: Watch | None = None

    def frame_request(self, round: Round | None, watch: Watch | None) -> FrameRequest | None:
        """Note the table's round and next watch. Return what to ask the worker before it has that watch."""
        before, watched, self._round, self._watch = self._round, self._watch, round, watch
        if not (before and watched and round and round.terms.number == before.terms.number):
            return None
        spots = dict(spots_to_keep(before, round).items() & watched.look.spots.items())
        return FrameRequest(replace(watched, look=replace(watched.look, spots=spots))) if spots else None

    def receive(self, message: object) -> None:
        floor, table = self._floor, self._table
        match message:
            case KeptFrame(watch, jpeg, unread):
                keep = KeepFrame(watch.look, watch.version, frame_digest(jpeg), unread)
                if keep.is_wanted(floor.pit, table):
                    save_frame(floor.folder, jpeg)
                    floor.submit_command(keep, ACTOR, table)
            case TaughtLoaded(kind, taught, fault):
                note = NoteTaughtFile(kind, taught, fault)
                if note.is_news(floor.pit, table):
                    # This waits, so that the readings that follow name the file only if they used it.
                    with suppress(Refusal):
                        floor.do(note, table=table)
