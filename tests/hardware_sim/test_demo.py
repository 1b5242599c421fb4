import os
import re
import signal
import subprocess
import sys
import time
from contextlib import ExitStack, closing, contextmanager

import httpx
import pytest

from hardware_sim.auditor import Auditor
from hardware_sim.bots import DEALERS, Habits
from hardware_sim.bots.tablet import SignIn, Tablet
from hardware_sim.casino import furnish
from hardware_sim.demo import visitor
from hardware_sim.demo.opening import BOT_TABLES, open_demo, plug_in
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


@pytest.mark.parametrize("table", BOT_TABLES, ids=lambda table: table.id)
def test_a_bot_deals_right_through_a_pty_and_the_routes(server, table):
    floor, auditor = server.casino.floor, Auditor()
    furnish(floor, [table], [])
    with ExitStack() as stack:
        outlet = plug_in(stack, server, [table]).get(table.id)
        shoe = outlet and table.shoe(outlet.send, "1", fault_chance=0)
        tablet = stack.enter_context(closing(Tablet(server.url, table.id, DEALER, SUPERVISOR, patience=120)))
        ledger = stack.enter_context(server.casino.books())
        began = ledger.head()[0]

        def watch(felt, view):
            auditor.watch(f"{table.id}-{dealer.number}", felt, view["round"])

        dealer = DEALERS[table.game](table.terms, tablet, shoe, table.id, Habits(slips=0.2), watch)
        dealer.step_in()
        for _ in range(3):
            list(dealer.round())
            auditor.witness(f"{table.id}-{dealer.number}", table.terms, dealer.felt)
        auditor.check(link.body for link in ledger.links(began))
        assert auditor.wrong == {}
        # Every card came by the port: none had to be entered for want of a read.
        assert not [link for link in ledger.links(began) if link.entry.type == "fault"]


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
