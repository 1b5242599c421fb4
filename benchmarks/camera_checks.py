"""How often the picture's faults, and a knocked or covered camera, are told right on renders."""

import time
from collections import Counter

import click
import cv2
import numpy as np

from drivers.camera.picture_faults import measure, picture_faults
from drivers.camera.regions import jpeg
from drivers.camera.view_check import ViewCheck, overview
from drivers.vision.reading import Reading
from hardware_sim.camera import mishaps
from hardware_sim.camera.network_camera import marked_regions
from hardware_sim.camera.scene import Scene, TileHand
from hardware_sim.camera.stream import draw_scene
from hardware_sim.render import camera
from hardware_sim.render.backgrounds import felt
from hardware_sim.render.cards.laying import draw_cards
from hardware_sim.render.fixed_camera import FixedCamera
from hardware_sim.render.pictures.shaker import Shaker
from hardware_sim.render.pictures.table import SetHand, tiles_table
from table_assist.pieces.tiles import TILE_SET
from table_assist.pit.devices.camera_regions import Region

WHOLE = Region(((0, 0), (1, 0), (1, 1), (0, 1)))
CARDS = [rank + suit for rank in "23456789TJQKA" for suit in "SHDC"]


def boxes(rng):
    """Yield a box of each sort: its name, kind, picture, number of pieces and their width."""
    seed, dice = int(rng.integers(2**31)), rng.integers(1, 7, 3).tolist()
    yield "cup", "dice", tiles_table(seed, dice, cup=(0, 0, 170, 170), size=(170, 170)).picture, 3, 26
    yield "any shaker", "dice", Shaker.any(rng, 220, 30).thrown(rng, 3).picture, 3, 30
    tiles = rng.choice(TILE_SET.pieces, 4, replace=False).tolist()
    table = tiles_table(
        seed, (), [SetHand((0, 0, 220, 160), tiles[:2], tiles[2:])], cup=(230, 0, 60, 60), size=(300, 160)
    )
    yield "tiles", "tiles", table.picture[:, :220], 4, 28
    cloth, cards = felt(rng, 160, 420, (60, 110, 30)), rng.choice(CARDS, 7, replace=False).tolist()
    corners = draw_cards(rng, cloth, (20, 15, 380, 130), [cards[:2], cards[2:]])
    width = min(cv2.minAreaRect(np.float32(corners[0]))[1])
    # A card's index is about half as wide as a die would be beside it.
    yield "cards", "cards", camera.blur(rng, camera.exposure(rng, cloth, 0.4), 0.4), 7, width * 0.4


def faults(rng, count):
    """Tally the faults that are named, with no help from a reading."""
    tally = {}
    for _ in range(count):
        for name, kind, picture, pieces, width in boxes(rng):
            for fault in (None, "small", "blurred", "glare", "dark"):
                spoilt = mishaps.with_fault(rng, picture, (0, 0, *picture.shape[1::-1]), fault, width)
                found = picture_faults(measure(spoilt, WHOLE, kind, pieces, Reading((), False)), kind)
                counts = tally.setdefault((name, fault), Counter())
                counts["right"] += fault in found if fault else not found
                counts.update(f"also {each}" for each in found if each != fault)
    return tally


def table(rng):
    tiles = iter(rng.permutation(TILE_SET.pieces).tolist())
    spots = [spot for spot in ("dealer", *"1234567") if rng.random() < 0.8]
    hands = {spot: TileHand((next(tiles), next(tiles)), (next(tiles), next(tiles))) for spot in spots}
    return draw_scene(Scene(int(rng.integers(2**31)), (1, 2, 3), hands))


def views(rng, count):
    """Tally what single frames are taken for. Every other camera is analogue, monochrome, infrared or dim."""
    tally, seconds = {}, []
    for number in range(count):
        lens = FixedCamera.any(rng) if number % 2 else FixedCamera()
        reference = cv2.imdecode(np.frombuffer(jpeg(overview(lens.filmed(rng, table(rng)))), np.uint8), 0)
        check, later = ViewCheck(reference, marked_regions().values()), table(rng)
        busy = [mishaps.in_play(rng, later) for _ in range(4)]
        frames = [("play", each) for each in busy]
        frames += [("shaken by 0.3%", mishaps.knocked(rng, busy[0], 0.003))]
        frames += [
            (f"knocked by {by:.0%}", mishaps.knocked(rng, each, by))
            for by, each in zip((0.02, 0.04, 0.15), busy[1:], strict=True)
        ]
        for name, frame in (*frames, ("covered", mishaps.covered(rng, later))):
            filmed, began = lens.filmed(rng, frame), time.process_time()
            tally.setdefault(name, Counter())[check.compare(filmed)] += 1
            seconds.append(time.process_time() - began)
    return tally, float(np.median(seconds))


@click.command()
@click.option("--boxes", "box_count", default=50)
@click.option("--cameras", default=50)
@click.option("--seed", default=1)
def main(box_count, cameras, seed):
    cv2.setNumThreads(1)
    for (name, fault), counts in faults(np.random.default_rng(seed), box_count).items():
        print(f"{name}, {fault or 'no fault'}, of {box_count}: {dict(counts)}")
    if cameras:
        tally, seconds = views(np.random.default_rng(seed), cameras)
        for name, counts in tally.items():
            print(f"{name}: {dict(counts)}")
        print(f"One check: {1000 * seconds:.1f} ms.")


if __name__ == "__main__":
    main()
