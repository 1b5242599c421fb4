"""A paid round's camera readings, each beside what the dealer finally confirmed."""

from collections import Counter
from collections.abc import Iterator

from table_assist.games.engine.steps import Place, spot_of
from table_assist.rounds import events as e
from table_assist.rounds.inputs.camera_messages import CUP, CameraReading, CheckedReading
from table_assist.rounds.progress import Progress
from table_assist.rounds.state import Round


def checked_readings(now: Progress) -> tuple[CheckedReading, ...]:
    """Return the last reading of each spot that the camera read."""
    return (*_throw(now.round), *_hands(now))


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
        if places and all(place in sights and place in now.seen.faces for place in places):
            gone = Counter(piece for place in places for piece in now.discarded(place))
            read = Counter(piece for place in places for piece in sights[place].pieces) - gone
            confirmed = Counter(piece for place in places for piece in now.seen.faces[place]) - gone
            kind, sure = now.round.profile.game.pack.kind, all(sights[place].sure for place in places)
            yield CheckedReading(kind, spot, frame, tuple(read.elements()), sure, tuple(confirmed.elements()))
