"""Plays a short shift with the code that it is run from, and stores all that it made and answered.

Run it at each release, from the root of the repository:

    python -m tests.compatibility.freeze tests/compatibility/releases/NAME
"""

import io
import json
import shutil
import sys
from contextlib import closing, contextmanager
from datetime import datetime
from itertools import count, islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

import msgspec
from PIL import Image

from hardware_sim.auditor import Terms
from hardware_sim.bots import DEALERS
from hardware_sim.bots.habits import Habits
from hardware_sim.bots.shoe import Shoe
from hardware_sim.casino.bankroll import NEW_TRAY
from hardware_sim.devices import Plug, SimulatedDevice
from hardware_sim.devices.ports import DirectLink
from table_assist.auth.credentials import Access
from table_assist.core import Refusal
from table_assist.ledger.frames import save_frame
from table_assist.pit.devices.camera import ACTOR, Calibrate, See, SetCameraHealth, look_at
from table_assist.pit.tables.setup import profile_in_force
from table_assist.reports.registry import REPORTS
from table_assist.service.floor import Floor
from table_assist.service.site_file import read_site
from tests.support.camera import HOUSE, STRIPS, WINNER, commission, sure
from tests.support.casino import Clock
from tests.support.client import Client
from tests.support.compatibility.surface import command_line, figures, printed, profiles
from web.cli.site import open_site
from web.server.site_server import SiteServer

SETTINGS = Path(__file__).with_name("settings")
# Long past, so that no machine's clock is behind the ledger.
MORNING = round(datetime.fromisoformat("2025-01-06T09:00-08:00").timestamp() * 1000)
DAY = 86_400_000

DEALER_AT = {"PG1": "ann", "PT1": "bo", "BR1": "cy", "RP1": "di", "BR2": "ed"}
STAFF = dict.fromkeys(DEALER_AT.values(), "dealer") | {
    "sue": "supervisor",
    "cash": "cashier",
    "runner": "cashier",
    "count1": "count",
    "count2": "count",
    "reg": "regulator",
}


class Casino:
    """Reached through the HTTP API. `sent` is every command and report, with the figures that it left."""

    def __init__(self, clock, admin_pin):
        self.clock, self.ids = clock, count(1)
        self.pins, self.tablets, self.agents = {"admin": admin_pin}, {}, {}

    @contextmanager
    def served(self, folder):
        self.clients, self.sent = {}, []
        with Floor(folder, "live") as self.floor, closing(Access(folder, self.clock)) as access:
            site = read_site(folder / "casino.toml")
            open_site(self.floor, site, folder / "casino.toml").close()
            server = SiteServer(
                self.floor, access, serving=msgspec.structs.replace(site.server, port=0)
            ).start()
            self.url = server.url
            try:
                yield
            finally:
                server.stop()

    def client(self, who):
        if who not in self.clients:
            self.clients[who] = Client(self.url)
            self.clients[who].cookies.update(self.tablets.get(who, {}))
            self.clients[who].sign_in(id=who, pin=self.pins[who]).raise_for_status()
        return self.clients[who]

    def view(self, table):
        return self.client("sue").view(table)

    def do(self, who, table, type, approver=None, **fields):
        self.clock.now += 1000
        body = {"id": f"frozen-{next(self.ids):04}", "command": {"type": type, **fields}}
        if approver:
            body["approval"] = {"id": approver, "pin": self.pins[approver]}
        answer = self.client(who).post(
            f"/api/tables/{table}/commands" if table else "/api/commands", json=body
        )
        if answer.is_error:
            raise Refusal(answer.json()["error"]["code"], "{why}", why=answer.json()["error"]["message"])
        self._note(who, table, answer)

    def tap(self, table, type, approver=None, **fields):
        round = self.view(table)["round"]
        self.do(
            DEALER_AT[table],
            table,
            type,
            approver,
            round=round["number"],
            step=round["step"]["key"],
            **fields,
        )

    def report(self, table, reports):
        with Client(self.url) as agent:
            agent.headers["Authorization"] = f"Bearer {self.agents[table]}"
            answer = agent.post("/api/devices/shoe/reports", json={"reports": msgspec.to_builtins(reports)})
        self._note(None, table, answer.raise_for_status())

    def _note(self, who, table, answer):
        sent = {
            "by": who,
            "table": table,
            "path": answer.url.path,
            "body": json.loads(answer.request.content),
        }
        self.sent.append(sent | {"figures": table and figures(self.view(table))})


