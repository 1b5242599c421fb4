"""Dice, ray-cast as rounded cubes that run from -1 to 1 on each axis."""

from typing import NamedTuple, Self

import cv2
import numpy as np

from drivers.vision.reading import Array, Picture
from hardware_sim.render.paint import SQUARE, Colour, Rng, between, clouds, hsv, turned
from hardware_sim.render.raster import paste, to_bytes
from hardware_sim.render.view import DrawnPiece, Lamp, Viewpoint

_REFRACTION = 1.5  # of cellulose acetate
_CORNERS = [(-1, -1), (1, 1), (-1, 1), (1, -1)]
_PIPS = {
    1: [(0, 0)],
    2: _CORNERS[:2],
    3: [*_CORNERS[:2], (0, 0)],
    4: _CORNERS,
    5: [*_CORNERS, (0, 0)],
    6: [*_CORNERS, (-1, 0), (1, 0)],
}


class DieStyle(NamedTuple):
    """One maker's dice. The defaults are a Pai Gow table's: white, with a large red 1 and a red 4."""

    body: Colour = (232, 238, 240)
    ink: Colour = (28, 24, 22)
    one_ink: Colour = (35, 30, 185)
    four_ink: Colour = (35, 30, 185)
    pip: float = 0.2
    one_pip: float = 0.4
    spread: float = 0.47
    six_spread: tuple[float, float] = (0.42, 0.52)
    edge: float = 0.16
    ball: float = 1.6  # the radius of the sphere that trims the corners
    dish: float = 0.6
    gloss: float = 0.4
    clear: float = 0
    marble: float = 0
    printing: float = 0
    ringed: bool = False
    depth: float = 0  # how plainly the far faces' pips show through, from 0 to 1
    glow: float = 0  # light from below, which passes through the body and not the pips
    sides: float = 1  # the brightness of the sides and rounded edges, against the top's
    glint: float = 0  # a lamp's reflection in each dished pip
    emblem: bool = False  # a logo stands for the 1

    @classmethod
    def any(cls, rng: Rng) -> Self:
        body, ink = _colours(rng)
        spread = rng.uniform(0.4, 0.62)
        pip = min(rng.uniform(0.14, 0.27), spread * 0.54, 0.84 - spread)
        red = hsv(rng.normal(0, 0.015), rng.uniform(0.65, 1), rng.uniform(0.5, 0.95))
        pale = min(body) > 130
        asian = pale and rng.random() < 0.4
        hollow = rng.random() < 0.05
        one_ink = red if asian else ink
        clear = rng.uniform(0.2, 1) if not pale and rng.random() < 0.4 else 0
        long = max(spread * rng.uniform(1, 1.15), pip * 2.05)
        return cls(
            body=body,
            ink=ink,
            one_ink=(body[0] * 0.8, body[1] * 0.8, body[2] * 0.8) if hollow else one_ink,
            four_ink=red if asian and rng.random() < 0.7 else ink,
            pip=pip,
            one_pip=rng.uniform(0.28, 0.52) if asian or hollow or rng.random() < 0.12 else pip,
            spread=spread,
            six_spread=(spread * rng.uniform(0.75, 1.05), long),
            edge=between(rng, 0.03, 0.38),
            ball=rng.uniform(1.34, 1.55) if rng.random() < 0.55 else 2,
            dish=rng.uniform(0.8, 1.3) if hollow else rng.uniform(0, 1.2) * (rng.random() < 0.8),
            gloss=rng.random() ** 1.3,
            clear=clear,
            marble=rng.uniform(0.05, 0.25) * (rng.random() < 0.13),
            printing=rng.uniform(0.4, 1) * (rng.random() < (0.35 if clear else 0.05)),
            ringed=rng.random() < 0.04,
        )

    @classmethod
    def casino(cls, rng: Rng) -> Self:
        """Sharp-edged and translucent, with flush pips and a serial number."""
        hue = rng.choice([0, 0, 0, 0, 0, 0.98, 0.08, 0.38, 0.62, 0.8]) + rng.normal(0, 0.012)
        body = hsv(hue, rng.uniform(0.65, 1), rng.uniform(0.3, 0.95))
        ink = hsv(rng.uniform(0, 0.15), rng.uniform(0, 0.25), rng.uniform(0.75, 1))
        spread, sharp = rng.uniform(0.5, 0.64), rng.random() < 0.75
        pip = spread * rng.uniform(0.33, 0.47)
        spread, pip = (spread, pip) if sharp else (spread * 0.85, pip * 0.85)
        return cls(
            body=body,
            ink=ink,
            one_ink=ink,
            four_ink=ink,
            pip=pip,
            one_pip=pip,
            spread=spread,
            six_spread=(spread, spread),
            edge=0.025 if sharp else rng.uniform(0.1, 0.25),
            ball=2 if sharp else rng.uniform(1.4, 1.7),
            dish=0 if sharp else rng.random(),
            gloss=rng.random(),
            clear=rng.uniform(0.1, 1),
            printing=rng.uniform(0.3, 0.9) * (rng.random() < 0.65),
            ringed=rng.random() < 0.08,
            depth=rng.uniform(0.15, 1),
            glow=rng.random() * (rng.random() < 0.45),
        )

    @classmethod
    def varied(cls, rng: Rng) -> Self:
        """Any make, casino dice too, with the odd shading that a lamp close to the camera gives."""
        if rng.random() < 0.24:
            return cls.casino(rng)
        style = cls.any(rng)
        if rng.random() < 0.15:  # pips that touch, or tiny ones
            pip = style.spread * rng.uniform(0.48, 0.56) if rng.random() < 0.6 else rng.uniform(0.1, 0.15)
            pip = min(pip, 0.88 - style.spread)
            style = style._replace(pip=pip, six_spread=(style.six_spread[0], max(style.spread, pip * 1.9)))
        if rng.random() < 0.07:  # worn paint
            worn = tuple(np.add(style.ink, np.subtract(style.body, style.ink) * rng.uniform(0.3, 0.65)))
            style = style._replace(ink=worn, one_ink=worn, four_ink=worn)
        return style._replace(
            depth=style.clear * rng.random() * (rng.random() < 0.5),
            sides=between(rng, 0.35, 1.7) if rng.random() < 0.35 else 1,
            glint=rng.uniform(0.3, 1) * (rng.random() < 0.2),
            emblem=rng.random() < 0.04,
        )


