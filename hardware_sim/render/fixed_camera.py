"""A casino's fixed cameras: analogue video, monochrome, infrared, and dim, compressed network video."""

from typing import NamedTuple, Self

import cv2
import numpy as np

from drivers.vision.reading import Picture
from hardware_sim.render.camera import jpeg
from hardware_sim.render.paint import Rng, between, grain

SORTS = ("analogue", "monochrome", "infrared", "dim")


class FixedCamera(NamedTuple):
    """One camera's faults. Distances are in pixels, and levels run from 0 to 255."""

    grey: tuple[float, float, float] | None = None  # its response to blue, green and red, if it has no colour
    blur: float = 0.3
    smear: float = 0  # along a line, where analogue video has little bandwidth
    colour_smear: float = 0
    ringing: float = 0
    echo: float = 0  # from a badly ended cable
    field_shift: float = 0  # between the odd and the even lines
    one_field: bool = False  # each line is sent twice
    gain: float = 1
    bloom: float = 0
    gamma: float = 1
    levels: tuple[float, float] = (0, 255)
    noise: float = 2
    quality: int = 100
    stretch: float = 1  # a pixel's height over its width

    @classmethod
    def any(cls, rng: Rng, sort: str | None = None) -> Self:
        sort = sort or str(rng.choice(SORTS, p=[0.4, 0.25, 0.1, 0.25]))
        contrast = between(rng, 0.22, 0.7) if sort == "dim" else 1 - 0.6 * rng.random() ** 2
        black = 255 * (1 - contrast) * rng.random() * 0.7
        camera = cls(
            blur=0.3 + 0.75 * rng.random() ** 1.5,
            ringing=rng.uniform(0.3, 1.3) * (rng.random() < 0.3),
            gain=between(rng, 1, 1.7) if rng.random() < 0.25 else 1,
            bloom=rng.uniform(0.1, 0.4) * (rng.random() < 0.3),
            gamma=float(np.exp(rng.normal(0, 0.25))),
            levels=(black, black + 255 * contrast),
            noise=between(rng, 1, 10) * contrast,
            quality=int(rng.integers(35, 95)) if rng.random() < 0.6 else 100,
        )
        if sort == "infrared":
            return camera._replace(grey=(0.03, rng.uniform(0.05, 0.3), 1))
        if sort == "monochrome" or rng.random() < 0.2:
            camera = camera._replace(grey=(rng.uniform(0.1, 0.4), 0.6, rng.uniform(0.2, 0.6)))
        if sort != "analogue":
            return camera
        return camera._replace(
            blur=rng.uniform(0.3, 0.6),
            smear=rng.uniform(0.4, 1.3),
            colour_smear=rng.uniform(1.5, 5),
            ringing=rng.uniform(0, 1.5),
            echo=rng.normal(0, 0.08),
            field_shift=rng.normal(0, 0.8) * (rng.random() < 0.6),
            one_field=rng.random() < 0.3,
            stretch=float(rng.choice([0.67, 0.89, 0.92, 1.09, 1.125, 1.33, 1.5])),
        )

    def filmed(self, rng: Rng, picture: Picture) -> Picture:
        """Return the picture as this camera sends it. `rng` sets only the noise."""
        return self.degraded(rng, cv2.resize(picture, None, fx=self.stretch, fy=1))

    def degraded(self, rng: Rng, picture: Picture) -> Picture:
        """Apply every fault but the stretch, so that no piece changes its position."""
        light: Picture = picture.astype(np.float32)
        if self.grey:
            light = cv2.transform(light, np.array([self.grey]) / sum(self.grey))
        light = cv2.GaussianBlur(light, (0, 0), float(np.hypot(self.blur, self.smear)), sigmaY=self.blur)
        if self.bloom:
            light = cv2.addWeighted(light, 1 - self.bloom, cv2.blur(light, (5, 5)), self.bloom * 1.3, 0)
        if self.ringing:
            soft = cv2.blur(light, (5, 1) if self.smear else (3, 3))
            light = cv2.addWeighted(light, 1 + self.ringing, soft, -self.ringing, 0)
        if self.echo:
            light = cv2.addWeighted(light, 1 - self.echo, _shifted(light, 4), self.echo, 0)
        black, white = self.levels
        curve = black + (white - black) * np.linspace(0, 1, 256) ** self.gamma
        picture = cv2.LUT(cv2.convertScaleAbs(np.maximum(light, 0), alpha=self.gain), curve.astype(np.uint8))
        picture = self._scanned(rng, picture)
        picture = cv2.cvtColor(picture, cv2.COLOR_GRAY2BGR) if self.grey else picture
        return jpeg(picture, self.quality) if self.quality < 100 else picture

    def _scanned(self, rng: Rng, picture: Picture) -> Picture:
        height, width = picture.shape[:2]
        planes = [picture] if self.grey else list(cv2.split(cv2.cvtColor(picture, cv2.COLOR_BGR2YCrCb)))
        for number, plane in enumerate(planes):
            speckle = cv2.blur(grain(rng, height, width), (2 if self.smear else 1, 1))
            planes[number] = cv2.addWeighted(plane, 1, speckle, self.noise, 0, dtype=cv2.CV_8U)
            if number and self.colour_smear:
                smeared = cv2.GaussianBlur(planes[number], (0, 0), self.colour_smear, sigmaY=0.7)
                planes[number] = _shifted(smeared, self.colour_smear / 3)
        picture = planes[0] if self.grey else cv2.cvtColor(cv2.merge(planes), cv2.COLOR_YCrCb2BGR)
        if self.one_field:
            picture[1::2] = picture[: height // 2 * 2 : 2]
        elif self.field_shift:
            picture[::2] = _shifted(picture, -self.field_shift / 2)[::2]
            picture[1::2] = _shifted(picture, self.field_shift / 2)[1::2]
        return picture


def _shifted(picture: Picture, right: float) -> Picture:
    move = np.array([[1.0, 0, right], [0, 1, 0]])
    return cv2.warpAffine(picture, move, picture.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