class Console:
    """What a bot has of its table."""

    def __init__(self, casino, table):
        self.casino, self.table = casino, table

    def look(self, until=None):
        return self.casino.view(self.table)

    def send(self, command, approved=False):
        self.casino.do(DEALER_AT[self.table], self.table, approver="sue" if approved else None, **command)
        return self.look()


def bot_at(casino, table, slips):
    profile, feed = profile_in_force(casino.floor.pit, table), casino.floor.pit.table(table).setup.feed
    shoe = None
    if feed:
        link = DirectLink(feed.protocol)

        def line(signals):
            casino.report(table, link.decode(signals))

        line([Plug.IN])
        shoe = Shoe(SimulatedDevice(feed.protocol, seed=table), line, table, slips, 0)
    game = profile.game
    terms = Terms(
        game.name, profile.flattened, lambda hand: game.house_way(profile.settings, tuple(hand)).low
    )
    habits = Habits(mistakes=slips, card_by_card=feed is not None)
    bot = DEALERS[game.name](terms, Console(casino, table), shoe, f"{table}/{slips}", habits)
    bot.step_in()
    return bot


def play(casino, pauses):
    for seconds in pauses:
        casino.clock.now += round(seconds * 1000)


def hire(casino):
    admin = casino.client("admin")
    for id, role in STAFF.items():
        casino.do("admin", None, "add_member", id=id, name=id.title(), role=role)
        casino.pins[id] = admin.post(f"/api/staff/{id}/pin").json()["pin"]
    admin.put("/api/staff/reg/badge", json={"code": "BADGE-0042"}).raise_for_status()
    for table, dealer in DEALER_AT.items():
        with Client(casino.url) as tablet:
            tablet.post(
                "/api/pair", json=admin.post(f"/api/tables/{table}/pairing").json()
            ).raise_for_status()
            casino.tablets[dealer] = dict(tablet.cookies)
        if casino.floor.pit.table(table).setup.feed:
            casino.agents[table] = admin.post(f"/api/tables/{table}/token").json()["token"]
        casino.do(dealer, table, "take_table")
        casino.do("sue", table, "open_table", dealer, version=0, chips=NEW_TRAY)


def watched_round(casino, **payment):
    """Seat 1 wins 95.00 at tiles, read by a camera."""
    floor = casino.floor

    def see(sights, shade):
        Image.new("L", (32, 24), shade).save(jpeg := io.BytesIO(), "JPEG")
        frame = save_frame(floor.folder, jpeg.getvalue())
        floor.do(See(look_at(floor.pit, "PT1"), 1, sights, frame), ACTOR, "PT1")

    casino.tap("PT1", "place_bets", seats={1: {"bets": {"main": 10000}}})
    casino.tap("PT1", "close_bets")
    see({"cup": sure("6 4 2")}, 80)
    casino.tap("PT1", "turn")
    see({"1": sure(WINNER), "dealer": sure(HOUSE)}, 160)
    casino.tap("PT1", "confirm_hands", shown=casino.view("PT1")["round"]["shown"])
    casino.tap("PT1", "confirm_paid", **payment)
    return floor.pit.table("PT1").rounds


def mishaps(casino):
    """One of each, at the tiles table, whose dispute and debt are left open."""
    floor, do = casino.floor, casino.do

    def version():
        return floor.pit.table("PT1").amendments

    floor.do(SetCameraHealth("up"), table="PT1")
    floor.do(Calibrate(0, STRIPS), "sue", "PT1")
    commission(floor, "PT1", "sue")
    do("bo", "PT1", "seat_player", seat=1, player="P77")
    mispaid = watched_round(casino, paid={1: 10000})
    do(
        "bo",
        "PT1",
        "correct_round",
        "sue",
        version=version(),
        round=mispaid,
        paid={1: -500},
        reason="Overpaid.",
    )
    voided = watched_round(casino, paid={1: 9500})
    do("bo", "PT1", "void_paid_round", "sue", version=version(), round=voided, reason="A tile was missing.")
    ruled = watched_round(casino, paid={1: 0}, withheld={1: "disputed"})
    do("bo", "PT1", "record_claim", round=ruled, seat=1, claim="No commission was due.")
    do("bo", "PT1", "rule_on_dispute", "sue", round=ruled, seat=1, net=9500, ruling="It was due.")
    do("bo", "PT1", "pay_owed", round=watched_round(casino, paid={1: 0}, withheld={1: "owed"}), seat=1)
    watched_round(casino, paid={1: 5000}, withheld={1: "owed"})
    watched_round(casino, paid={1: 0}, withheld={1: "disputed"})
    floor.do(SetCameraHealth(None), table="PT1")
    do("bo", "PT1", "move_seat", "sue", seat=1, to=4)
    do("bo", "PT1", "vacate_seat", seat=4)
    casino.tap("PT1", "place_bets", seats={seat: {"bets": {"main": 2500}} for seat in (1, 2)})
    casino.tap("PT1", "close_bets")
    casino.tap("PT1", "enter_dice", dice=[6, 4, 2])
    casino.tap("PT1", "rule_dead", "sue", seat=2, reason="The hand is one short.")
    casino.tap("PT1", "turn")
    casino.tap(
        "PT1", "correct_stakes", "sue", seat=1, stakes={"bets": {"main": 500_000}, "tips": {"main": 1000}}
    )
    casino.tap("PT1", "enter_pieces", place="1", pieces=WINNER)
    casino.tap("PT1", "enter_pieces", place="dealer", pieces=HOUSE)
    casino.tap("PT1", "confirm_hands")
    casino.tap("PT1", "approve_payout", "sue", nets={1: 475_000, 2: 0})
    casino.tap("PT1", "confirm_paid", paid={1: 475_000, 2: 0})
    casino.tap("PT1", "place_bets", seats={2: {"bets": {"main": 2500}}})
    casino.tap("PT1", "close_bets")
    casino.tap("PT1", "void_round", "sue", reason="A tile was exposed.")