def _colours(rng: Rng) -> tuple[Colour, Colour]:
    white = hsv(rng.uniform(0.08, 0.17), rng.random() ** 2 * 0.35, rng.uniform(0.78, 1))
    black = hsv(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.02, 0.2))
    hue = rng.choice([0, 0, 0.36, 0.62, rng.random(), rng.random()]) + rng.normal(0, 0.02)
    bright = hsv(hue, rng.uniform(0.55, 1), rng.uniform(0.3, 0.95))
    navy = hsv(0.63, rng.uniform(0.5, 1), rng.uniform(0.15, 0.6))
    red = hsv(rng.normal(0, 0.02), rng.uniform(0.55, 0.95), rng.uniform(0.35, 0.9))
    gold = hsv(0.13, rng.uniform(0.4, 0.8), rng.uniform(0.6, 0.95))
    pairs = [
        *[(white, black)] * 6,
        *[(bright, white)] * 5,
        *[(black, white), (black, red), (navy, red), (white, navy), (white, bright), (bright, black)],
        ((bright, black, navy)[rng.integers(3)], gold),
    ]
    body, ink = pairs[rng.integers(len(pairs))]
    return (body, ink) if np.abs(np.subtract(body, ink)).max() > 60 else _colours(rng)


class Die(NamedTuple):
    value: int
    at: Array
    angle: float
    size: float
    style: DieStyle = DieStyle()

    @property
    def footprint(self) -> Array:
        return turned(SQUARE * self.size, self.angle) + self.at


