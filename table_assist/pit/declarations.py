"""The base classes of the pit's commands and events: what each must declare, and what it may."""

from collections.abc import Iterable
from typing import ClassVar, Literal

from msgspec import Struct

from table_assist.core import Command, Event, Stamp
from table_assist.pit.log_groups import EventTitle
from table_assist.pit.state import Pit


class PitCommand(Command, frozen=True):
    """A command of the pit. It must declare `PERMIT` and `decide`."""

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        """Return the events to record, or raise `Refusal`."""
        raise NotImplementedError

    def then_at_tables(self, pit: Pit) -> "dict[str, PitCommand]":
        """Return a command for each table that this one also changes. All are recorded, or none.

        `pit` is the state after this command's own events. Their permits are not checked again.
        """
        return {}

    def paid_rounds(self) -> tuple[int, ...]:
        """Return the numbers of the paid rounds that `decide` needs, so that old ones are read back first."""
        return ()


class PlayerMoney(Struct, frozen=True):
    """What a player has put in. With no `day` or `shift`, it goes under the clock's, as thresholds do."""

    kind: Literal["cash", "marker"]
    amount: int
    player: str | None
    day: str | None = None
    shift: str | None = None


class PitEvent(Event, frozen=True):
    """An event outside a round. It must declare `TYPE`, `TITLE` and `evolve`."""

    TITLE: ClassVar[EventTitle]

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        """Return the pit after this event."""
        raise NotImplementedError

    def follow(self, pit: Pit, stamp: Stamp) -> list[Event]:
        """Return the events that this one causes, such as an alert. `pit` is the state after it."""
        return []

    def player_money(self) -> Iterable[PlayerMoney]:
        return ()


class RecordOnly(PitEvent, frozen=True):
    """An event that changes nothing in the pit, such as a sign-in."""

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        return pit


class AmountByTheRules(PitEvent, frozen=True):
    """An event whose amount the rules give, and nobody types. List it first among an event's bases."""

    def needs_two(self, approval_over: int) -> None:
        """One person may record it."""
