"""What a table asks of its camera, and what the camera answers."""

from typing import Literal

from msgspec import Struct

from table_assist.pieces.pack import Piece

# The dice cup, beside the spots of the layout.
CUP = "cup"

Kind = Literal["dice", "tiles", "cards"]


class CameraRequest(Struct, frozen=True):
    """Where the camera may look now, with the number of pieces at each spot.

    `since` is when betting closed, which tells two tries at one round apart. Without `splits`, hands are not
    yet lying as they were set. A spot that is `known` need not be read again until something moves there.
    """

    round: int
    step: str
    since: int
    kind: Kind
    spots: dict[str, int]
    splits: bool = False
    known: frozenset[str] = frozenset()

    @property
    def moment(self) -> tuple[int, str, int, bool]:
        return self.round, self.step, self.since, self.splits


class CameraReading(Struct, frozen=True, omit_defaults=True):
    """What the camera read at one spot. `low` is None unless the pieces lie clearly in two hands."""

    pieces: tuple[Piece, ...]
    sure: bool = False
    low: tuple[Piece, ...] | None = None


class CheckedReading(Struct, frozen=True):
    """What the camera `read` at one spot of a frame, and what a person `confirmed` was there."""

    kind: Kind
    spot: str
    frame: str
    read: tuple[Piece, ...]
    sure: bool
    confirmed: tuple[Piece, ...]

    @property
    def corrected(self) -> bool:
        return sorted(self.read) != sorted(self.confirmed)