def chips_and_cash(casino):
    """Leaves a marker owing, a slip waiting, and a closed table with one box counted and one not."""
    floor, do = casino.floor, casino.do

    def table():
        return floor.pit.table("BR2")

    do("ed", "BR2", "seat_player", seat=3, player="P88")
    do("ed", "BR2", "buy_in", amount=35_000, seat=3, version=table().box.version)
    version = table().box.version
    do(
        "ed",
        "BR2",
        "correct_buy_in",
        "sue",
        version=version,
        buy_in=version,
        amount=350_000,
        reason="A nought.",
    )
    do("ed", "BR2", "issue_marker", "sue", version=table().box.version, amount=100_000, seat=3)
    marker = floor.pit.markers_issued
    do("ed", "BR2", "repay_marker", "sue", marker=marker, balance=100_000, amount=20_000, by="chips")
    do("cash", None, "redeem_marker", marker=marker, balance=80_000, amount=30_000, by="cash")
    do("ed", "BR2", "tip", version=0, amount=500)
    do("sue", "BR2", "write_slip", version=0, kind="fill", chips={10_000: 40})
    for who, capacity in ("cash", "cashier"), ("runner", "runner"), ("ed", "dealer"), ("sue", "supervisor"):
        do(who, "BR2", "sign_slip", slip=1, capacity=capacity)
    do("sue", "BR2", "write_slip", version=1, kind="credit", chips={2500: 8})
    do("sue", "BR2", "void_slip", "cash", slip=2, reason="Not needed.")
    do("sue", "RP1", "write_slip", version=0, kind="fill", chips={500: 100})
    do("cash", "RP1", "sign_slip", slip=3, capacity="cashier")
    do("sue", "BR2", "change_box", box=1)
    for who in ("count1", "count2"):
        do(who, "BR2", "count_box", box=1, attempt=1, cash=349_000, markers=100_000, repayments=20_000)
    do("ed", "BR2", "allow_results", "sue", allowed=True, reason="The tablet is slow.")
    casino.tap("BR2", "place_bets", seats={3: {"bets": {"ante": 1000}}})
    casino.tap("BR2", "record_result", paid={3: -2000})
    began, ended = casino.clock.now - 120_000, casino.clock.now - 60_000
    counts = {"before": {10_000: 145}, "after": {10_000: 144}}
    do("sue", "BR2", "record_gap", "ed", version=0, began=began, ended=ended, reason="No power.", **counts)
    do("ed", "BR2", "buy_in", amount=20_000, seat=3, version=table().box.version)
    do("sue", "BR2", "close_table", "ed", version=1, chips={10_000: 140, 2500: 20})


def shift(casino):
    """Returns the bots, and the rest of the round that is left in mid-deal."""
    hire(casino)
    for table in ("PG1", "PT1", "BR1", "RP1"):
        careless = bot_at(casino, table, slips=0.4)
        for _ in range(4):
            play(casino, careless.round())
    mishaps(casino)
    chips_and_cash(casino)
    casino.do("sue", None, "acknowledge", alert=1)
    casino.do("admin", None, "change_member", id="reg", name="Regulator", role="regulator", active=True)
    casino.do("sue", "RP1", "change_table", version=0, game="russian-poker", profile="classic")
    bots = {table: bot_at(casino, table, slips=0) for table in ("PG1", "PT1", "BR1", "RP1")}
    play(casino, bots["RP1"].round())
    casino.tap("RP1", "place_bets", seats={1: {"bets": {"ante": 1500}}})
    casino.do("sue", "BR2", "assign_dealer", dealer="di")
    open_round = bots["PG1"].round()
    while casino.view("PG1")["round"]["draws"] < 20:
        play(casino, islice(open_round, 1))
    return bots, open_round


