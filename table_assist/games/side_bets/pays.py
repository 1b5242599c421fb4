"""What a line of a side bet pays."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import Literal, NamedTuple

from table_assist.core import Reason, Refusal, because, quoted
from table_assist.games.conditions.phrases import plain

# The largest stake at the longest odds must fit the ledger's exact integers.
LONGEST_ODDS = 50_000

_FIGURE = r"((?:[0-9]{1,9}|[0-9]{1,3}(?:,[0-9]{3}){1,2})(?:\.[0-9]{1,4})?)"


class Pays(NamedTuple):
    """`figure` is the stake's multiple for "to" and "for", cents for "sum", and a fraction for "share"."""

    kind: Literal["to", "for", "sum", "share", "push", "lose"]
    figure: Fraction
    label: Reason

    def net(self, stake: int, progressive: bool, meter: int = 0) -> int:
        """Return the player's gain, rounded down. A progressive stake is never returned."""
        basis = {"sum": 1, "share": meter}.get(self.kind, stake)
        kept = stake if progressive or self.kind in ("for", "lose") else 0
        return self.figure.numerator * basis // self.figure.denominator - kept

    def per_stake(self, stake: int, progressive: bool, meter: Fraction) -> Fraction:
        """Return the player's gain in stakes, with no rounding."""
        basis = {"sum": Fraction(1, stake), "share": meter / stake}.get(self.kind, 1)
        return self.figure * basis - (progressive or self.kind in ("for", "lose"))


LOSES = Pays("lose", Fraction(0), because("loses"))
_PUSH = Pays("push", Fraction(0), because("push"))


def fixed_sum(cents: int) -> Pays:
    return Pays("sum", Fraction(cents), because("{amount:money}", amount=cents))


@lru_cache(maxsize=1024)
def read_pays(typed: int | str) -> Pays:
    text = plain(str(typed))
    if text in ("lose", "loses"):
        return LOSES
    if text in ("0", "push", "pushes"):
        return _PUSH
    if text == "even money":
        return _odds("1", False, 1)
    if re.fullmatch(r"\w{0,3}[$€£¥].*|.*[$€£¥]|[0-9,]+\.[0-9]{2}", text):
        raise Refusal(
            "bad_rule",
            "{text} looks like money: write odds as '5 to 1', or a fixed 50.00 in cents as pays_sum = 5000.",
            text=quoted(typed),
        )
    if re.match(r"[1-9][0-9]{0,2}\.[0-9]{3}(?![0-9%]| %)", text):
        raise Refusal(
            "bad_rule",
            "{text} could be thousands or a fraction: write it as 1,000 or 3 to 2.",
            text=quoted(typed),
        )
    if re.fullmatch(r"(?:all|all of|whole|100 ?% of) meter", text):
        return Pays("share", Fraction(1), because("all the meter"))
    if (share := re.fullmatch(rf"{_FIGURE} ?% of meter", text)) and 0 < _figure(share[1]) <= 100:
        return Pays("share", _figure(share[1]) / 100, because("{percent}% of the meter", percent=share[1]))
    if odds := re.fullmatch(rf"{_FIGURE}(?:(?:[ -](to|for)[ -]| ?[:/-] ?)([1-9][0-9]{{0,3}}))?", text):
        return _odds(odds[1], odds[2] == "for", int(odds[3] or 1))
    raise Refusal(
        "bad_rule",
        "{text} is not a payout: write it as '5 to 1', '3 to 2', '75 for 1', 'push' or '10% of the meter'.",
        text=quoted(typed),
    )


def _figure(text: str) -> Fraction:
    return Fraction(text.replace(",", ""))


def _odds(typed: str, includes_stake: bool, per: int) -> Pays:
    times = _figure(typed) / per
    whole, point, fraction = typed.replace(",", "").partition(".")
    odds = f"{int(whole):,}{point}{fraction}"
    if not (1 if includes_stake else 0) <= times <= LONGEST_ODDS:
        raise Refusal("bad_rule", "odds must be from a push to {most:,} to 1.", most=LONGEST_ODDS)
    if includes_stake:
        return Pays("for", times, because("{odds} for {per}", odds=odds, per=per))
    if not times:
        return _PUSH
    if per == 1:
        return Pays("to", times, because("{odds} to 1", odds=odds))
    return Pays("to", times, because("{odds} to {per}", odds=odds, per=per))