def draw_die(rng: Rng, picture: Picture, view: Viewpoint, lamp: Lamp, die: Die) -> DrawnPiece:
    style, half = die.style, die.size / 2
    turn = np.eye(3)
    turn[:2, :2] = turned(np.eye(2), die.angle).T
    slope = view.slope(die.at, half) @ turn * half
    centre, reach = view.project(die.at, half), np.abs(slope).sum(axis=1) + 1
    left, top = np.floor(centre - reach).astype(int)
    width, height = np.ceil(2 * reach).astype(int) + 1
    pixels = np.indices((height, width))[::-1].reshape(2, -1) + (np.array([left, top]) - centre)[:, None]
    eye = np.cross(slope[0], slope[1])
    eye = (eye / np.linalg.norm(eye) * np.sign(eye[2])).astype(np.float32)
    pixel = float(1 / np.linalg.norm(slope[0]))

    hit, point, cover = _cast((np.linalg.pinv(slope) @ pixels).astype(np.float32), eye, style, pixel)
    normal = _normals(point, style)
    colour = _body(rng, style, point, hit, height, width)
    if style.sides != 1:
        colour *= style.sides ** np.clip((1 - normal[2]) * 12, 0, 1) / max(style.sides, 1) ** 0.7
    pips = _paint_pips(rng, die, point, normal, colour, eye, pixel)
    turned_lamp = lamp._replace(towards=(lamp.towards @ turn).astype(np.float32))
    colour = _lit(rng, style, colour, normal, point, eye, turned_lamp)

    sprite, alpha = np.zeros((height * width, 3), np.uint8), np.zeros(height * width, np.float32)
    sprite[hit], alpha[hit] = to_bytes(np.ascontiguousarray(colour.T)), cover
    paste(picture, sprite.reshape(height, width, 3), alpha.reshape(height, width), left, top)
    face_centre, face_axes = centre + slope[:, 2], slope[:, :2].T
    return DrawnPiece(str(die.value), face_centre + 2 * SQUARE @ face_axes, face_centre + pips @ face_axes)


def _length(vectors: Array) -> Array:
    return np.asarray(np.sqrt((vectors * vectors).sum(axis=0)) + 1e-6)


def _cast(origins: Array, eye: Array, style: DieStyle, pixel: float) -> tuple[Array, Array, Array]:
    """Return which rays meet the die, where they meet it, and how much of each pixel it covers."""
    ray = np.where(np.abs(eye) < 1e-4, np.float32(1e-4), eye)[:, None]
    wall = np.sign(ray) * np.float32(1 + pixel)
    enter, leave = ((wall - origins) / ray).min(axis=0), ((-wall - origins) / ray).max(axis=0)
    hit = np.flatnonzero(enter > leave)
    point, nearest = origins[:, hit] + ray * enter[hit], np.full(len(hit), 9, np.float32)
    for step in (1.1, 1.3, 1.5, 1.5, 1.5, 1.5, 1.2):
        box = _length(np.maximum(np.abs(point) - (1 - style.edge), 0)) - style.edge
        gap = np.maximum(box, _length(point) - style.ball)
        nearest = np.minimum(nearest, gap)
        point -= ray * (gap * step)
    return hit, point, np.clip(1.15 - nearest / pixel, 0, 1)


def _normals(point: Array, style: DieStyle) -> Array:
    flat = np.maximum(np.abs(point) - (0.98 - style.edge), 0) * np.sign(point)
    radius = _length(point)
    trimmed = np.clip((radius - style.ball) * 16 + 1, 0, 1)
    return np.asarray(flat / _length(flat) * (1 - trimmed) + point / radius * trimmed)


