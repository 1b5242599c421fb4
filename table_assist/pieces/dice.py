"""Three dice, and the count round the table that they start."""

from typing import Annotated

from msgspec import Meta

Die = Annotated[int, Meta(ge=1, le=6)]
Dice = tuple[Die, Die, Die]


def first_spot(dice: Dice, banker: int, spots: int) -> int:
    """Count from the banker as 1, moving right. Spot 0 is the dealer and seats count from the left."""
    return (banker - (sum(dice) - 1)) % spots
