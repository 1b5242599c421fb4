"""Tiles dealt by a bot under the simulated camera."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from msgspec.structs import replace

from hardware_sim.bots.console import View
from hardware_sim.bots.habits import Activity
from hardware_sim.bots.pai_gow import PaiGowTiles
from hardware_sim.camera.network_camera import SimulatedCamera
from hardware_sim.camera.scene import Scene, TileHand
from hardware_sim.casino.dealt_round import DEALER
from table_assist.core import Refusal

# Enough for every hand of a round, even if a new reading arrives before each correction.
_MOST_CORRECTIONS = 30


def split_hand(hand: Sequence[str], low: Sequence[str]) -> TileHand:
    return TileHand(tuple(low), tuple((Counter(hand) - Counter(low)).elements()))


class TilesUnderCamera(PaiGowTiles):
    """A tiles dealer who waits for the camera, checks its readings, and enters what it did not read."""

    def __init__(self, camera: SimulatedCamera, *args: Any, **options: Any):
        super().__init__(*args, **options)
        self._camera, self._scene = camera, Scene()

    def round(self) -> Activity:
        self._show(hands={})
        yield from super().round()

    def done(self, *steps: str) -> Activity:
        if "roll" in steps:
            self._shake()
        elif "deal" in steps:
            self._show(hands=self._hands())
        elif "set" in steps:
            self._confirm()
        elif "showdown" in steps or self.screen.step.get("enter"):
            if steps:
                self._check_dice()
                self.screen.tap("turn")
            self._show(hands=self._hands(), reach=DEALER)
            self._show(reach=None)
            self._wait(_every_hand_has_a_reading)
        yield from super().done(*steps)
        if "roll" in steps:
            self._check_dice()

    def _shake(self) -> None:
        self._show(reach="cup")
        self._show(seed=self.random.getrandbits(32), dice=tuple(self.felt.dice or ()), reach=None)
        # The camera may first suggest the dice of the last round, so wait for these.
        thrown = sorted(self._scene.dice)
        self._wait(lambda round: round["dice"] or sorted(round["step"].get("suggested", ())) == thrown)

    def _check_dice(self) -> None:
        round, dice = self.screen.round, self.felt.dice or ()
        if round["can_correct_dice"] and sorted(round["dice"]) != sorted(dice):
            self.screen.tap("enter_dice", dice=dice)

    def _confirm(self) -> None:
        for _ in range(_MOST_CORRECTIONS):
            self.screen.look()
            try:
                if not self._corrects_a_hand():
                    self.screen.tap("confirm_hands", shown=self.screen.round["shown"])
                    return
            except Refusal as refusal:
                # A reading from the camera arrived before the tap.
                if refusal.code != "stale":
                    raise

    def _corrects_a_hand(self) -> bool:
        hands = self._hands()
        for place in self.screen.round["places"]:
            name, split = place["place"], place["split"]
            if (hand := hands.get(name)) is None:
                continue
            if Counter(place["faces"]) != Counter(hand.low + hand.high):
                self.screen.tap("enter_pieces", place=name, pieces=" ".join(hand.low + hand.high))
                return True
            if split and split["settable"] and sorted(split["low"]) not in map(sorted, hand):
                self.screen.tap("set_low", place=name, low=" ".join(hand.low))
                return True
        return False

    def _hands(self) -> dict[str, TileHand | None]:
        felt = self.felt
        dealers = [DEALER] if self.dealer_shows else []
        hands: dict[str, TileHand | None] = dict.fromkeys([*map(str, felt.live), *dealers])
        for place in felt.face_up:
            own = None if place == DEALER else felt.lows.get(int(place))
            hands[place] = split_hand(felt.pieces[place], own or self.terms.house_low(felt.pieces[place]))
        return hands

    def _show(self, **changes: object) -> None:
        self._scene = replace(self._scene, **changes)
        self._camera.show(self._scene)

    def _wait(self, until: Callable[[View], object]) -> None:
        self.screen.look(lambda view: not view["camera"]["watches"] or bool(until(view["round"])))


def _every_hand_has_a_reading(round: View) -> bool:
    waiting = round["step"].get("enter", ())
    return all(place["suggested"] for place in round["places"] if place["place"] in waiting)
