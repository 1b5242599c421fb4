"""Opening the demo: the real server, with a port for each shoe and a tablet for each bot."""

import logging
import os
import secrets
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from functools import partial
from pathlib import Path
from threading import Event, Thread

from drivers.transport import Device
from hardware_sim.bots import DEALERS, Habits
from hardware_sim.bots.tablet import SignIn, Tablet
from hardware_sim.casino import DEVICE, SUPERVISOR, TABLES, TablePlan, furnish
from hardware_sim.demo import front, visitor
from hardware_sim.devices import Outlet, PtyOutlet, TcpOutlet
from table_assist.floor.access import Access
from table_assist.floor.service import Floor
from table_assist.pit.house import House
from table_assist.pit.tables import SetHouse, TakeTable
from table_assist.refusal import Refusal
from web.server import Server

log = logging.getLogger(__name__)

BOT_TABLES = tuple(table for table in TABLES if table.id in ("PG1", "PG3", "PT1", "BR1", "RP1", "RP2"))

# A fifth of the real time, so that a round takes under half a minute.
_PACE = 0.2
_FAULT_CHANCE = 0.03
_HABITS = Habits(slips=0.02, irregularities=0.005, card_by_card=True)
_SECONDS_AWAY = 10


@contextmanager
def open_demo(folder: Path, port: int = 0, bots: Sequence[TablePlan] = BOT_TABLES) -> Iterator[Server]:
    """The server answers only once every table is ready."""
    with ExitStack() as stack:
        floor = stack.enter_context(Floor(folder, "demo", create=True))
        access = stack.enter_context(closing(Access(folder, floor.clock)))
        # Entered before the server, so that it has let go of the ports by the time they are unplugged.
        ports = stack.enter_context(ExitStack())
        server = Server(floor, access, port=port, extra=[front.blueprint])
        stack.callback(server.stop)

        bots_pin = f"{secrets.randbelow(10**12):012}"
        _staff(floor, access, bots, bots_pin)
        outlets = plug_in(ports, server, [*visitor.TABLES, *bots])
        server.start()

        stop = Event()
        jobs: list[Callable[[], None]] = [
            partial(visitor.deal_for_visitor, floor, table, outlets[table.id], stop)
            for table in visitor.TABLES
            if table.protocol
        ]
        jobs += [partial(_deal, server.url, table, bots_pin, outlets.get(table.id), stop) for table in bots]
        for job in jobs:
            thread = Thread(target=job, daemon=True)
            thread.start()
            stack.callback(thread.join)
        stack.callback(stop.set)
        yield server


def plug_in(stack: ExitStack, server: Server, tables: Sequence[TablePlan]) -> dict[str, Outlet]:
    """A pty for each table's device, which the server is reading. Windows has none, so there it is TCP."""
    links = Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="table-assist-ports-")))
    outlets = {}
    for table in tables:
        if table.protocol:
            outlet = PtyOutlet(links / table.id) if hasattr(os, "openpty") else TcpOutlet()
            outlets[table.id] = stack.enter_context(outlet)
            server.casino.equipment.add(table.id, Device(DEVICE, outlet.port, table.protocol))
    for each in outlets.values():
        each.wait_for_reader()
    return outlets


def _staff(floor: Floor, access: Access, bots: Sequence[TablePlan], bots_pin: str) -> None:
    if floor.pit.house == House():
        floor.do(SetHouse(House(name="Demo casino")))
    # The bots have their own supervisor, whom a visitor's wrong PINs cannot lock out.
    robots = [SUPERVISOR, *(table.dealer for table in bots)]
    furnish(floor, [*visitor.TABLES, *bots], [*visitor.STAFF, *robots])
    for member in visitor.STAFF:
        access.set_pin(member.id, visitor.PIN)
    for member in robots:
        access.set_pin(member.id, bots_pin)
    for table in visitor.TABLES:
        if floor.pit.table(table.id).dealer is None:
            floor.do(TakeTable(), visitor.DEALER.id, table.id)


def _deal(url: str, table: TablePlan, pin: str, outlet: Outlet | None, stop: Event) -> None:
    seed = secrets.token_hex()
    shoe = table.shoe(outlet.send, seed[::-1], _FAULT_CHANCE) if outlet else None
    with closing(Tablet(url, table.id, SignIn(table.dealer.id, pin), SignIn(SUPERVISOR.id, pin))) as tablet:
        dealer = DEALERS[table.game](table.terms, tablet, shoe, seed, _HABITS)
        while not stop.is_set():
            try:
                dealer.step_in()
                while not any(stop.wait(_PACE * pause) for pause in dealer.round()):
                    if dealer.felt.dead_end:
                        log.warning("Table %s voided round %s.", table.id, dealer.number)
            except Refusal as refusal:
                # A visitor may have taken the table over.
                log.warning("The dealer at table %s steps away: %s", table.id, refusal)
                stop.wait(_SECONDS_AWAY)