def _body(rng: Rng, style: DieStyle, point: Array, hit: Array, height: int, width: int) -> Array:
    shade = np.ones(len(hit), np.float32)
    if style.marble or style.clear:
        swirl = clouds(rng, height, width, max(1.0, width * between(rng, 0.03, 0.3))).ravel()[hit]
        rim = np.clip(np.sort(np.abs(point), axis=0)[1] * 5 - 3.6, 0, 1)
        shade += swirl * (style.marble + 0.14 * style.clear) + rim * (style.clear * rng.uniform(-0.6, 0.6))
    return np.array(style.body, np.float32)[:, None] * shade


def _layout(rng: Rng, style: DieStyle, value: int) -> Array:
    pips = np.array(_PIPS[value], np.float32) * (style.six_spread if value == 6 else style.spread)
    if value == 2 and style.one_pip > style.pip and rng.random() < 0.35:
        pips = np.array([[0, -style.spread], [0, style.spread]]) * 0.9  # Chinese dice stand their 2 upright
    elif value in (2, 4):
        pips *= rng.uniform(0.85, 1)
    return turned(pips, np.pi / 2 * rng.integers(2)).astype(np.float32)


def _paint_pips(
    rng: Rng, die: Die, point: Array, normal: Array, colour: Array, eye: Array, pixel: float
) -> Array:
    """Add the three visible faces' pips to `colour` and `normal`. Return the top face's pips."""
    style = die.style
    front = int(rng.choice([n for n in _PIPS if n not in (die.value, 7 - die.value)]))
    side = int(rng.choice([n for n in _PIPS if n not in (die.value, 7 - die.value, front, 7 - front)]))
    facing = np.abs(point).argmax(axis=0)
    # Light from below leaves the opaque pips darker than they are.
    unlit = 1 - style.glow * rng.uniform(0, 0.85) if style.glow else 1
    for axis, value in enumerate((side, front, die.value)):
        pips, on = _layout(rng, style, value), np.flatnonzero(facing == axis)
        across = [other for other in range(3) if other != axis]
        flat, paint = point[across][:, on], colour[:, on]
        radius = style.one_pip if value == 1 else style.pip * (rng.uniform(1, 1.2) if value in (2, 4) else 1)
        ink = np.array({1: style.one_ink, 4: style.four_ink}.get(value, style.ink), np.float32)[:, None]
        ink *= unlit
        if style.depth:
            paint = _seen_through(rng, style, paint, flat, eye[across], value)
        elif style.clear:
            # The far face's pips show through, dim and shifted.
            behind = _layout(rng, style, 7 - value) * 0.85 + eye[across] * 1.1 + rng.normal(0, 0.05, 2)
            ghost = np.clip((style.pip - _length(_to_nearest(flat, behind))) * 10 + 0.5, 0, 1)
            paint *= 1 + ghost * (style.clear * rng.uniform(-0.45, 0.6))
            paint += ghost * (style.clear * rng.uniform(0, 22))
        if style.printing and value < 5:
            paint += (ink * 0.85 - paint) * _lettering(rng, flat) * style.printing
        offset = _to_nearest(flat, pips)
        away = _length(offset)
        inside = np.clip((radius - away) * (max(abs(eye[axis]), 0.3) / pixel) + 0.5, 0, 1)
        inked = inside * np.clip((away - radius * 0.45) / pixel + 0.5, 0, 1) if style.ringed else inside
        if style.emblem and value == 1:
            badge = np.clip((rng.uniform(0.4, 0.65) - away) / pixel + 0.5, 0, 1)
            inked = badge * np.clip(1 - _lettering(rng, flat) - _lettering(rng, flat[::-1]), 0, 1)
        if style.glint:
            spot = np.exp(-((_length(offset + eye[across, None] * radius / 2) / (0.35 * radius)) ** 2))
            ink = ink + (255 - ink) * spot * style.glint
        colour[:, on] = paint + (ink - paint) * inked
        normal[np.ix_(np.array(across), on)] -= offset * (inside * (style.dish / radius))
    return pips


