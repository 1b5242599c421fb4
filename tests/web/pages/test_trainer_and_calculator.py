"""The trainer and the calculator, over HTTP."""

import sqlite3
import time
from contextlib import closing

import pytest

from table_assist.games.profiles.profile import built_in_profiles, load_profile
from table_assist.ledger.reader import FILE
from table_assist.rounds import commands
from tests.support.casino import DEALERS, SEAT_1, Dealer
from tests.support.client import wait_for

CASINO = load_profile("pai-gow-poker", "casino").digest
ROUND = {
    "seats": {1: {"bets": {"main": "100"}}},
    "hands": [{"place": "1", "pieces": SEAT_1}, {"place": "dealer", "pieces": DEALERS}],
}


def whole_ledger(floor):
    file = floor.folder / FILE
    with closing(sqlite3.connect(f"{file.as_uri()}?mode=ro", uri=True)) as ledger:
        return list(ledger.iterdump())


def test_training_and_calculating_leave_the_ledger_and_a_live_round_as_they_were(floor, dealer, visit):
    dealer.bet({1: {"main": 2500}})
    dealer.tap(commands.CloseBets)
    learner = visit("dealer")
    before = whole_ledger(floor), floor.pit

    def post(path, **sent):
        return learner.post(path, json={"profile": CASINO, **sent}).raise_for_status().json()

    def question():
        time.sleep(0.2)
        got = post("/api/trainer/question", drill="house-way")
        return "shuffling" not in got and got

    asked = wait_for(question, 240)
    house = post("/api/trainer/house-way", deal=asked["deal"], low=" ".join(asked["hand"][:2]))["house"]
    assert post("/api/trainer/house-way", deal=asked["deal"], low=" ".join(house["low"]))["right"]
    assert not post("/api/trainer/payout", deal=asked["deal"], action="pay", amount="0.01")["right"]
    assert post("/api/calculator", round=ROUND)["settlement"]["payouts"][0]["net"] == 9500
    assert (whole_ledger(floor), floor.pit) == before
    assert any("bets_closed" in line for line in before[0])


def test_a_profile_pinned_here_is_offered_beside_the_built_in_ones(floor, visit):
    own = load_profile("pai-gow-poker", "casino", {"commission_percent": 4})
    Dealer(floor, "T2", own, who="relief")
    regulator = visit("regulator")
    offered = regulator.get("/api/profiles").json()["games"][0]["profiles"]
    assert [(each["name"], each["tables"]) for each in offered] == [
        ("casino", ["T1"]),
        ("casino", ["T2"]),
        *((name, []) for name in built_in_profiles("pai-gow-poker") if name != "casino"),
    ]
    settled = regulator.post("/api/calculator", json={"profile": own.digest, "round": ROUND}).json()
    assert settled["settlement"]["payouts"][0]["net"] == 9600


@pytest.mark.parametrize(
    ("path", "more"), [("/api/calculator", {}), ("/api/trainer/question", {"drill": "payout"})]
)
def test_a_request_cannot_name_a_file(visit, tmp_path, monkeypatch, path, more):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "own.toml").write_text('game = "pai-gow-poker"')
    refused = visit("dealer").post(path, json={"profile": "own.toml", **more})
    assert (refused.status_code, refused.json()["error"]["code"]) == (400, "unknown_profile")


def test_each_role_has_its_pages_in_the_menu(visit):
    def menu(who):
        page = visit(who).get("/", follow_redirects=True).text
        return [name for name in ("trainer", "calculator") if f'href="/{name}"' in page]

    assert menu("dealer") == menu("supervisor") == ["trainer", "calculator"]
    assert (menu("regulator"), menu("cashier")) == (["calculator"], [])
