"""Three dice, and the spot where they start the deal. Seats are numbered from the dealer's left."""

from itertools import product
from typing import Annotated

from msgspec import Meta

Die = Annotated[int, Meta(ge=1, le=6)]
Dice = tuple[Die, Die, Die]

EVERY_ROLL = tuple(product(range(1, 7), repeat=3))


def first_spot(dice: Dice, banker: int, spots: int) -> int:
    """Return the spot that the dice count to, moving right from the banker as 1. Spot 0 is the dealer."""
    return (banker - (sum(dice) - 1)) % spots
