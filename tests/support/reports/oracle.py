"""Every figure of a casino, worked afresh from its chain's JSON by the rules in docs/supervisors/reports.md.

It shares no code with the pit or the books. Only each wager's odds are taken from the product's par sheets.
"""

import json
import sqlite3
from collections import defaultdict
from contextlib import closing
from dataclasses import dataclass, field
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from table_assist.games.profiles.profile import pinned_profile
from table_assist.reports.queries.par_sheets import sheet_of

# An entry leaves out a field that has its default.
_LEFT_OUT = {"seat": None, "player": None, "marker": None, "players": {}, "tips": {}, "withheld": {}}


def entries_in(folder):
    with closing(sqlite3.connect(f"{(folder / 'ledger.db').as_uri()}?mode=ro", uri=True)) as sql:
        found = sql.execute("SELECT body FROM chain JOIN entries ON id = entry ORDER BY n")
        return [json.loads(body) for (body,) in found]


@dataclass
class Seat:
    """`due` is the seat's result by the rules, until a correction or a ruling gives another."""

    number: int
    player: str | None = None
    played: bool = False
    wagers: dict = field(default_factory=dict)
    wagered: int = 0
    bank: int = 0
    tips: int = 0
    rated: bool = False
    # The wagers that have a theoretical win though a player banks.
    against_house: tuple = ()
    by_the_rules: int = 0
    due: int = 0
    paid_then: int = 0
    paid: int = 0
    held_then: str | None = None
    held: str | None = None
    commission_owed: int = 0
    written_off: int = 0

    @property
    def commission(self):
        charged = [wager for wager in self.wagers.values() if wager.get("commission")]
        won, fee = (sum(wager[key] for wager in charged) for key in ("net", "commission"))
        lost = sum(wager["net"] for wager in self.wagers.values() if wager["net"] < 0)
        if won > 0:
            fee = fee * sorted((0, self.due - lost, won))[1] // won
        return max(0, fee - self.commission_owed - self.written_off)


@dataclass
class Round:
    id: str
    number: int
    table: str
    day: str
    shift: str
    opening: int
    dealer: str
    game: str
    profile: str
    began: datetime
    ended: datetime
    status_then: str
    status: str
    seats: dict[int, Seat]

    @property
    def stands(self):
        return self.status != "voided"


@dataclass
class Move:
    """Chips or cash that moved in a table-shift. `win` is the house's, and `cage` its part in no tray."""

    kind: str
    table: str
    day: str
    shift: str
    opening: int
    dealer: str
    game: str
    round: Round | None = None
    seat: int | None = None
    player: str | None = None
    box: int | None = None
    win: int = 0
    cage: int = 0
    drop: int = 0
    fills: int = 0
    credits: int = 0
    tips: int = 0


@dataclass
class Opening:
    """`boxes` holds each pulled box's count, or None."""

    table: str
    number: int
    day: str
    shift: str
    opener: int | None = None
    closer: int | None = None
    boxes: dict[int, int | None] = field(default_factory=dict)

    @property
    def counted(self):
        return self.closer is not None and None not in self.boxes.values()


@dataclass
class Cash:
    day: str
    table: str | None
    player: str | None
    amount: int
    marker: bool = False


@dataclass
class Noted:
    """An exception that moved no chips."""

    day: str
    kind: str
    amount: int | None


def _worth(chips):
    return sum(int(chip) * count for chip, count in chips.items())


def total(things, name):
    return sum(getattr(each, name) for each in things)


def ratio(part, whole):
    return round(part / whole, 6) if part is not None and whole else None


def grouped(things, key):
    groups = defaultdict(list)
    for each in things:
        groups[key(each)].append(each)
    return groups


