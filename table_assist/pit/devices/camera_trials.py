"""The rules of commissioning: what the installer lays under the camera, and what passes."""

import math
from collections import Counter
from itertools import cycle
from typing import Any, get_args

from table_assist.core import Reason, Refusal, because, quoted
from table_assist.core.field_formats import Codes
from table_assist.games.engine.game import Game
from table_assist.games.engine.steps import COMMUNITY, DEALER
from table_assist.pieces.pack import Pack, Piece
from table_assist.pit.devices.camera_regions import spot_named
from table_assist.pit.devices.camera_state import PictureFault, Result, Trial
from table_assist.rounds.inputs.camera_messages import CUP, Kind

THROWS = 20
MOST_RETAKEN = 3
FAULTS: Codes = {
    "small": because("too small"),
    "blurred": because("blurred"),
    "glare": because("glare"),
    "dark": because("too dark"),
    "unsteady": because("never still"),
}

_HAND_SIZES = {"pai-gow-tiles": 4, "pai-gow-poker": 7, "big-raise-stud": 3}
_USUAL_HAND, _COMMUNITY_HAND = 5, 2


def spots_by_kind(game: Game[Any]) -> dict[Kind, list[str]]:
    """Return the spots at which a game has each kind of piece."""
    hands = [DEALER, *map(str, range(1, game.seats + 1))]
    # Hands are set only in the games that have a house way, and those have dice and no community cards.
    if game.house_way is not None:
        return {"dice": [CUP], game.pack.kind: hands}
    return {game.pack.kind: [COMMUNITY, *hands]}


def steps_for(game: Game[Any], spots: list[str]) -> tuple[dict[str, int], ...]:
    """Return the throws, or else the whole pack dealt in hands round the spots, one step each time round."""
    if spots == [CUP]:
        return ({CUP: 3},) * THROWS
    steps: list[dict[str, int]] = []
    left, turns = len(game.pack.pieces), cycle(spots)
    while left:
        if (spot := next(turns)) == spots[0]:
            steps.append({})
        size = _COMMUNITY_HAND if spot == COMMUNITY else _HAND_SIZES.get(game.name, _USUAL_HAND)
        steps[-1][spot] = min(size, left)
        left -= steps[-1][spot]
    return tuple(steps)


def most_asked(readings: int) -> int:
    return math.ceil(readings / 10)


def rule(steps: tuple[dict[str, int], ...]) -> Reason:
    readings = sum(map(len, steps))
    return because(
        "To pass, {least} of the {count} readings must be right and sure, and none sure and wrong.",
        least=readings - most_asked(readings),
        count=readings,
    )


def result_of(kind: Kind, trial: Trial) -> Result:
    """Score a trial. Only the readings decide: the picture's faults say what to change."""
    readings = [each for sample in trial.samples for each in sample.checked(kind, sample.confirmed)]
    asked = sum(not each.sure for each in readings)
    wrong = sum(each.sure and each.corrected for each in readings)
    passed = not wrong and asked <= most_asked(len(readings))
    faults = {fault: spots for fault in get_args(PictureFault) if (spots := _spots_with(fault, kind, trial))}
    return Result(passed, len(readings) - asked - wrong, asked, wrong, {} if passed else faults)


def _spots_with(fault: PictureFault, kind: Kind, trial: Trial) -> tuple[str, ...]:
    """Return the spots that had a fault in a quarter or more of the pictures that were not right and sure."""
    missed = [
        (each.spot, fault in sample.faults.get(each.spot, ()))
        for sample in trial.samples
        for each in sample.checked(kind, sample.confirmed)
        if each.corrected or not each.sure
    ]
    read, had = Counter(spot for spot, _ in missed), Counter(spot for spot, has in missed if has)
    return tuple(spot for spot in trial.spots if 4 * had[spot] >= read[spot] > 0)


def parse_pieces(pack: Pack, spot: str, text: str, count: int) -> tuple[Piece, ...]:
    pieces = tuple(text.split()) if spot == CUP else pack.parse(text)
    where, known = spot_named(spot), set("123456" if spot == CUP else pack.copies)
    if len(pieces) != count:
        raise Refusal(
            "wrong_size", "{place}: enter {size}, not {count}.", place=where, size=count, count=len(pieces)
        )
    if unknown := [piece for piece in pieces if piece not in known]:
        raise Refusal(
            "not_in_pack", "{place}: {piece} is not used in this game.", place=where, piece=quoted(unknown[0])
        )
    return pieces


def check_whole_pack(pack: Pack, trial: Trial) -> None:
    """Refuse entries that are not one whole pack, which also catches nearly any that was mistyped."""
    entered = Counter(
        piece for sample in trial.samples for hand in sample.confirmed.values() for piece in hand
    )
    extra, missing = entered - Counter(pack.copies), Counter(pack.copies) - entered
    if extra or missing:
        raise Refusal(
            "bad_value",
            "That is not one full set: it has too many of {extra}, and lacks {missing}."
            " Correct the entries, or start again.",
            extra=" ".join(extra),
            missing=" ".join(missing),
        )
