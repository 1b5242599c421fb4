"""Fits the limits of a sure reading, on pictures that the networks did not learn from."""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import product
from typing import NamedTuple

from drivers.vision.cards.indices import Networks, scan_indices
from drivers.vision.cards.recogniser import Findings, Limits, findings
from drivers.vision.teaching.examples import Example, Score

# One reading that is sure and wrong costs as much as this many that ask. At a table the count is given,
# and money follows the reading.
_COST, _COST_AT_A_TABLE = 30, 200
_CHOICES = (
    (0.002, 0.005, 0.01, 0.02, 0.03, 0.05),
    (0.02, 0.05, 0.1, 0.15, 0.2, 0.3, 0.4),
    (0.1, 0.15, 0.2, 0.25, 0.35, 0.5),
)


class Trial(NamedTuple):
    found: Findings
    is_right: bool
    count: int


def tried(networks: Networks, examples: Iterable[Example]) -> list[Trial]:
    trials = []
    for example in examples:
        found = findings(scan_indices(example.picture, networks))
        is_right = sorted(card.face for card in found.cards) == sorted(example.faces)
        trials.append(Trial(found, is_right, len(example.faces)))
    return trials


def scored(trials: Sequence[Trial], limits: Limits, give_count: bool) -> Score:
    sure = Counter(
        each.is_right for each in trials if each.found.is_sure(limits, each.count if give_count else None)
    )
    return Score(sure[True], len(trials) - sure.total(), sure[False])


def summary(trials: Sequence[Trial], limits: Limits) -> str:
    plain, told = (scored(trials, limits, give_count) for give_count in (False, True))
    return (
        f"{len(trials)} pictures, {plain.right_and_sure} right and sure, "
        f"{plain.sure_and_wrong} sure and wrong; "
        f"given the count, {told.right_and_sure} and {told.sure_and_wrong}"
    )


def _mean_cost(trials: Sequence[Trial], limits: Limits) -> float:
    plain, told = (scored(trials, limits, give_count) for give_count in (False, True))
    errors = _COST * plain.sure_and_wrong + _COST_AT_A_TABLE * told.sure_and_wrong
    return (plain.asks + told.asks + errors) / len(trials)


def fitted(rendered: Sequence[Trial], photographed: Sequence[Trial]) -> Limits:
    """Return the limits that cost least, and the strictest of those that tie. The two sets weigh the same."""
    choices = (Limits(*choice) for choice in product(*_CHOICES))
    return min(choices, key=lambda limits: _mean_cost(rendered, limits) + _mean_cost(photographed, limits))
