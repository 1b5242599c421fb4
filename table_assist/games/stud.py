"""What Big Raise Stud and Russian Poker do alike: the deal, and paying at odds under a cap."""

from collections.abc import Sequence
from typing import Annotated, Literal

from msgspec import Meta

from table_assist.games.settlement import Result
from table_assist.games.steps import Place
from table_assist.words import Reason, because

BOXES = 7

# So many to 1; 0 is a push. The bound keeps the largest win inside JavaScript's exact integers.
Odds = Annotated[int, Meta(ge=0, le=10_000)]
Dealing = Literal["packets", "one-at-a-time"]

DEAD_HAND = because("dead hand: every stake is returned")


def deal_order(dealing: Dealing, places: Sequence[Place], each: int) -> tuple[Place, ...]:
    if dealing == "packets":
        return tuple(place for place in places for _ in range(each))
    return tuple(places) * each


def lost(stake: int) -> Result:
    return Result(stake, "lose", -stake)


def pushed(stake: int) -> Result:
    return Result(stake, "push", 0)


def paid(stake: int, odds: int, cap: int | None = None) -> Result:
    """Odds of 0 push and odds of -1 lose."""
    if odds <= 0:
        return lost(stake) if odds else pushed(stake)
    if cap is not None and stake * odds > cap:
        return Result(stake, "win", cap, uncapped=stake * odds)
    return Result(stake, "win", stake * odds)


def odds_name(odds: int) -> Reason:
    if odds <= 0:
        return because("loses") if odds else because("push")
    return because("{odds:,} to 1", odds=odds)


def cap_name(cap: int | None) -> Reason:
    return because("none") if cap is None else because("{cap:money}", cap=cap)


def also(reason: Reason, more: Reason) -> Reason:
    return because("{reason}; {more}", reason=reason, more=more)
