"""A casino played at full speed on a simulated clock, and audited."""

import heapq
import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from datetime import UTC, datetime
from pathlib import Path

from msgspec import Struct

from hardware_sim.auditor import Auditor
from hardware_sim.bots import DEALERS, FloorConsole, Habits, Pauses, Shoe, View
from hardware_sim.casino import DEVICE, SUPERVISOR, TABLES, TablePlan, furnish
from hardware_sim.devices import Plug, Signal, Wire
from hardware_sim.felt import Felt
from table_assist.audit.checkpoints import make_checkpoint
from table_assist.floor.requests import Request
from table_assist.floor.service import Floor
from table_assist.ledger.entry import milliseconds
from table_assist.ledger.reader import Reader
from table_assist.pit.alerts import Acknowledge
from table_assist.pit.rounds import round_id
from table_assist.pit.view import open_alerts
from table_assist.refusal import Refusal

# Fixed, so that a seed gives the same days and shifts too.
FIRST_MORNING = int(datetime(2026, 1, 5, 6, tzinfo=UTC).timestamp()) * 1000

_FAULT_CHANCE = 0.25
_IRREGULARITIES = 0.02
_SECONDS_BETWEEN_WALKS = 600


class Outcome(Struct, frozen=True):
    """`rounds` includes the `voided`. `findings` says, by round, what makes up `wrong`."""

    rounds: int
    voided: int
    wrong: int
    house_net: int
    faults: dict[str, int]
    findings: dict[str, str]


class Clock:
    """Milliseconds since 1970. It moves only when everyone is waiting."""

    def __init__(self, now: int):
        self.now = now

    def __call__(self) -> int:
        return self.now

    def run(self, people: Sequence[Pauses], until: Callable[[], bool]) -> None:
        """Lets whoever is due first act next."""
        due = [(self.now, index) for index in range(len(people))]
        while due and not until():
            self.now, index = heapq.heappop(due)
            if (pause := next(people[index], None)) is not None:
                heapq.heappush(due, (self.now + round(1000 * pause), index))


def play(
    folder: Path,
    rounds: int,
    seed: int,
    *,
    tables: Sequence[TablePlan] = TABLES,
    faults: bool = False,
    start: int = FIRST_MORNING,
    on_round: Callable[[], None] = lambda: None,
) -> Outcome:
    """Shares `rounds` among the tables, from `start` or from where the folder's ledger ends."""
    tables, clock = tables[:rounds], Clock(start)
    with Floor(folder, "demo", create=True, clock=clock) as floor, Reader.open(folder) as ledger:
        [last] = ledger.links(after=ledger.head()[0] - 1)
        clock.now = max(start, milliseconds(last.entry.at))
        furnish(floor, tables, [SUPERVISOR, *(table.dealer for table in tables)])
        night = _Night(floor, seed, faults, on_round)
        people = [night.open(table, len(range(at, rounds, len(tables)))) for at, table in enumerate(tables)]
        began = ledger.head()[0]
        clock.run([*people, night.supervise()], until=lambda: not night.dealing)
        make_checkpoint(folder, clock())

        auditor = night.auditor
        auditor.check(link.body for link in ledger.links(after=began))
        had = sum((shoe.faults for shoe in night.shoes), Counter[str]())
        wrong = auditor.wrong
        return Outcome(
            night.played, night.voided, len(wrong), auditor.house_net, dict(sorted(had.items())), wrong
        )


class _Night:
    def __init__(self, floor: Floor, seed: int, faults: bool, on_round: Callable[[], None]):
        self._floor, self._seed, self._faults, self._on_round = floor, seed, faults, on_round
        self.auditor = Auditor()
        self.shoes: list[Shoe] = []
        self.dealing: set[str] = set()
        self.played = self.voided = 0

    def open(self, table: TablePlan, rounds: int) -> Pauses:
        """The dealer steps in at once, and deals as the result is iterated."""

        def watch(felt: Felt, view: View) -> None:
            # Before the first round, the screen may still show one that an earlier run left.
            if dealer.number:
                self.auditor.watch(round_id(table.id, dealer.number), felt, view["round"])

        def deal() -> Pauses:
            try:
                for _ in range(rounds):
                    yield from dealer.round()
                    self.auditor.witness(round_id(table.id, dealer.number), table.terms, dealer.felt)
                    self.played += 1
                    self.voided += dealer.felt.voided
                    self._on_round()
            except Refusal as refusal:
                stuck = f"the table stopped, and the round could not be voided: {refusal}"
                self.auditor.wrong.setdefault(round_id(table.id, dealer.number), stuck)
            self.dealing.remove(table.id)

        console = FloorConsole(self._floor, table.id, table.dealer.id, SUPERVISOR.id)
        habits = Habits(irregularities=_IRREGULARITIES * self._faults)
        seed = f"{self._seed}/{table.id}"
        dealer = DEALERS[table.game](table.terms, console, self._plug_in(table), seed, habits, watch)
        dealer.step_in()
        self.dealing.add(table.id)
        return deal()

    def supervise(self) -> Pauses:
        """Walks the pit, acknowledges its alerts, and signs a checkpoint when the shift has changed."""
        floor = self._floor
        while True:
            shift = floor.pit.house.day_and_shift(floor.clock())
            yield _SECONDS_BETWEEN_WALKS
            if floor.pit.house.day_and_shift(floor.clock()) != shift:
                make_checkpoint(floor.folder, floor.clock())
            while alerts := open_alerts(floor.pit)["newest"]:
                taps = (Acknowledge(alert["number"]) for alert in alerts)
                for sent in [
                    floor.submit(Request(secrets.token_urlsafe(12), t, SUPERVISOR.id)) for t in taps
                ]:
                    sent.result()

    def _plug_in(self, table: TablePlan) -> Shoe | None:
        if table.protocol is None:
            return None
        wire = Wire(table.protocol)

        def line(signals: list[Signal]) -> None:
            self._floor.report(table.id, DEVICE, wire.carry(signals)).result()

        line([Plug.IN])
        self.shoes.append(table.shoe(line, f"{self._seed}/{table.id}/shoe", _FAULT_CHANCE * self._faults))
        return self.shoes[-1]
