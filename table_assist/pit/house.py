"""The casino's own settings, and its calendar of gaming days and shifts."""

from datetime import datetime, time, timedelta
from typing import Annotated
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from msgspec import Meta, Struct, field

from table_assist.pieces.money import Stake
from table_assist.refusal import Refusal, quoted

Label = Annotated[str, Meta(max_length=60, pattern=r"\S")]


class House(Struct, frozen=True, forbid_unknown_fields=True):
    """`shifts` gives each shift's local start. Amounts are in cents."""

    name: Label = "Casino"
    timezone: str = "UTC"
    day_starts: time = time(6)
    shifts: dict[Label, time] = field(
        default_factory=lambda: {"day": time(6), "swing": time(14), "night": time(22)}
    )
    chips: tuple[Stake, ...] = (1, 5, 25, 100, 500, 2500, 10_000, 50_000, 100_000, 500_000)
    payout_approval_over: Stake = 500_000

    def __post_init__(self) -> None:
        try:
            ZoneInfo(self.timezone)
        except (ZoneInfoNotFoundError, ValueError, OSError):
            raise Refusal(
                "bad_value",
                "{name} is not a time zone: write one such as America/Los_Angeles.",
                name=quoted(self.timezone),
            ) from None
        starts = list(self.shifts.values())
        if any(start.tzinfo for start in (self.day_starts, *starts)):
            raise Refusal("bad_value", "Shifts and the gaming day start at local times, with no offset.")
        if self.day_starts not in starts or len(set(starts)) < len(starts):
            raise Refusal(
                "bad_value", "One shift must start with the gaming day, and no two at the same time."
            )
        if not self.chips:
            raise Refusal("bad_value", "'chips' must list at least one denomination.")

    def day_and_shift(self, at: int) -> tuple[str, str]:
        """Compares instants, not clock faces, so an hour that the clocks repeat never goes back a shift."""
        zone = ZoneInfo(self.timezone)
        today = datetime.fromtimestamp(at / 1000, zone).date()
        starts = (
            (datetime.combine(day + timedelta(start < self.day_starts), start, zone).timestamp(), day, name)
            for day in (today, today - timedelta(1))
            for name, start in self.shifts.items()
        )
        _, day, shift = max(each for each in starts if each[0] * 1000 <= at)
        return day.isoformat(), shift
