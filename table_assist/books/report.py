"""What every report is made of, whether it goes to a page, a terminal, JSON or CSV."""

from datetime import datetime
from typing import Any, Literal
from zoneinfo import ZoneInfo

from msgspec import Struct

from table_assist.words import Reason, money

Kind = Literal["text", "day", "time", "count", "money", "percent", "ratio"]


class Column(Struct, frozen=True):
    """`key` is the name in JSON and CSV. A column with no `label` is for programs only."""

    key: str
    kind: Kind
    label: Reason | None = None

    @property
    def is_number(self) -> bool:
        return self.kind not in ("text", "day", "time")

    def shown(self, value: Any, timezone: str) -> str | Reason:
        """For a person. What is not yet known is a dash."""
        if value is None:
            return "–" if self.is_number else ""
        match self.kind:
            case "money":
                return money(value)
            case "count":
                return f"{value:,}"
            case "percent":
                return f"{value:.1%}"
            case "ratio":
                return f"{value:+.1f}"
            case "time":
                return f"{datetime.fromisoformat(value).astimezone(ZoneInfo(timezone)):%Y-%m-%d %H:%M:%S}"
        return value if isinstance(value, Reason) else str(value)


class Report(Struct, frozen=True):
    """Amounts are cents, and None is not yet known. `left_out` counts rows past the number asked for."""

    title: Reason
    columns: tuple[Column, ...]
    rows: list[dict[str, Any]]
    total: dict[str, Any] | None = None
    notes: tuple[Reason, ...] = ()
    left_out: int = 0

    @property
    def labelled(self) -> list[Column]:
        return [column for column in self.columns if column.label]


def share(part: float | None, whole: float | None) -> float | None:
    return round(part / whole, 6) if part is not None and whole else None
