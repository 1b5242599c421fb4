"""How much a count speaks against fair play, in a form that may be looked at as often as one likes.

The evidence is a likelihood ratio against a mixture of biases. Under fair play it is a martingale that
starts at 1, so by Ville's inequality it ever reaches k with a chance of at most 1/k.
"""

from collections.abc import Mapping
from functools import cache
from math import comb, exp, fsum, log

# The chances of a count of 0, 1, 2 and so on in one round.
Law = tuple[float, ...]

# Each multiplies the odds by e to its power: from a 3% lean to a piece that never comes, either way.
_TILTS = tuple(sign * 2.0**power for sign in (-1, 1) for power in range(-5, 4))


def expected(rounds: Mapping[Law, int]) -> float:
    return fsum(n * count * chance for law, n in rounds.items() for count, chance in enumerate(law))


def log_evidence(seen: float, rounds: Mapping[Law, int]) -> float:
    """`rounds` says how many followed each law, and `seen` is the sum of their counts.

    A round may also add a share between 0 and 1 under the law of 0 or 1 with the same mean, since of all
    such shares that one varies most.
    """
    ratios = [
        tilt * seen - fsum(n * _log_moments(law)[index] for law, n in rounds.items())
        for index, tilt in enumerate(_TILTS)
    ]
    most = max(ratios)
    return most + log(fsum(exp(ratio - most) for ratio in ratios) / len(ratios))


def is_alarming(evidence: float, rate: float, counts: int) -> bool:
    """So that among that many `counts`, any false alarm at any time has a chance of at most `rate`."""
    return evidence >= log(counts / rate)


def drawn(copies: int, pack: int, taken: int) -> Law:
    """How many of a piece's copies are among those taken from a shuffled pack."""
    counts = range(min(copies, taken) + 1)
    return tuple(comb(copies, n) * comb(pack - copies, taken - n) / comb(pack, taken) for n in counts)


def rolled(dice: int) -> Law:
    """How many of the dice show one face."""
    return tuple(comb(dice, n) * 5 ** (dice - n) / 6**dice for n in range(dice + 1))


@cache
def _log_moments(law: Law) -> tuple[float, ...]:
    return tuple(log(fsum(chance * exp(tilt * n) for n, chance in enumerate(law))) for tilt in _TILTS)
