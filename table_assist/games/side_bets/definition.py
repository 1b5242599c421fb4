"""A side bet and a push rule, as a profile writes them."""

from typing import Annotated

from msgspec import Meta, Struct

from table_assist.core import Reason, because
from table_assist.core.messages import as_typed
from table_assist.core.money import Amount, Stake
from table_assist.games.conditions.phrases import Text
from table_assist.games.side_bets.subjects import SEAT, SUBJECT_NAMES

MOST_SIDE_BETS = 4
MOST_LINES = 40
# The side bet whose lines, unless it gives its own, come from the setting `bonus_pays`.
BONUS = "bonus"


class Conditions(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True, omit_defaults=True):
    """A condition for each subject that is looked at. All must hold. `name` is what people read."""

    name: Text = ""
    seat: Text = ""
    dealer: Text = ""
    dealer_low: Text = ""
    dealer_high: Text = ""
    up_card: Text = ""
    community: Text = ""
    seat_and_community: Text = ""
    seat_and_up_card: Text = ""
    dice: Text = ""

    @property
    def by_subject(self) -> dict[str, str]:
        return {subject: text for subject in SUBJECT_NAMES if (text := getattr(self, subject))}

    @property
    def label(self) -> Reason:
        return as_typed(self.name) if self.name else self.in_words

    @property
    def in_words(self) -> Reason:
        """The conditions themselves, whatever the line is named."""
        parts = [
            as_typed(text)
            if subject == SEAT
            else because("{subject}: {condition}", subject=SUBJECT_NAMES[subject], condition=as_typed(text))
            for subject, text in self.by_subject.items()
        ]
        return because("{conditions}", conditions=parts) if parts else because("anything else")


class SideBetLine(Conditions, frozen=True):
    """It has `pays` or `pays_sum`. `envy` is paid to each other seat that holds the same side bet."""

    pays: int | Text = ""
    pays_sum: Amount = 0
    envy: Amount = 0


class Meter(Struct, frozen=True, forbid_unknown_fields=True):
    """A progressive meter. It starts at `seed`, and gains `gains_percent` of each stake."""

    name: Annotated[str, Meta(min_length=1, max_length=24)]
    seed: Stake = 1_000_000
    gains_percent: Annotated[float, Meta(ge=0, le=100)] = 20.0


class SideBet(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A side bet. Its limits are in the profile's `limits`, with every other wager's."""

    title: Annotated[str, Meta(max_length=40)] = ""
    note: Text = ""
    lines: Annotated[tuple[SideBetLine, ...], Meta(max_length=MOST_LINES)] = ()
    meter: Meter | None = None
    max_payout: Stake | None = None
    envy_minimum: Stake | None = None
    stands_on_fold: bool = True