def _seen_through(rng: Rng, style: DieStyle, paint: Array, flat: Array, eye: Array, value: int) -> Array:
    """Return a translucent face with the far face's pips in it, and the walls that mirror them."""
    bent = -eye[:, None] / np.sqrt(_REFRACTION**2 - eye @ eye)
    far = flat * np.float32(rng.uniform(1.02, 1.35)) + 2 * bent.astype(np.float32)
    mirrored = np.abs(far) > 1
    folded = np.where(mirrored, 2 * np.sign(far) - far, far)
    sharpness = between(rng, 5, 25)

    def spots(at: Array, face: int) -> Array:
        return np.clip(
            (style.pip - _length(_to_nearest(at, _layout(rng, style, face)))) * sharpness + 0.5, 0, 1
        )

    ghost = spots(folded, 7 - value)
    for axis in (0, 1):
        share = (np.sign(far[axis]) - flat[axis]) / (far[axis] - flat[axis] + 1e-6)
        on_wall = np.stack([folded[1 - axis], 2 * share - 1])
        ghost = np.maximum(ghost, spots(on_wall, int(rng.integers(1, 7))) * mirrored[axis] * rng.random())
        paint = paint * (1 + mirrored[axis] * np.float32(style.depth * rng.uniform(-0.5, 0.3)))
    paint = paint + style.glow * (paint * 0.7 + rng.uniform(0, 50))
    if rng.random() < 0.25 + style.glow:
        return np.asarray(paint * (1 - ghost * (style.depth * rng.uniform(0.3, 0.7))))
    # White paint seen through the body takes the body's colour.
    tinted = np.array(style.body, np.float32)[:, None] * (255 / max(style.body)) + rng.uniform(0, 80)
    return np.asarray(paint + (np.minimum(tinted, 255) - paint) * ghost * style.depth)


def _to_nearest(flat: Array, pips: Array) -> Array:
    pips = pips.astype(np.float32)
    nearest = (pips @ flat - (pips * pips).sum(axis=1)[:, None] / 2).argmax(axis=0)
    return np.asarray(flat - pips.T[:, nearest])


def _lettering(rng: Rng, flat: Array) -> Array:
    """A casino's name or a serial number."""
    sheet = np.zeros((64, 64), np.uint8)
    for line in rng.choice([16, 27, 37, 47, 57], rng.integers(1, 4), replace=False):
        text = "".join(rng.choice(list("ACEGILNORSTV0123456789"), rng.integers(3, 8)))
        cv2.putText(sheet, text, (int(rng.integers(4, 20)), int(line)), 0, 0.4, 255, 1, cv2.LINE_AA)
    x, y = np.clip(flat * 32 + 32, 0, 63).astype(int)
    return np.asarray(cv2.blur(sheet, (2, 2))[y, x] / np.float32(255))


def _lit(
    rng: Rng, style: DieStyle, colour: Array, normal: Array, point: Array, eye: Array, lamp: Lamp
) -> Array:
    normal = normal / _length(normal)
    direct = np.maximum(lamp.towards @ normal, 0) / max(float(lamp.towards[2]), 0.7)
    sky = 1 - rng.uniform(0.05, 0.45) * (1 - normal[2])
    colour = colour * (lamp.ambient * sky + (1 - lamp.ambient) * direct)
    halfway = (lamp.towards + eye) / np.linalg.norm(lamp.towards + eye)
    glint = np.exp((halfway @ normal - 1) * between(rng, 15, 150)) * (style.gloss * 330)
    # A flat face that mirrors the lamp is veiled, not blanked: its pips must stay readable.
    flat = np.clip(np.abs(normal).max(axis=0) * 200 - 199, 0, 1)
    glint = np.minimum(glint, 330 - flat * rng.uniform(230, 320))
    sheen = np.maximum(rng.normal(0, 0.5, 3).astype(np.float32) @ point + 0.4, 0) * flat
    shine = np.minimum(glint + sheen * (style.gloss * 70 * rng.random() ** 2), 255)
    return np.asarray(colour + shine * (1 - colour / 400), np.float32)
