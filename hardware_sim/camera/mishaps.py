"""What can befall a camera over a table, and the ordinary play that must not be mistaken for it."""

import cv2
import numpy as np

from drivers.vision.reading import Picture
from hardware_sim.render import camera
from hardware_sim.render.backgrounds import background
from hardware_sim.render.layout import PixelBox
from hardware_sim.render.paint import Rng, any_colour
from hardware_sim.render.raster import blend


def in_play(rng: Rng, picture: Picture) -> Picture:
    """Add up to 60 chips and four arms, under light that is up to 60% dimmer or 30% brighter."""
    picture, (height, width) = picture.copy(), picture.shape[:2]
    for _ in range(rng.integers(61)):
        centre = (rng.random(2) * (width, height)).astype(int).tolist()
        cv2.circle(picture, centre, width // 55, any_colour(rng), cv2.FILLED, cv2.LINE_AA)
        cv2.circle(picture, centre, width // 80, (235, 235, 235), 3, cv2.LINE_AA)
    for _ in range(rng.integers(5)):
        picture, _ = camera.with_hand(rng, picture, (rng.random() * width, rng.random() * height), width / 13)
    return camera.noise(
        rng, cv2.convertScaleAbs(camera.light(rng, picture), alpha=rng.uniform(0.4, 1.3)), 0.6
    )


def knocked(rng: Rng, picture: Picture, by: float) -> Picture:
    """Shift, turn or zoom the picture, so that its edges move by `by` of its width."""
    height, width = picture.shape[:2]
    way, sign = rng.integers(3), rng.choice([-1, 1])
    turn, zoom = np.degrees(2 * by) * sign * (way == 1), 1 + 2 * by * sign * (way == 2)
    move, angle = cv2.getRotationMatrix2D((width / 2, height / 2), turn, zoom), rng.uniform(0, 2 * np.pi)
    move[:, 2] += by * width * np.array([np.cos(angle), np.sin(angle)]) * (way == 0)
    return cv2.warpAffine(picture, move, (width, height), borderMode=cv2.BORDER_REPLICATE)


def covered(rng: Rng, picture: Picture) -> Picture:
    """Put a cap, a film or a cloth over the lens."""
    height, width = picture.shape[:2]
    match rng.integers(3):
        case 0:
            seen = np.full_like(picture, rng.integers(25))
        case 1:
            seen = cv2.blur(picture, (width // 10, width // 10))
        case _:
            seen = cv2.resize(cv2.blur(background(rng, height // 8, width // 8), (7, 7)), (width, height))
    return camera.noise(rng, seen, 0.6)


def with_fault(rng: Rng, picture: Picture, box: PixelBox, fault: str | None, piece: float) -> Picture:
    """Spoil a picture whose pieces are `piece` pixels wide, in one of the ways that commissioning names."""
    height, width = picture.shape[:2]
    if fault == "small":
        scale = rng.uniform(0.3, 0.45)
        picture = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    elif fault == "blurred":
        picture = cv2.GaussianBlur(picture, (0, 0), piece * rng.uniform(0.09, 0.15))
    elif fault == "dark":
        picture = cv2.convertScaleAbs(picture, alpha=rng.uniform(0.08, 0.22))
    elif fault == "glare":
        across, down = (
            np.exp(
                -(
                    ((np.arange(side) - start - size * rng.uniform(0.3, 0.7)) / (size * rng.uniform(0.4, 1)))
                    ** 2
                )
            )
            for side, start, size in ((width, box[0], box[2]), (height, box[1], box[3]))
        )
        veil = np.clip(np.outer(down, across) * rng.uniform(1.1, 1.6), 0, 1).astype(np.float32)
        picture = blend(picture, np.full_like(picture, 255), veil)
    return camera.jpeg(camera.noise(rng, picture, 0.3), 85)
