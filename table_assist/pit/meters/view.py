"""The views of the meters. They are kept out of a table's summary, or one stake would change them all."""

from msgspec import Struct

from table_assist.pit.meters.models import MeterState, exact_money, reading
from table_assist.pit.meters.terms import agrees, offering
from table_assist.pit.state import Pit
from table_assist.pit.tables.setup import profile_in_force


class TableOnMeter(Struct, frozen=True):
    """A table that offers a meter. With `old_terms`, its profile has not followed a change of terms."""

    id: str
    name: str
    old_terms: bool


class HeldShare(Struct, frozen=True):
    """A share that has left the meter, in a round that is not yet paid."""

    table: str
    name: str
    seat: int
    share: int


class MeterView(Struct, frozen=True):
    """A meter for its page. `exact` is its level in words, with the fraction of a cent."""

    name: str
    level: int
    exact: str
    seed: int
    gains_percent: float
    version: int
    tables: list[TableOnMeter]
    held: list[HeldShare]


def floor_meters(pit: Pit) -> dict[str, int]:
    return {name: reading(meter.level) for name, meter in pit.meters.items()}


def table_meters(pit: Pit, id: str) -> dict[str, int]:
    """Return the reading of each meter that the table offers."""
    return pit.readings(profile_in_force(pit, id).meters) if pit.meters else {}


def meter_views(pit: Pit) -> list[MeterView]:
    return [_meter_view(pit, name, meter) for name, meter in sorted(pit.meters.items())]


def _meter_view(pit: Pit, name: str, meter: MeterState) -> MeterView:
    tables = [
        TableOnMeter(id, pit.tables[id].setup.name, not agrees(terms, meter))
        for id, terms in offering(pit, name).items()
    ]
    held = [
        HeldShare(id, pit.tables[id].setup.name, seat, share)
        for id in meter.held_by
        for seat, share in pit.meter_parts[id][name].shares.items()
    ]
    return MeterView(
        name=name,
        level=reading(meter.level),
        exact=exact_money(meter.level),
        seed=meter.seed,
        gains_percent=float(meter.percent),
        version=meter.version,
        tables=tables,
        held=held,
    )
