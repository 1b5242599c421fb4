"""What a round does with a camera's reading. It is shown at once, and pays only once it is confirmed."""

import hashlib
from collections import Counter

from msgspec.structs import replace

from table_assist.core import Refusal
from table_assist.games.engine.steps import Place, Roll, Set, Settle, Show, spot_of
from table_assist.pieces.dice import Dice
from table_assist.pieces.pack import Piece
from table_assist.rounds import events as e
from table_assist.rounds.inputs.camera_messages import CUP, CameraReading, CameraRequest
from table_assist.rounds.progress import Progress
from table_assist.rounds.state import Round

# A camera whose readings keep changing must not fill the disk.
_MOST_FRAMES = 60


def look(round: Round) -> CameraRequest | None:
    """Return what the camera may read: the cup while dice are due, and then each spot that is all face up."""
    frames = sum(bool(getattr(each, "frame", "")) for each, _ in round.log)
    if round.closed_at is None or frames >= _MOST_FRAMES:
        return None
    now = Progress(round)
    step, number = now.step, round.terms.number
    if isinstance(step, Roll) and not step.spots:
        return CameraRequest(number, step.key, round.closed_at, "dice", {CUP: 3})
    spots = {
        spot: sum(map(now.count_on_felt, _places_at(now, spot)))
        for spot in dict.fromkeys(map(spot_of, now.faces))
        if is_watched(now, spot)
    }
    if not spots:
        return None
    splits = not (isinstance(step, Show) and now.face_down(step))
    known = frozenset(spot for spot in spots if (sight := now.sure_sight(spot)) and sight.low)
    return CameraRequest(
        number, step.key, round.closed_at, round.profile.game.pack.kind, spots, splits, known
    )


def _places_at(now: Progress, spot: str) -> list[Place]:
    return [place for place in now.slots if spot_of(place) == spot]


def is_watched(now: Progress, spot: str) -> bool:
    places = _places_at(now, spot)
    if any(place not in now.faces or place in now.round.contested for place in places):
        return False
    # Hands are picked up as they are paid, so by then the camera only checks what it has not seen.
    return not isinstance(now.step, Settle) or not all(now.sure_sight(place) for place in places)


def see(
    round: Round, asked: CameraRequest, sights: dict[str, CameraReading], frame: str
) -> list[e.RoundEvent]:
    """Return the events for a reading. There are none if it is out of date, or adds nothing."""
    wanted = look(round)
    if wanted is None or (wanted.moment, wanted.kind) != (asked.moment, asked.kind):
        return []
    if any(spot not in wanted.spots or wanted.spots[spot] != asked.spots.get(spot) for spot in sights):
        return []
    if CUP in sights:
        return _dice(round, sights[CUP], frame)
    hands: dict[Place, CameraReading] = {}
    faults: list[e.RoundEvent] = []
    for spot, sight in sights.items():
        now = Progress(replace(round, sights=round.sights | hands))
        places = _places_at(now, spot)
        # A discard has left the felt, and is still among its place's faces.
        gone = tuple(piece for place in places for piece in now.discarded(place) if piece not in sight.pieces)
        whole = replace(sight, pieces=sight.pieces + gone, low=sight.low if asked.splits else None)
        seen, differ = _at_spot(now, places, whole)
        hands |= {place: each for place, each in seen.items() if place in differ or _is_new(now, place, each)}
        faults += [e.Fault("camera_differs", place) for place in differ]
        faults += [e.Fault("camera_split", p) for p in seen if p in hands and _split_clashes(now, p, seen[p])]
    return [e.HandsSeen(hands, frame), *faults] if hands else []


def _dice(round: Round, sight: CameraReading, frame: str) -> list[e.RoundEvent]:
    dice = tuple(int(face) for face in sight.pieces if face in ("1", "2", "3", "4", "5", "6"))
    if sight.sure and len(dice) == len(sight.pieces) == 3:
        return [e.DiceRolled((dice[0], dice[1], dice[2]), frame)]
    return [e.DiceSeen(dice[:3], frame)] if dice and dice[:3] != round.dice_seen else []


