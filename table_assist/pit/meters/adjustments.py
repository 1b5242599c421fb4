"""What two supervisors can do to a meter: adjust its level, or change its terms."""

from typing import Annotated

from msgspec import Meta

from table_assist.core import Event, Note, Refusal, Stamp
from table_assist.core.money import MAX_STAKE, Stake
from table_assist.core.permits import SUPERVISOR, Permit
from table_assist.pit.checks import check_version
from table_assist.pit.declarations import PitCommand
from table_assist.pit.meters.changes import METER_ALERT
from table_assist.pit.meters.events import MeterAdjusted, MeterTermsChanged
from table_assist.pit.meters.models import MeterState, plain
from table_assist.pit.meters.terms import checked_percent, meter_named
from table_assist.pit.state import Pit
from table_assist.rounds.commands import Name, Net


class _MeterCommand(PitCommand, frozen=True):
    meter: Name
    version: int

    def state(self, pit: Pit, stamp: Stamp) -> MeterState:
        if stamp.table is not None:
            raise Refusal("bad_value", "A meter belongs to no one table. Send this to /api/commands.")
        state = meter_named(pit, self.meter)
        check_version(self.version, state.version)
        return state


class AdjustMeter(_MeterCommand, frozen=True, tag="adjust_meter"):
    """Adds `amount` to a meter, or takes it off if it is negative. `version` is the meter's."""

    PERMIT = Permit(SUPERVISOR, approved_by=SUPERVISOR)
    amount: Net
    reason: Note

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        level = plain(self.state(pit, stamp).level + self.amount)
        if not self.amount:
            raise Refusal("bad_value", "Say how much to add to the meter, or to take off.")
        if not 0 <= level <= MAX_STAKE:
            raise Refusal("bad_value", "A meter holds from 0.00 to {most:money}.", most=MAX_STAKE)
        adjusted = MeterAdjusted(meter=self.meter, level=level, amount=self.amount, reason=self.reason)
        return [adjusted, METER_ALERT.raised(adjusted.in_words())]


class ChangeMeterTerms(_MeterCommand, frozen=True, tag="change_meter_terms"):
    """Changes the terms that a profile must give a meter. A table keeps its own until it is changed."""

    PERMIT = Permit(SUPERVISOR, approved_by=SUPERVISOR)
    seed: Stake
    gains_percent: Annotated[float, Meta(ge=0, le=100)]
    reason: Note

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        state, percent = self.state(pit, stamp), checked_percent(self.gains_percent)
        if (self.seed, percent) == (state.seed, state.percent):
            raise Refusal("bad_value", "The meter already has those terms.")
        changed = MeterTermsChanged(
            meter=self.meter, level=state.level, seed=self.seed, percent=percent, reason=self.reason
        )
        return [changed]
