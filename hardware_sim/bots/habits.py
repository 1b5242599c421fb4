"""How a bot behaves.

A bot is a generator of the seconds that each action takes. The demo sleeps them and `simulate` skips them.
"""

from collections.abc import Iterator
from dataclasses import dataclass

Pauses = Iterator[float]


@dataclass(frozen=True)
class Habits:
    """`slips` is a chance at each entry. `irregularities` and `errands` are of each kind, in each round."""

    slips: float = 0.04
    irregularities: float = 0
    # A box change, or a fill or credit that the tray's total does not call for.
    errands: float = 0.005
    # Pause after each card, for someone who is watching.
    card_by_card: bool = False
