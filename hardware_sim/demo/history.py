"""The play before a new demo opens, on a simulated clock that stops at the real time.

The demo cannot answer until this is played, so it is short: a brief session at some tables on each past day,
and every table for the minutes before the opening. All of it is dealt at a real table's pace.
"""

import secrets
from collections.abc import Sequence
from itertools import takewhile
from pathlib import Path

from hardware_sim.bots.habits import Habits
from hardware_sim.casino.bankroll import Bankroll
from hardware_sim.casino.floor_plan import PIT_STAFF, TablePlan, set_up_casino
from hardware_sim.casino.runner import SimulatedClock, Simulation
from hardware_sim.demo import visitor
from table_assist.pit.house.settings import House
from table_assist.pit.tables.setup import SetHouse
from table_assist.service.floor import Floor

HOUSE = House(name="Demo casino")
# Left for the visitor: alerts to acknowledge, and boxes that need their second count.
ALERTS_LEFT, BOXES_LEFT = 6, 1

_MINUTE, _DAY = 60_000, 86_400_000
_PAST_DAYS, _MINUTES_A_PAST_DAY, MINUTES_OPEN = 3, 14, 36
_ROUND = 2 * _MINUTE
_FAULT_CHANCE = 0.15
_HABITS = Habits(mistakes=0.02, extra_chip_work=0, erratic=False)


def set_up_demo(floor: Floor, bots: Sequence[TablePlan]) -> None:
    if floor.pit.house == House():
        floor.do(SetHouse(HOUSE))
    staff = [*visitor.ACCOUNTS, *PIT_STAFF, *(table.dealer for table in bots)]
    set_up_casino(floor, [*visitor.TABLES, *bots], staff)


def play_history(
    folder: Path, tables: Sequence[TablePlan], now: int, minutes: int = MINUTES_OPEN
) -> dict[str, Bankroll]:
    """Make a ledger whose tables have been open for `minutes`, and return their real chips."""
    clock = SimulatedClock(now - _PAST_DAYS * _DAY, stops_at=now)
    # The history's only slip is one mispay, so that the report of differences has something to show.
    bankrolls = {table.id: Bankroll(overpay_next_win=True) for table in tables[:1]}

    def play(tables: Sequence[TablePlan], start: int, end: int, open_until: int | None) -> None:
        clock.now = start
        simulation = Simulation(floor, bankrolls, secrets.randbits(64), _HABITS, _FAULT_CHANCE)
        for table in tables:
            starts = takewhile(lambda at: at + _ROUND < end, iter(clock, None))
            simulation.open(table, starts, open_until)
        simulation.run(clock, ALERTS_LEFT, BOXES_LEFT)

    with Floor(folder, "demo", create=True, clock=clock) as floor:
        set_up_demo(floor, tables)
        for day, start in enumerate(range(clock(), now, _DAY)):
            play(tables[day::_PAST_DAYS], start, start + _MINUTES_A_PAST_DAY * _MINUTE, None)
        play(tables, now - minutes * _MINUTE, now, open_until=now)
    return bankrolls
