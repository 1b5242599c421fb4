"""What an installer lays under the simulated camera, and a whole trial of it with the real recognisers."""

import multiprocessing
import signal
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from random import Random
from typing import NamedTuple

from drivers.camera.messages import TakenSample
from hardware_sim.camera.scene import Scene, TileHand
from table_assist.games import find_game
from table_assist.pieces.tiles import TILE_SET
from table_assist.pit.devices.camera_trials import spots_by_kind, steps_for
from table_assist.rounds.inputs.camera_messages import CUP, Kind


class TrialStep(NamedTuple):
    """The pieces that really lay at each spot, and what the camera made of them."""

    laid: dict[str, tuple[str, ...]]
    sample: TakenSample


class Trials(NamedTuple):
    steps: dict[Kind, list[TrialStep]]
    reference: bytes


def trial_scene(steps: tuple[dict[str, int], ...], step: int) -> Scene:
    """Return the throw, or the hands from one shuffled set, that a step asks for."""
    if CUP in steps[step]:
        return Scene(step + 1, tuple(Random(step).choices(range(1, 7), k=3)))
    tiles = iter(Random(0).sample(TILE_SET.pieces, len(TILE_SET.pieces)))
    hands = [{spot: tuple(next(tiles) for _ in range(size)) for spot, size in each.items()} for each in steps]
    return Scene(step + 1, hands={spot: TileHand(hand[:2], hand[2:]) for spot, hand in hands[step].items()})


def laid_in(scene: Scene) -> dict[str, tuple[str, ...]]:
    hands = {spot: hand.low + hand.high for spot, hand in scene.hands.items() if hand}
    return hands | ({CUP: tuple(map(str, scene.dice))} if scene.dice else {})


@cache
def trials_as_read() -> Trials:
    """Return every step of commissioning in the marked boxes, which is the same at every table."""
    context = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, context, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        return pool.submit(_read_trials).result()


def _read_trials() -> Trials:
    from hardware_sim.camera.trial_samples import empty_table, sample_of

    game, trials = find_game("pai-gow-tiles"), {}
    for kind, spots in spots_by_kind(game).items():
        steps = steps_for(game, spots)
        scenes = [trial_scene(steps, step) for step in range(len(steps))]
        trials[kind] = [
            TrialStep(laid_in(scene), sample_of(scene, kind, due))
            for scene, due in zip(scenes, steps, strict=True)
        ]
    return Trials(trials, empty_table())
