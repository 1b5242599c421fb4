"""What each seat is due on its side bets, in any game."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor
from typing import NamedTuple

from hardware_sim.auditor.profile_lines import Line, Meter, SideBet, Subjects
from hardware_sim.auditor.terms import Terms
from hardware_sim.casino.dealt_round import RealFelt


class Share(NamedTuple):
    seat: int
    meter: Meter
    fraction: Fraction


@dataclass
class Due:
    """Each seat's net without its `shares`, which depend on other tables. They are taken in this order."""

    nets: Counter[int] = field(default_factory=Counter)
    shares: list[Share] = field(default_factory=list)


def with_side_bets(
    terms: Terms,
    felt: RealFelt,
    mains: Mapping[int, int],
    shown: Mapping[int, Sequence[str]],
    table: Subjects,
    folded: Collection[int] = (),
    unclaimed: Collection[int] = (),
) -> Due:
    """Add the side bets to the nets in `mains`. `shown` has the hands that were shown, as they were dealt."""

    def line_at(seat: int, bet: SideBet) -> Line | None:
        return bet.line_for({**table, "seat": shown.get(seat, ())})

    due, at_odds = Due(Counter(mains)), []
    for seat in reversed(felt.live):
        for name, bet in terms.side_bets.items():
            if not (stake := felt.bets[seat].get(name)):
                continue
            stands = bet.stands_on_fold or seat not in folded
            if stands and bet.pays_envy and stake >= bet.envy_minimum:
                others = (line_at(other, bet) for other in shown if other != seat)
                due.nets[seat] += sum(line.envy for line in others if line)
            missed = seat in unclaimed and "seat" in bet.looks_at
            line = line_at(seat, bet) if stands and not missed else None
            net = _net(bet, line, stake)
            if line and line.pays.kind == "share" and bet.meter:
                due.shares.append(Share(seat, bet.meter, line.pays.figure))
            if line and line.pays.kind in ("to", "for") and net > 0 and not bet.meter:
                at_odds.append((seat, net))
            else:
                due.nets[seat] += net

    total = sum(net for _, net in at_odds)
    allowed = min(total, terms.settings.get("table_max_payout") or total)
    for seat, net in at_odds:
        due.nets[seat] += floor(net * Fraction(allowed, total))
    return due


def _net(bet: SideBet, line: Line | None, stake: int) -> int:
    if line is None or line.pays.kind == "share":
        return -stake
    kind, figure = line.pays
    won = floor(figure if kind == "sum" else figure * stake)
    net = won - stake if kind == "for" or bet.meter else won
    return min(net, bet.max_payout or net)