def next_day(casino, bots, open_round):
    """What a program written against this release sends after an upgrade."""
    play(casino, open_round)
    casino.tap("RP1", "clear_bets")
    casino.do("ed", "BR2", "take_table")
    casino.do("sue", "BR2", "open_table", "ed", version=1, chips={10_000: 140, 2500: 20})
    for bot in (*bots.values(), bot_at(casino, "BR2", slips=0)):
        play(casino, bot.round())
    tiles = casino.floor.pit.table("PT1")
    [debt], [dispute] = tiles.debts, tiles.disputes
    casino.do("bo", "PT1", "pay_owed", round=debt.round, seat=1)
    casino.do("bo", "PT1", "record_claim", round=dispute.round, seat=1, claim="The bet was larger.")
    casino.do(
        "bo", "PT1", "rule_on_dispute", "sue", round=dispute.round, seat=1, net=9500, ruling="It was not."
    )
    for who, capacity in ("runner", "runner"), ("di", "dealer"), ("sue", "supervisor"):
        casino.do(who, "RP1", "sign_slip", slip=3, capacity=capacity)
    marker = casino.floor.pit.markers_issued
    owing = casino.floor.pit.markers[str(marker)].balance
    casino.do("cash", None, "redeem_marker", marker=marker, balance=owing, amount=owing, by="cash")
    for who in ("count1", "count2"):
        casino.do(who, "BR2", "count_box", box=2, attempt=1, cash=20_000)


def write(file, value):
    """A list has a line to each item."""
    lines = value if isinstance(value, list) else [value]
    indent = None if isinstance(value, list) else 1
    file.write_text(
        "".join(json.dumps(each, ensure_ascii=False, indent=indent) + "\n" for each in lines), "utf-8"
    )


def freeze(out, clock):
    data, answers = out / "data", out / "answers"
    casino = Casino(clock, printed("init", "--data", data)[0]["pin"])
    # The certificates would expire, and the server is on loopback.
    for file in [*data.glob("*.crt"), *data.glob("*.key")]:
        if file.name != "signing.key":
            file.unlink()
    shutil.copytree(SETTINGS, data, dirs_exist_ok=True)
    answers.mkdir()

    with casino.served(data):
        bots, open_round = shift(casino)
        write(out / "openapi.json", casino.client("reg").get("/api/openapi.json").json())
        write(answers / "tables.json", {table: casino.view(table) for table in DEALER_AT})
        write(answers / "floor.json", casino.client("sue").get("/api/floor").json())
        write(out / "last_command.json", next(each for each in reversed(casino.sent) if each["by"]))
        secrets = {"pins": casino.pins, "tablets": casino.tablets, "agents": casino.agents}
        dealing = {"ann": dict(casino.client("ann").cookies)}
        write(out / "secrets.json", secrets | {"sessions": dealing, "badges": {"reg": "BADGE-0042"}})
    printed("checkpoint", "--data", data, out / "checkpoint.json")
    printed("export", "--data", data, out / "export")
    printed("backup", "--data", data, out / "backup.zip")
    write(out / "command_line.json", command_line())
    write(answers / "rounds.jsonl", printed("rounds", "--data", data))
    write(answers / "verify.json", printed("verify", data, "--checkpoint", out / "checkpoint.json")[0])
    for name in REPORTS:
        write(answers / f"report-{name}.jsonl", printed("report", name, "--data", data))
    write(out / "built_in_profiles.json", profiles())
    for file in [*data.rglob("*lock"), *data.glob("*.db-shm"), *data.glob("*.db-wal")]:
        assert file.suffix != ".db-wal" or not file.stat().st_size
        file.unlink()

    with TemporaryDirectory() as scratch:
        copy = shutil.copytree(data, Path(scratch, "data"))
        clock.now += DAY
        with casino.served(copy):
            next_day(casino, bots, open_round)
        write(out / "next_day.jsonl", casino.sent)


if __name__ == "__main__":
    clock = Clock(MORNING)
    with patch("time.time_ns", lambda: clock.now * 1_000_000):
        freeze(Path(sys.argv[1]), clock)