class Chain:
    """What happened, with each later correction written into the thing that it corrects."""

    def __init__(self, folder):
        self.house = {
            "timezone": "UTC",
            "day_starts": "06:00:00",
            "cash_log_over": 300_000,
            "cash_report_over": 1_000_000,
        }
        self.tables, self.sheets, self.rounds, self.openings, self.buy_ins = {}, {}, {}, {}, {}
        self.moves, self.cash, self.alerts, self.noted, self.latest = [], [], [], [], {}
        self.repayments = []
        for entry in entries_in(folder):
            if read := getattr(self, f"_{entry['type']}", None):
                read(entry, _LEFT_OUT | entry["data"])

    def gaming_day(self, now):
        local = datetime.fromtimestamp(now / 1000, ZoneInfo(self.house["timezone"]))
        return str(local.date() - timedelta(local.time() < time.fromisoformat(self.house["day_starts"])))

    def _house_set(self, entry, data):
        self.house |= data["house"]

    def _table_set_up(self, entry, data):
        self.tables[entry["table"]] = data["setup"]

    def _profile_pinned(self, entry, data):
        self.sheets[data["digest"]] = sheet_of(
            pinned_profile(data["game"], data["name"], data["settings"]), None
        )

    def _alert_raised(self, entry, data):
        self.alerts.append({"table": entry["table"], "waiting": True})

    def _alert_acknowledged(self, entry, data):
        self.alerts[data["alert"] - 1]["waiting"] = False

    def _round_settled(self, entry, data):
        results = {each["seat"]: each for each in data.get("settlement", {}).get("seats", ())}
        dead = {each["seat"] for each in data.get("round", {}).get("seats", ()) if each.get("dead")}
        banked = any("bank" in stakes.get("bets", {}) for stakes in data["stakes"].values())
        table, status = entry["table"], entry["type"].removeprefix("round_")
        latest = self.latest.get(table)
        round = self.rounds[entry["stream"]] = Round(
            *(entry["stream"], data["number"], table, entry["day"], entry["shift"]),
            *(latest.number if latest else 0, entry["actor"], data["game"], data["profile"]),
            datetime.fromtimestamp(data["began"] / 1000, ZoneInfo("UTC")),
            *(datetime.fromisoformat(entry["at"]), status, status, {}),
        )
        for key, stakes in data["stakes"].items():
            seat, bets = Seat(int(key), data["players"].get(key), True), stakes.get("bets", {})
            seat.paid = seat.paid_then = seat.due = data["paid"].get(key, 0)
            if result := results.get(seat.number):
                seat.wagers, seat.due = result["wagers"], result["net"]
                bets = {name: wager["stake"] for name, wager in seat.wagers.items()}
                seat.rated = not banked and seat.number not in dead
                if banked and seat.number not in dead:
                    seat.against_house = tuple(seat.wagers.keys() - {"main", "bank"})
                seat.tips = data["tips"].get(key, 0)
                seat.held = seat.held_then = data["withheld"].get(key)
                seat.commission_owed = seat.paid - seat.due if seat.held == "commission" else 0
            seat.by_the_rules, seat.bank = seat.due, bets.get("bank", 0)
            seat.wagered = sum(bets.values()) - seat.bank
            round.seats[seat.number] = seat
            self._play(round, seat.number, "round", (round.day, round.shift, round.opening), -seat.paid)

    _round_voided = _round_unverified = _round_settled

    def _play(self, round, seat, kind, place, win):
        player = round.seats[seat].player
        self.moves.append(
            Move(kind, round.table, *place, round.dealer, round.game, round, seat, player, win=win)
        )

    def _amended(self, entry, data, kind):
        round, of = self.rounds[f"{entry['table']}-{data['round']}"], data["of"]
        seats = []
        for key, amount in data["paid"].items():
            seats.append(seat := round.seats.setdefault(int(key), Seat(int(key))))
            seat.paid, seat.held = seat.paid + amount, "commission" if seat.commission_owed else None
            self._play(round, seat.number, kind, (of["day"], of["shift"], of["number"]), -amount)
            self.moves[-1].cage = -amount if data.get("at_cage") else 0
        return round, seats

    def _owed_paid(self, entry, data):
        self._amended(entry, data, "owed_paid")

    def _round_corrected(self, entry, data, kind="correction"):
        for seat in self._amended(entry, data, kind)[1]:
            seat.due = seat.paid - seat.commission_owed - seat.written_off

    def _commission_collected(self, entry, data):
        for seat in self._amended(entry, data, "commission_collected")[1]:
            seat.held, seat.commission_owed = None, 0

    def _commission_written_off(self, entry, data):
        for seat in self._amended(entry, data, "commission_written_off")[1]:
            seat.held, seat.commission_owed, seat.written_off = None, 0, seat.commission_owed
        self._noted(entry, "written_off", data["amount"])

    def _dispute_ruled(self, entry, data):
        self._round_corrected(entry, data, "ruling")

    def _paid_round_voided(self, entry, data):
        round, _ = self._amended(entry, data, "void")
        round.status = "voided"
        for seat in round.seats.values():
            seat.held, seat.commission_owed = None, 0

    def _dispute_opened(self, entry, data):
        self.rounds[f"{entry['table']}-{data['dispute']['round']}"].seats[
            data["dispute"]["seat"]
        ].held = "disputed"

    def _move(self, entry, kind, **more):
        of, table = entry["data"]["of"], entry["table"]
        game = self.tables[table]["game"]
        self.moves.append(
            Move(kind, table, of["day"], of["shift"], of["number"], entry["actor"], game, **more)
        )

    def _opening(self, entry):
        of = entry["data"]["of"]
        place = entry["table"], of["number"], of["day"], of["shift"]
        return self.openings.setdefault(place, Opening(*place))

    def _opener_counted(self, entry, data):
        self.latest[entry["table"]] = opening = self._opening(entry)
        opening.opener = _worth(data["chips"])

    def _closer_counted(self, entry, data):
        self._opening(entry).closer = _worth(data["chips"])

    def _noted(self, entry, kind, amount=None):
        self.noted.append(Noted(entry["data"]["of"]["day"], kind, amount))

    def _recount_asked(self, entry, data):
        self._noted(entry, "recount")

    _counts_differed = _recount_asked

    def _tray_count_corrected(self, entry, data):
        opening, count = self._opening(entry), _worth(data["chips"])
        self._noted(entry, "correction", count - getattr(opening, data["which"]))
        setattr(opening, data["which"], count)

    def _box_count_corrected(self, entry, data):
        was = self._opening(entry).boxes[data["box"]]
        self._drop_counted(entry, data)
        self._noted(entry, "correction", self._opening(entry).boxes[data["box"]] - was)

    def _box_pulled(self, entry, data):
        self._opening(entry).boxes[data["box"]] = None

    def _drop_counted(self, entry, data):
        count = data["count"]
        self._opening(entry).boxes[data["box"]] = count["cash"] + count["markers"] - count["repayments"]

    def _slip_completed(self, entry, data):
        self._move(entry, "slip", **{data["slip"]["kind"] + "s": data["slip"]["amount"]})
        if data["slip"].get("late_for"):
            self._noted(entry, "correction", self.moves[-1].fills - self.moves[-1].credits)

    def _gap_recorded(self, entry, data):
        before, after = _worth(data["before"]), _worth(data["after"])
        self._move(entry, "gap", win=after - before + data["drop"] + data["credits"] - data["fills"])

    def _tipped(self, entry, data):
        self._move(entry, "tip", seat=data["seat"], player=data["player"], tips=data["amount"])
        if data.get("corrects"):
            self._noted(entry, "correction", data["amount"])

    def _bought_in(self, entry, data):
        self._move(
            entry, "drop", seat=data["seat"], player=data["player"], box=data["box"], drop=data["amount"]
        )
        day = data.get("day") or entry["day"]
        self.cash.append(Cash(day, entry["table"], data["player"], data["amount"], bool(data["marker"])))
        self.buy_ins[entry["table"], data["number"]] = self.cash[-1], self.moves[-1]

    def _buy_in_corrected(self, entry, data):
        cash, move = self.buy_ins[entry["table"], data["number"]]
        self._noted(entry, "correction", data["amount"] - cash.amount)
        cash.amount = move.drop = data["amount"]

    def _buy_in_reassigned(self, entry, data):
        cash, move = self.buy_ins[entry["table"], data["number"]]
        cash.player = move.player = data["player"]
        if data.get("reason"):
            self._noted(entry, "correction")

    def _marker_repaid(self, entry, data):
        self._marker_redeemed(entry, data)
        if data["by"] == "chips":
            self._move(entry, "drop", player=data["player"], box=data["box"], drop=-data["amount"])
            self.repayments[-1] = self.moves[-1]

    def _marker_redeemed(self, entry, data):
        self.repayments.append(Cash(entry["day"], entry["table"], data["player"], data["amount"]))
        if data["by"] == "cash":
            self.cash.append(self.repayments[-1])

    def _repayment_reversed(self, entry, data):
        repaid = self.repayments[data["number"] - 1]
        repaid.amount = repaid.drop = 0
        self.noted.append(Noted(data.get("of", entry)["day"], "correction", None))

    _redemption_reversed = _repayment_reversed
