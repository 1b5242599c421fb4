"""Players' numbers, and the cash that each puts in across the tables in one gaming day."""

import re
import unicodedata
from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from table_assist.pit.alerts import AlertRaised
from table_assist.pit.state import Pit
from table_assist.refusal import Refusal, quoted
from table_assist.table.record import Event, Stamp
from table_assist.words import because

Player = Annotated[str, Meta(max_length=64)]

_NUMBER = re.compile(r"[A-Z0-9][A-Z0-9-]{0,23}")


def player_number(typed: str) -> str:
    """Case and spaces must not split one player's cash in two."""
    number = "".join(unicodedata.normalize("NFKC", typed).split()).upper()
    if not _NUMBER.fullmatch(number):
        raise Refusal(
            "bad_value",
            "{text} cannot be a player's number: use up to 24 letters, digits and hyphens.",
            text=quoted(typed),
        )
    return number


def cash_of(pit: Pit, day: str) -> dict[str, int]:
    return pit.cash if pit.cash_day == day else {}


def with_cash(pit: Pit, day: str, player: str | None, amount: int) -> Pit:
    if player is None:
        return pit
    cash = cash_of(pit, day)
    return replace(pit, cash=cash | {player: cash.get(player, 0) + amount}, cash_day=day)


def cash_alerts(pit: Pit, stamp: Stamp, player: str | None, amount: int, was: int = 0) -> list[Event]:
    """As cash of `amount` takes the place of `was`. With no number, only the one buy-in can be judged."""
    before = was if player is None else cash_of(pit, stamp.day).get(player, 0)
    after, house = before + amount - was, pit.house
    who = because("player {number}", number=player) if player else because("a player with no number")
    alerts: list[Event] = []
    if before <= house.cash_log_over < after:
        say = because("{who} has put in {cash:money} in cash today. Log it.", who=who, cash=after)
        alerts.append(AlertRaised("cash_log", say))
    if before <= house.cash_report_over < after:
        say = because("{who} has put in {cash:money} in cash today. Report it.", who=who, cash=after)
        alerts.append(AlertRaised("cash_report", say))
    return alerts
