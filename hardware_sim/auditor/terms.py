"""All that the auditor takes from the product: a table's settings, and how the house sets a hand."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from hardware_sim.auditor.profile_lines import Line, Meter, SideBet, Subjects, read_push_rules, read_side_bets

FACE = re.compile(r"\b(?:[2-9TJQKA][SHDC]|JK|[1-6]-[1-6])\b")


class IllegalSplit(Exception):
    """Raised when a hand is set in a way that the rules do not allow."""


@dataclass(frozen=True)
class Terms:
    """A table's game and settings. `house_low` returns the two pieces that the house way puts in front."""

    game: str
    settings: Mapping[str, Any]
    house_low: Callable[[Sequence[str]], Sequence[str]]

    @cached_property
    def side_bets(self) -> dict[str, SideBet]:
        return read_side_bets(self.game, self.settings)

    @cached_property
    def meters(self) -> dict[str, Meter]:
        """The meter of each side bet that has one."""
        return {name: bet.meter for name, bet in self.side_bets.items() if bet.meter}

    @cached_property
    def push_rules(self) -> list[Line]:
        return read_push_rules(self.game, self.settings)

    @cached_property
    def faces_in_lines(self) -> set[str]:
        """What reads as a face in the profile's words, which a screen may quote: `holds AS`, `total 4-6`."""
        lines = [self.settings.get(key) for key in ("side_bets", "mains_push_when", "house_way_lines")]
        return set(FACE.findall(str(lines)))

    @property
    def is_card_room(self) -> bool:
        return self.settings.get("bank_covers") == "in-order"

    def read_every_line(self) -> None:
        """Raise `UnreadableLine` now, and not in the middle of a run."""
        _ = self.side_bets, self.push_rules

    def mains_push(self, table: Subjects) -> bool:
        return any(rule.fits(table) for rule in self.push_rules)

    def looked_at(self, bets: Iterable[str], folded: bool = False) -> set[str]:
        """Return what the side bets among `bets` look at, if they still stand."""
        placed = [self.side_bets[name] for name in bets if name in self.side_bets]
        return {part for bet in placed if bet.stands_on_fold or not folded for part in bet.looks_at}

    def capped(self, won: int) -> int:
        return min(won, self.settings.get("max_payout") or won)


def behind(hand: Sequence[str], low: Sequence[str]) -> list[str]:
    """Return the high hand: what is left when `low` is put in front."""
    if len(low) != 2 or Counter(low) - Counter(hand):
        raise IllegalSplit(f"{' '.join(low)} is no low hand of {' '.join(hand)}")
    return list((Counter(hand) - Counter(low)).elements())
