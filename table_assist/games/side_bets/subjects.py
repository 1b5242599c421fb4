"""What a line may look at, and how a condition on it is read."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, NamedTuple

from table_assist.core import Refusal, because
from table_assist.games.conditions.phrases import Vocabulary
from table_assist.games.engine.settlement import Split

SEAT = "seat"
SUBJECT_NAMES = {
    SEAT: because("the seat's hand"),
    "dealer": because("the dealer's hand"),
    "dealer_low": because("the dealer's low hand"),
    "dealer_high": because("the dealer's high hand"),
    "up_card": because("the dealer's up card"),
    "community": because("the community cards"),
    "seat_and_community": because("the seat's hand with the community cards"),
    "seat_and_up_card": because("the seat's hand with the dealer's up card"),
    "dice": because("the dice"),
}


@dataclass(frozen=True)
class Fit:
    """A test of a group of pieces. `reads_suits` if suits matter to it other than through a flush of five."""

    test: Callable[[Any], Any]
    reads_suits: bool = False


class Subject(NamedTuple):
    """The words for a kind of group. `group` turns the pieces into what the tests take."""

    vocabulary: Vocabulary[Fit]
    group: Callable[[Sequence[Any]], Any]
    # False for half of a set hand: between equal cards, a house way does not say which suit goes where.
    has_suits: bool = True


def dealers_subjects(dealers: Split) -> dict[str, Sequence[Any]]:
    """Return the dealer's set hand, as side bets and push rules look at it."""
    return {"dealer": dealers.low + dealers.high, "dealer_low": dealers.low, "dealer_high": dealers.high}


@cache
def parts_of(subject: str) -> tuple[str, ...]:
    return tuple(subject.split("_and_"))


@lru_cache(maxsize=1024)
def read_condition(subject: Subject, condition: str) -> Fit:
    """Return one test for all the phrases. It uses `&` and `==`, which also work on arrays."""
    parts = subject.vocabulary.read_all(condition)
    reads_suits = any(fit.reads_suits for fit, _ in parts)
    if reads_suits and not subject.has_suits:
        raise Refusal(
            "bad_rule", "a house way does not choose between suits, so a set hand has none to test."
        )
    if len(parts) == 1 and parts[0][1]:
        return parts[0][0]

    def test(group: Any) -> Any:
        fits = True
        for fit, wanted in parts:
            if (fits := fits & (fit.test(group) == wanted)) is False:
                break
        return fits

    return Fit(test, reads_suits)
