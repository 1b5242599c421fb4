"""A whole deck is laid out as a trial asks, and read by the real card reader."""

import numpy as np
import pytest

from drivers.camera.messages import Watch
from drivers.camera.sampler import take_sample
from drivers.vision.reading import recogniser
from hardware_sim.render import camera
from hardware_sim.render.backgrounds import felt
from hardware_sim.render.cards.laying import draw_cards
from table_assist.games import find_game
from table_assist.ledger.frames import save_frame
from table_assist.pit.devices.camera_commissioning import CheckSample, RecordSample, StartCommissioning
from table_assist.rounds.inputs.camera_messages import CameraRequest
from tests.support.camera import STRIPS, CameraTable, finish_trial

WIDTH, HEIGHT = 420, 160


def laid_out(rng, hands):
    picture = felt(rng, HEIGHT, WIDTH * len(STRIPS), (60, 110, 30))
    for spot, hand in hands.items():
        draw_cards(rng, picture, (WIDTH * list(STRIPS).index(spot) + 20, 15, WIDTH - 40, HEIGHT - 30), [hand])
    return camera.noise(rng, camera.blur(rng, picture, 0.3), 0.3)


@pytest.mark.exhaustive
@pytest.mark.parametrize("game", ["pai-gow-poker", "russian-poker"])
def test_a_clear_picture_of_cards_passes_with_no_fault_found(floor, game):
    table, rng = CameraTable(floor, game=game, commissioned=False), np.random.default_rng(1)
    deck = iter(rng.permutation(find_game(game).pack.pieces).tolist())
    floor.do(StartCommissioning("cards"), "supervisor", table.id)
    for step, spots in enumerate(floor.pit.table(table.id).camera.record("cards").trial.steps):
        hands = {spot: [next(deck) for _ in range(count)] for spot, count in spots.items()}
        watch = Watch(CameraRequest(0, "commissioning", 0, "cards", spots), STRIPS, 1)
        sample = take_sample(watch, [laid_out(rng, hands)], recogniser("cards"))
        assert sample.faults == {}
        frame, entered = save_frame(floor.folder, sample.jpeg), {s: " ".join(h) for s, h in hands.items()}
        floor.do(RecordSample("cards", step, 1, frame, sample.sights, sample.faults), "supervisor", table.id)
        floor.do(CheckSample("cards", frame, entered), "supervisor", table.id)
    result = finish_trial(floor, table.id, "cards")
    assert result.passed, result
