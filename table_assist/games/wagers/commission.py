"""The house's commission on a won main wager or bank."""

from fractions import Fraction
from functools import lru_cache
from typing import Annotated, Literal

from msgspec import Meta

from table_assist.core import Reason, because
from table_assist.core.money import Stake
from table_assist.games.engine.settlement import Outcome, Result
from table_assist.games.side_bets.settings import SideBetSettings


class CommissionSettings(SideBetSettings, frozen=True, kw_only=True):
    commission_percent: Annotated[float, Meta(ge=0, le=100)]
    commission_unit: Stake
    commission_rounding: Literal["down", "up"]


@lru_cache(maxsize=64)
def commission_rate(percent: float) -> Fraction:
    """Return the exact rate, read from the decimal digits: the float 2.3 is not exactly 2.3."""
    return Fraction(repr(percent)) / 100


def commission(settings: CommissionSettings, won: int) -> int:
    rate, unit = commission_rate(settings.commission_percent), settings.commission_unit
    units, odd = divmod(won * rate.numerator, rate.denominator * unit)
    if odd and settings.commission_rounding == "up":
        units += 1
    return min(units * unit, won)


def even_money(settings: CommissionSettings, stake: int, outcome: Outcome, prepaid: bool = False) -> Result:
    """Settle a main wager. A prepaid commission lies beside the stake, and is won or lost with it."""
    fee = commission(settings, stake) if prepaid or outcome == "win" else 0
    beside = fee if prepaid else 0
    if outcome == "win":
        return Result(stake, outcome, stake + beside - fee, fee, prepaid=beside)
    return Result(stake, outcome, -stake - beside if outcome == "lose" else 0, prepaid=beside)


def commission_line(settings: CommissionSettings) -> Reason:
    """Return the sentence about commission on the rules screen."""
    if not settings.commission_percent:
        return because("there is no commission")
    return because(
        "commission is {percent}% of a win, rounded up to a multiple of {unit:money}"
        if settings.commission_rounding == "up"
        else "commission is {percent}% of a win, rounded down to a multiple of {unit:money}",
        percent=repr(settings.commission_percent).removesuffix(".0"),
        unit=settings.commission_unit,
    )
