"""A paid round's camera readings, each beside what the dealer finally confirmed."""

from collections import Counter
from collections.abc import Iterator

from table_assist.games.engine.steps import Place, spot_of
from table_assist.pieces.pack import Piece
from table_assist.rounds import events as e
from table_assist.rounds.inputs.camera_messages import CUP, CameraReading, CheckedReading, Kind
from table_assist.rounds.progress import Progress
from table_assist.rounds.state import Round


def checked_readings(now: Progress) -> tuple[CheckedReading, ...]:
    """Return the last reading of each spot. It has no pieces where the camera tried, and read nothing."""
    return tuple({each.spot: each for each in (*_unread(now), *_throw(now.round), *_hands(now))}.values())


def kind_at(now: Progress, spot: str) -> Kind:
    return "dice" if spot == CUP else now.round.profile.game.pack.kind


def faces_at(now: Progress, spot: str) -> tuple[Piece, ...]:
    """Return the faces that lie at a spot, or none if any piece there is face down or unknown."""
    if spot == CUP:
        return tuple(map(str, now.round.dice or ()))
    places = [place for place in now.slots if spot_of(place) == spot]
    if any(place not in now.seen.faces for place in places):
        return ()
    held = Counter(piece for place in places for piece in now.seen.faces[place])
    return tuple((held - Counter(piece for place in places for piece in now.discarded(place))).elements())


def _unread(now: Progress) -> Iterator[CheckedReading]:
    for event, _ in now.round.log:
        if isinstance(event, e.FrameKept):
            for spot in event.unread:
                if faces := faces_at(now, spot):
                    yield CheckedReading(kind_at(now, spot), spot, event.frame, (), False, faces)


def _throw(round: Round) -> Iterator[CheckedReading]:
    for event, _ in reversed(round.log):
        # A reading from before betting was reopened is of another throw.
        if round.dice is None or isinstance(event, e.BetsClosed):
            return
        if isinstance(event, e.DiceSeen | e.DiceRolled) and event.frame:
            read, confirmed = tuple(map(str, event.dice)), tuple(map(str, round.dice))
            yield CheckedReading("dice", CUP, event.frame, read, isinstance(event, e.DiceRolled), confirmed)
            return


def _hands(now: Progress) -> Iterator[CheckedReading]:
    # From the log, since the round's own `sights` stop being sure once they are corrected.
    sights: dict[Place, CameraReading] = {}
    frames: dict[str, str] = {}
    for event, _ in now.round.log:
        if isinstance(event, e.HandsSeen):
            sights |= event.hands
            frames |= dict.fromkeys(map(spot_of, event.hands), event.frame)
    for spot, frame in frames.items():
        places = [place for place in now.slots if spot_of(place) == spot]
        # Otherwise more was dealt there after the frame, or the hand was never confirmed.
        if all(place in sights for place in places) and (faces := faces_at(now, spot)):
            gone = Counter(piece for place in places for piece in now.discarded(place))
            read = Counter(piece for place in places for piece in sights[place].pieces) - gone
            sure = all(sights[place].sure for place in places)
            yield CheckedReading(kind_at(now, spot), spot, frame, tuple(read.elements()), sure, faces)
