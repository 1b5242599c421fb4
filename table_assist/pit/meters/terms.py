"""A meter's seed and gain, on which the tables that share it must agree."""

from decimal import Decimal

from table_assist.core import Event, Refusal, because, quoted
from table_assist.games.profiles.profile import Profile
from table_assist.games.side_bets.definition import Meter
from table_assist.pit.meters.events import MeterStarted, MeterTermsChanged
from table_assist.pit.meters.models import PERCENT_PLACES, MeterState, as_percent
from table_assist.pit.state import Pit
from table_assist.pit.tables.setup import profile_of


def meter_named(pit: Pit, name: str) -> MeterState:
    if name not in pit.meters:
        raise Refusal("not_found", "There is no meter {name}.", name=quoted(name))
    return pit.meters[name]


def checked_percent(typed: float) -> Decimal:
    percent = as_percent(typed)
    if percent != round(percent, PERCENT_PLACES):
        raise Refusal(
            "bad_value", "A meter's gain has at most {places} decimal places.", places=PERCENT_PLACES
        )
    return percent


def offering(pit: Pit, name: str) -> dict[str, Meter]:
    """Return each table that offers a meter from its next round, with the terms in its profile."""
    offered = {id: profile_of(pit, table.setup.profile).meters for id, table in pit.tables.items()}
    return {id: meters[name] for id, meters in offered.items() if name in meters}


def terms_of(meter: Meter) -> tuple[int, Decimal]:
    return meter.seed, as_percent(meter.gains_percent)


def agrees(meter: Meter, state: MeterState) -> bool:
    return terms_of(meter) == (state.seed, state.percent)


def check_meters(pit: Pit, table: str, profile: Profile, alone: bool = False) -> list[Event]:
    """Return the events that let a table take a profile, or refuse one that would split a shared meter.

    A table keeps the terms that it has, even once supervisors have changed the meter's. A supervisor who
    chooses the profile `alone` may not change them, even at the meter's only table.
    """
    events: list[Event] = []
    for name, meter in profile.meters.items():
        percent, state = checked_percent(meter.gains_percent), pit.meters.get(name)
        if state is None:
            events.append(
                MeterStarted(meter=name, level=Decimal(meter.seed), seed=meter.seed, percent=percent)
            )
        elif not agrees(meter, state) and (tables := offering(pit, name)).pop(table, None) != meter:
            if tables:
                raise _disagreement(pit, meter, next(iter(tables)))
            if alone:
                raise Refusal(
                    "forbidden",
                    "The meter {meter} has a seed of {seed:money} and gains {percent}%, and that profile "
                    "differs. Two supervisors must first change its terms on the Meters page.",
                    meter=name,
                    seed=state.seed,
                    percent=str(state.percent),
                )
            events.append(MeterTermsChanged(meter=name, level=state.level, seed=meter.seed, percent=percent))
    return events


def _disagreement(pit: Pit, meter: Meter, other: str) -> Refusal:
    state = pit.meters[meter.name]
    why = because(
        "The meter {meter}, which {table} shares, has a seed of {seed:money} and gains {percent}%, "
        "not {given_seed:money} and {given_percent}%: "
        "give this meter another name, or first change its terms on the Meters page.",
        meter=meter.name,
        table=pit.tables[other].setup.name,
        seed=state.seed,
        percent=str(state.percent),
        given_seed=meter.seed,
        given_percent=str(as_percent(meter.gains_percent)),
    )
    return Refusal("bad_value", why)
