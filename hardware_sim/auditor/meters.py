"""The auditor's own level for each meter, kept across every table as their rounds are played."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor

from hardware_sim.auditor.profile_lines import Meter
from hardware_sim.auditor.side_bets import Share


@dataclass
class MeterMoves:
    """What one round has done to the meters. `stood` is what they held when it was settled against them."""

    gained: dict[Meter, Fraction] = field(default_factory=dict)
    # Shares taken, less any seed that was put in.
    lost: Counter[Meter] = field(default_factory=Counter)
    won: Counter[int] = field(default_factory=Counter)
    stood: dict[str, int] = field(default_factory=dict)


class Meters:
    """`levels` are in cents, fractions included. A meter that is not among them stands at its seed."""

    def __init__(self) -> None:
        self.levels: dict[str, Fraction] = {}

    def stake(self, round: MeterMoves, staked: Mapping[Meter, int]) -> None:
        """Make the round's gains those of these stakes, taking back any that it had before."""
        for meter, stake in staked.items():
            self._add(meter, meter.gains * stake - round.gained.get(meter, 0))
            round.gained[meter] = meter.gains * stake

    def settle(self, round: MeterMoves, meters: Iterable[Meter], shares: Iterable[Share]) -> None:
        round.stood = {meter.name: floor(self.levels[meter.name]) for meter in meters}
        for seat, meter, fraction in shares:
            whole_cents = floor(self.levels[meter.name])
            share = floor(whole_cents * fraction)
            lost = share - meter.seed if share == whole_cents else share
            self._add(meter, -lost)
            round.lost[meter] += lost
            round.won[seat] += share

    def void(self, round: MeterMoves) -> None:
        self.stake(round, dict.fromkeys(round.gained, 0))
        for meter in list(round.lost):
            self._add(meter, round.lost.pop(meter))
        round.won.clear()

    def _add(self, meter: Meter, cents: Fraction | int) -> None:
        self.levels[meter.name] = self.levels.get(meter.name, Fraction(meter.seed)) + cents
