"""The visitor's accounts and tables, and the shoe that deals for them."""

from random import Random
from threading import Event

from hardware_sim.casino import TablePlan
from hardware_sim.devices import Outlet, SimulatedDevice
from table_assist.floor.service import Floor
from table_assist.pit.staff import AddMember
from table_assist.pit.view import console

DEALER = AddMember("dealer", "Dealer 1", "dealer")
SUPERVISOR = AddMember("supervisor", "Supervisor 1", "supervisor")
STAFF = (DEALER, SUPERVISOR, AddMember("regulator", "Regulator 1", "regulator"))
PIN = "1234"

TABLES = (
    TablePlan("V1", "Your Pai Gow Poker", "pai-gow-poker", "barcode", "casino"),
    TablePlan("V2", "Your Pai Gow Tiles", "pai-gow-tiles"),
    TablePlan("V3", "Your Big Raise Stud", "big-raise-stud", "barcode"),
    TablePlan("V4", "Your Russian Poker", "russian-poker", "barcode"),
)

_SECONDS_A_CARD = 0.06
_SECONDS_BETWEEN_LOOKS = 0.5


def deal_for_visitor(floor: Floor, table: TablePlan, outlet: Outlet, stop: Event) -> None:
    """Draws a card whenever the table's screen is waiting for one. The card goes by the port."""
    shoe, changed = SimulatedDevice(table.protocol or ""), Event()
    floor.listen(lambda tables: changed.set() if table.id in tables else None)
    pack = table.profile.game.pack.pieces
    while not stop.is_set():
        changed.clear()
        round = console(floor.pit, table.id, floor.clock())["round"]
        if round["step"]["kind"] == "deal" and round["draws"] < len(pack):
            # The order goes by the round, so that a demo restarted in mid-deal goes on with the same deck.
            deck = Random(f"{floor.identity.id}/{table.id}/{round['number']}").sample(pack, len(pack))
            # A card sent again because the table was slow is an echo, which it drops.
            outlet.send(shoe.deal([deck[round["draws"]]]))
            stop.wait(_SECONDS_A_CARD)
        changed.wait(_SECONDS_BETWEEN_LOOKS)