def _at_spot(
    now: Progress, places: list[Place], sight: CameraReading
) -> tuple[dict[Place, CameraReading], list[Place]]:
    """Share a spot's pieces among its places. Also return the places that the camera surely contradicts."""
    pack, seen = Counter(now.round.profile.game.pack.copies), Counter(sight.pieces)
    elsewhere = [place for place in now.faces if place not in places]
    # Faces that only the shoe reported are left out, since the camera must catch a deal that has shifted.
    witnessed = [place for place in elsewhere if place in now.round.entered or now.sure_sight(place)]
    whole = seen.total() == sum(len(now.faces[place]) for place in places)
    sure = sight.sure and whole and seen + _faces(now, witnessed) <= pack
    fits = seen + _faces(now, elsewhere) <= pack
    known = {place: _faces(now, [place]) & seen for place in places}
    spare = list(((seen & pack) - sum(known.values(), Counter[Piece]())).elements())
    lacking = [place for place in places if known[place].total() < len(now.faces[place])]

    shared, differ = {}, []
    for place in places:
        room = len(now.faces[place]) - known[place].total()
        held, spare = known[place] + Counter(spare[:room]), spare[room:]
        pieces = tuple(((seen & held) + (held - seen)).elements())
        # With two places lacking pieces, nothing says which piece is whose.
        certain = place not in lacking or len(lacking) == 1
        if sure and (known[place] != _faces(now, [place]) or (certain and _not_dealt(now, place, pieces))):
            differ.append(place)
        low = sight.low if len(places) == 1 and whole else None
        shared[place] = CameraReading(pieces, sure and certain and (fits or place not in lacking), low)
    return shared, differ


def _faces(now: Progress, places: list[Place]) -> Counter[Piece]:
    return Counter(face for place in places for face in now.faces[place] if face)


def _not_dealt(now: Progress, place: Place, pieces: tuple[Piece, ...]) -> bool:
    """Return whether a seat seems to have kept pieces that it was not dealt, and nobody has entered them."""
    return place in now.kept and place not in now.round.entered and now.against_device(place, pieces)


def _is_new(now: Progress, place: Place, sight: CameraReading) -> bool:
    before = now.round.sights.get(place, CameraReading(()))
    if before.sure:
        return sight.sure and sight.low is not None and sorted(sight.low) != sorted(before.low or ())
    known = now.seen.faces.get(place)
    if not sight.sure and known and (sight.low is None or Counter(known) != Counter(sight.pieces)):
        return False
    return bool(sight.pieces) and sight != before


def _split_clashes(now: Progress, place: Place, sight: CameraReading) -> bool:
    """Return whether a split that the camera is sure of differs from what the dealer has already said."""
    step = next(now.each(Set), None)
    if step is None or not (now.round.confirmed or place in now.round.set_by_hand):
        return False
    return differs_in_split(now, step, place, sight, now.seen.lows.get(place))


def differs_in_split(
    now: Progress, step: Set, place: Place, sight: CameraReading | None, low: tuple[Piece, ...] | None
) -> bool:
    """Return whether the camera surely sees another split than `low`, which is None for the house way."""
    seen = now.low_in(step, place, sight) if sight and sight.sure else None
    house_way = now.house_way(place)
    return bool(seen and house_way and not now.same_split(place, seen, low or house_way.low))


def can_correct_dice(now: Progress) -> bool:
    """Return whether the camera's dice can still be corrected. The tap for the showdown confirms them."""
    step = now.step
    before_showdown = not now.round.turned or (isinstance(step, Show) and bool(now.face_down(step)))
    return now.round.dice_by_camera and before_showdown


def correct_dice(round: Round, dice: Dice) -> list[e.RoundEvent]:
    if sorted(dice) == sorted(round.dice or ()):
        return [e.DiceRolled(dice)]
    return [e.Fault("camera_dice"), e.DiceRolled(dice, corrects=True)]


def unconfirmed_digest(now: Progress) -> str:
    """Return a digest of the unconfirmed readings on the screen, or an empty text if there are none."""
    said = [sorted(now.unconfirmed.items()), sorted(now.unconfirmed_lows.items())]
    return hashlib.sha256(repr(said).encode()).hexdigest()[:16] if any(said) else ""


def awaits_confirming(now: Progress) -> bool:
    """Return whether readings are to be confirmed at this `Show`, as in a game that has no `Set` step."""
    step = now.step
    return isinstance(step, Show) and all(place in now.seen.faces for place in now.in_play(step.places))


def confirm(now: Progress, as_shown: str) -> list[e.RoundEvent]:
    if as_shown != unconfirmed_digest(now):
        raise Refusal("stale", "The camera has changed what is shown. Look at the hands again.")
    pieces = [e.SightsConfirmed(now.unconfirmed)] if now.unconfirmed else []
    return [*pieces, *(e.LowSet(place, low) for place, low in now.unconfirmed_lows.items())]
