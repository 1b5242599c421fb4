"""Which of a round's frames surely show the faces that the dealer gave, and when the camera should keep one.

A frame that the camera could not read may show a covered cup, the last throw or the backs of tiles. So none
is kept as the spot comes to rest. The one to keep is the last before the dealer's tap: what the dealer saw.
"""

from table_assist.games.engine.steps import spot_of
from table_assist.rounds import events as e
from table_assist.rounds.inputs.camera_checks import checked_readings, faces_at, kind_at
from table_assist.rounds.inputs.camera_messages import CUP, CheckedReading
from table_assist.rounds.progress import Progress
from table_assist.rounds.state import Round


def labelled_frames(now: Progress) -> dict[str, CheckedReading]:
    """Return the frame that shows each spot's faces, where there is one."""
    readings = {each.spot: each for each in checked_readings(now)}
    found = {spot: each for spot, each in readings.items() if each.sure or not each.corrected}
    for spot, kept in _kept_since_last_entry(now.round).items():
        if len(faces := faces_at(now, spot)) == kept.spots[spot]:
            read = readings[spot].read if spot in readings else ()
            found[spot] = CheckedReading(kind_at(now, spot), spot, kept.frame, read, False, faces)
    return found


def spots_to_keep(before: Round, after: Round) -> dict[str, int]:
    """Return the spots, with their numbers of pieces, whose faces were just given and are in no frame."""
    events = [event for event, _ in after.log[len(before.log) :]]
    given = {spot for event in events if (spot := _spot_given(event))}
    confirmed = any(isinstance(event, e.HandsConfirmed) for event in events)
    if not (given or confirmed):
        return {}
    now = Progress(after)
    # With a shoe, nobody types the hands.
    given |= set(map(spot_of, now.faces)) if confirmed else set()
    return {
        spot: len(faces) for spot in given - labelled_frames(now).keys() if (faces := faces_at(now, spot))
    }


def _kept_since_last_entry(round: Round) -> dict[str, e.FrameKept]:
    kept: dict[str, e.FrameKept] = {}
    for event, _ in round.log:
        if isinstance(event, e.FrameKept):
            kept |= dict.fromkeys(event.spots, event)
        elif spot := _spot_given(event):
            kept.pop(spot, None)
    return kept


def _spot_given(event: e.RoundEvent) -> str | None:
    if isinstance(event, e.DiceRolled):
        return CUP
    return spot_of(event.place) if isinstance(event, e.PiecesEntered) else None
