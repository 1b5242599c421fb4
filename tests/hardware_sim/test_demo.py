import json
import os
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager

import httpx
import pytest

from drivers.transport import Device
from hardware_sim.auditor import Auditor
from hardware_sim.bots import DEALERS, Habits, Shoe
from hardware_sim.bots.tablet import SignIn, Tablet
from hardware_sim.casino import DEVICE, TablePlan, furnish
from hardware_sim.demo import visitor
from hardware_sim.demo.opening import BOT_TABLES, open_demo, plug_in
from hardware_sim.devices import Fault, PtyOutlet, SimulatedDevice, TcpOutlet
from web.server import Server

DEALER, SUPERVISOR = SignIn("dealer", visitor.PIN), SignIn("supervisor", visitor.PIN)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with open_demo(tmp_path_factory.mktemp("demo"), bots=()) as server:
        yield server


def browser(url):
    return httpx.Client(base_url=url, trust_env=False, timeout=60)


def test_the_front_page_names_the_supervisor_and_the_pin_works(server):
    with browser(server.url) as http:
        id, pin = re.findall(r'id="supervisor-(?:id|pin)">(\w+)<', http.get("/").text)
        assert http.post("/api/session", json={"id": id, "pin": pin}).json()["member"]["role"] == "supervisor"


@pytest.mark.parametrize(
    ("role", "form", "lands"),
    [
        ("dealer", {}, "/tables/V1/console"),
        ("dealer", {"table": "V4"}, "/tables/V4/console"),
        ("supervisor", {}, "/home"),
        ("regulator", {}, "/home"),
    ],
)
def test_one_click_gives_a_role(server, role, form, lands):
    with browser(server.url) as http:
        assert http.post(f"/demo/{role}", data=form).headers["location"] == lands
        assert http.get("/api/session").json()["member"]["role"] == role


@pytest.mark.parametrize(("role", "form"), [("admin", {}), ("dealer", {"table": "../x"})])
def test_no_other_role_or_table_is_given(server, role, form):
    with browser(server.url) as http:
        assert http.post(f"/demo/{role}", data=form).status_code == 404
        assert http.get("/api/session").status_code == 401


def test_only_the_demo_has_the_click(server):
    plain = Server(server.casino.floor, server.casino.access).start()
    try:
        with browser(plain.url) as http:
            assert http.post("/demo/supervisor").status_code == 404
    finally:
        plain.stop()


def test_the_visitors_shoe_deals_when_the_table_waits(server):
    with closing(Tablet(server.url, "V1", DEALER, SUPERVISOR, patience=120)) as tablet:

        def tap(type, step, **fields):
            return tablet.send({"type": type, "round": 1, "step": step, **fields})["round"]

        assert tap("place_bets", "bet", seats={2: {"bets": {"main": 1000}}})["draws"] == 0
        tap("close_bets", "bet")
        dealt = tablet.look(lambda view: view["round"]["step"]["kind"] == "show")["round"]
        assert (dealt["draws"], dealt["notices"]) == (49, [])
        assert tap("turn", "showdown")["step"]["kind"] == "set"


def audited(server, table, shoe, rounds, patience):
    """What the auditor finds wrong with a bot's rounds over HTTP, and the faults that the table noticed."""
    auditor = Auditor()
    tablet = Tablet(server.url, table.id, DEALER, SUPERVISOR, patience)

    def watch(felt, view):
        auditor.watch(f"{table.id}-{dealer.number}", felt, view["round"])

    dealer = DEALERS[table.game](table.terms, tablet, shoe, table.id, Habits(slips=0.2), watch)
    with closing(tablet), server.casino.books() as ledger:
        began = ledger.head()[0]
        dealer.step_in()
        for _ in range(rounds):
            list(dealer.round())
            auditor.witness(f"{table.id}-{dealer.number}", table.terms, dealer.felt)
        bodies = [link.body for link in ledger.links(began)]
    auditor.check(bodies)
    return auditor.wrong, {
        each["data"]["kind"] for each in map(json.loads, bodies) if each["type"] == "fault"
    }


@pytest.mark.parametrize("table", BOT_TABLES, ids=lambda table: table.id)
def test_a_bot_deals_right_through_a_pty_and_the_routes(server, table):
    furnish(server.casino.floor, [table], [])
    with ExitStack() as stack:
        outlet = plug_in(stack, server, [table]).get(table.id)
        shoe = outlet and table.shoe(outlet.send, "1", fault_chance=0)
        assert audited(server, table, shoe, rounds=3, patience=120) == ({}, set())


@pytest.mark.parametrize("cable", ["pty", "tcp"])
def test_a_round_ends_right_when_the_cable_is_pulled_in_mid_deal(server, tmp_path, cable):
    table = TablePlan(cable, cable, "pai-gow-poker", "barcode")
    furnish(server.casino.floor, [table], [])
    device = SimulatedDevice("barcode")
    device.inject(Fault.UNPLUG, at=20)
    with PtyOutlet(tmp_path / "shoe") if cable == "pty" else TcpOutlet() as outlet:
        server.casino.equipment.add(table.id, Device(DEVICE, outlet.port, "barcode"))
        assert outlet.wait_for_reader(120)
        # The lost card never comes, so the dealer gives up on it. Giving up early is safe too.
        wrong, faults = audited(server, table, Shoe(device, outlet.send, "1", 0, 0), rounds=1, patience=2)
    assert wrong == {}
    assert "short_deal" in faults


@contextmanager
def running(*args, **environment):
    command = [sys.executable, "-m", "table_assist", "demo", "--port", "0", *map(str, args)]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=os.environ | environment
    ) as process:
        try:
            yield process, process.stdout.readline().split()[-1]
        finally:
            process.kill()


def stopped(process, by):
    process.send_signal(by)
    return process.wait(60), process.stderr.read()


def floor_once(url, condition):
    deadline = time.monotonic() + 120
    with browser(url) as http:
        assert http.get("/healthz").status_code == 200
        http.post("/demo/supervisor")
        while not condition(tables := http.get("/api/floor").json()["tables"]):
            assert time.monotonic() < deadline
            time.sleep(0.5)
    return tables


def test_the_demo_deals_stops_cleanly_and_goes_on_from_the_same_folder(tmp_path):
    with running("--data", tmp_path) as (process, url):
        tables = floor_once(url, lambda tables: tables["PG1"]["phase"] != "bet")
        assert all(table["device"]["up"] for table in tables.values() if table["device"])
        assert stopped(process, signal.SIGTERM) == (0, "")
    with running("--data", tmp_path) as (process, url):
        again = floor_once(url, lambda tables: tables["PG1"]["last"])
        assert again.keys() == tables.keys()
        assert again["PG1"]["drop_estimated"] >= tables["PG1"]["drop_estimated"] > 0
        assert stopped(process, signal.SIGINT) == (0, "")


def test_with_no_folder_it_leaves_nothing_behind(tmp_path):
    with running(TMPDIR=str(tmp_path)) as (process, _):
        assert list(tmp_path.iterdir())
        assert stopped(process, signal.SIGINT) == (0, "")
    assert not list(tmp_path.iterdir())
