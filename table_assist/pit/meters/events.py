"""The entries of a meter. Each gives the `level` after it, so that an export can start anywhere."""

from decimal import Decimal
from typing import Annotated, Any

from msgspec.structs import replace

from table_assist.core import Reason, Stamp, because
from table_assist.core.field_formats import Lookup
from table_assist.core.money import Money
from table_assist.core.records import ExceptionKind, ExceptionRows
from table_assist.pit.declarations import AmountByTheRules, PitEvent
from table_assist.pit.log_groups import LogGroup
from table_assist.pit.meters.models import ExactMoney, MeterPart, MeterState, Percent, exact_money
from table_assist.pit.state import Pit
from table_assist.pit.tables.rounds import round_id

METERS = LogGroup("meters", because("Progressive meters"))
METER_CHANGED = ExceptionKind("meter", because("meter changed"))

_BySeat = dict[Annotated[int, lambda seat: because("seat {seat}", seat=seat)], Money]


class MeterEvent(PitEvent, frozen=True, kw_only=True):
    meter: Annotated[str, because("meter")]
    level: Annotated[ExactMoney, because("level after")]

    def change(self) -> Decimal | int:
        """Return what it adds to the level."""
        raise NotImplementedError

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        return self._with(pit, level=self.level)

    def _with(self, pit: Pit, **changes: Any) -> Pit:
        return replace(pit, meters=pit.meters | {self.meter: replace(pit.meters[self.meter], **changes)})


class MeterStarted(AmountByTheRules, MeterEvent, frozen=True, kw_only=True):
    """The first table to offer a meter has started it at its seed."""

    TYPE = "meter_started"
    TITLE = METERS.titled(because("meter started"))
    seed: Annotated[Money, because("seed")]
    percent: Annotated[Percent, because("gains")]

    def change(self) -> int:
        return self.seed

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        return replace(pit, meters=pit.meters | {self.meter: MeterState(self.seed, self.percent, self.level)})


class MeterTermsChanged(MeterEvent, frozen=True, kw_only=True):
    """Supervisors changed the terms, with a `reason`, or else the one table that offers the meter did."""

    TYPE = "meter_terms_changed"
    TITLE = METERS.titled(because("meter's terms changed"))
    seed: Annotated[Money, because("seed")]
    percent: Annotated[Percent, because("gains")]
    reason: Annotated[str | None, because("reason")] = None

    def change(self) -> int:
        return 0

    def needs_two(self, approval_over: int) -> Reason | None:
        """A table's profile has its own approval."""
        return super().needs_two(approval_over) if self.reason else None

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        return self._with(
            pit, seed=self.seed, percent=self.percent, version=pit.meters[self.meter].version + 1
        )

    def exception_rows(self) -> ExceptionRows:
        why = because(
            "The meter {meter} now has a seed of {seed:money} and gains {percent}%: {reason}",
            meter=self.meter,
            seed=self.seed,
            percent=str(self.percent),
            reason=self.reason or because("its only table has a new profile."),
        )
        yield METER_CHANGED.row(why)


class MeterAdjusted(MeterEvent, frozen=True, kw_only=True):
    TYPE = "meter_adjusted"
    TITLE = METERS.titled(because("meter adjusted"))
    amount: Annotated[Money, because("amount")]
    reason: Annotated[str, because("reason")]

    def change(self) -> int:
        return self.amount

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        return self._with(pit, level=self.level, version=pit.meters[self.meter].version + 1)

    def in_words(self) -> Reason:
        return because(
            "The meter {meter} was adjusted by {amount:money}, to {level}: {reason}",
            meter=self.meter,
            amount=self.amount,
            level=exact_money(self.level),
            reason=self.reason,
        )

    def exception_rows(self) -> ExceptionRows:
        yield METER_CHANGED.row(self.in_words(), amount=self.amount)


class MeterRoundEvent(MeterEvent, frozen=True, kw_only=True):
    """A change in a round's part. With `after_payment`, the void or correction that caused it comes next.

    `table` is the round's. A correction at one table can make another's share be taken again.
    """

    table: Annotated[str, because("table"), Lookup.TABLE]
    round: Annotated[int, because("round")]
    after_payment: Annotated[bool, because("after payment")] = False

    def applied(self, part: MeterPart | None) -> MeterPart:
        """Return the round's part after this event."""
        raise NotImplementedError

    def needs_two(self, approval_over: int) -> Reason | None:
        """In an open round the rules give the amount, and no share is paid until it has been approved."""
        return super().needs_two(approval_over) if self.after_payment else None

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        pit, parts = super().evolve(pit, stamp), pit.meter_parts.get(self.table, {})
        if self.after_payment:
            return pit
        return pit.with_meter_parts(self.table, parts | {self.meter: self.applied(parts.get(self.meter))})

    def exception_rows(self) -> ExceptionRows:
        if self.after_payment:
            why = because(
                "After payment, the meter {meter} changed by {change}: {what}.",
                meter=self.meter,
                change=exact_money(Decimal(self.change())),
                what=self.TITLE.text,
            )
            yield METER_CHANGED.row(why, amount=int(self.change()) or None)


class GainEvent(MeterRoundEvent, frozen=True, kw_only=True):
    """`gain` is `percent` of `stakes`."""

    stakes: Annotated[_BySeat, because("stakes")]
    percent: Annotated[Percent, because("gains")]
    gain: Annotated[ExactMoney, because("gain")]


class MeterFed(GainEvent, frozen=True, kw_only=True):
    TYPE = "meter_fed"
    TITLE = METERS.titled(because("meter fed"))

    def change(self) -> Decimal:
        return self.gain

    def applied(self, part: MeterPart | None) -> MeterPart:
        return replace(part or MeterPart(self.percent), percent=self.percent).with_stakes(self.stakes)


class GainTakenBack(GainEvent, frozen=True, kw_only=True):
    TYPE = "gain_taken_back"
    TITLE = METERS.titled(because("gain taken back"))

    def change(self) -> Decimal:
        return -self.gain

    def applied(self, part: MeterPart | None) -> MeterPart:
        assert part
        return part.with_stakes(self.stakes, -1)


class ShareEvent(MeterRoundEvent, frozen=True, kw_only=True):
    """`seeds` restarted the meter when that seat's share emptied it."""

    shares: Annotated[_BySeat, because("shares")]
    seeds: Annotated[_BySeat, because("seed")] = {}


class ShareTaken(ShareEvent, frozen=True, kw_only=True):
    """Shares left the meter. In an open round they are held, and `stood` is the reading that they are of."""

    TYPE = "share_taken"
    TITLE = METERS.titled(because("share taken"))
    stood: Annotated[Money | None, because("meter stood at")] = None

    def change(self) -> int:
        return sum(self.seeds.values()) - sum(self.shares.values())

    def applied(self, part: MeterPart | None) -> MeterPart:
        assert part
        return replace(
            part, shares=part.shares | self.shares, seeds=part.seeds | self.seeds, stood=self.stood
        )

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        return self._with(super().evolve(pit, stamp), last_won=round_id(self.table, self.round))


class ShareReturned(ShareEvent, frozen=True, kw_only=True):
    """Shares went back into the meter, and the seeds that replaced them came out."""

    TYPE = "share_returned"
    TITLE = METERS.titled(because("share put back"))

    def change(self) -> int:
        return sum(self.shares.values()) - sum(self.seeds.values())

    def applied(self, part: MeterPart | None) -> MeterPart:
        assert part
        return part.without_shares(self.shares)
