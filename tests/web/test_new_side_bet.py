"""A side bet that is only a few lines of TOML is found wherever a wager is, under its own title."""

import csv
import html

from table_assist.games.profiles.profile import load_profile
from table_assist.reports.queries import par_sheets
from tests.support.casino import Dealer, pai_gow_deck
from tests.support.client import Client, serving
from tests.support.own_side_bets import MARKED_UP

DRAGON = f"""
game = "pai-gow-poker"
[side_bets]
bonus = false
[side_bets.dragon]
title = "{MARKED_UP}"
limits = [200, 2500]
lines = [{{ seat = "straight", pays = "3 to 2" }}]
"""
STRAIGHT, LOWER = "9S 8H 7D 6C 5S KD QC", "JS JH 4D 3C 2S 9D 7C"


def test_it_is_on_every_page(floor, tmp_path):
    (file := tmp_path / "ours.toml").write_text(DRAGON)
    profile = load_profile("pai-gow-poker", str(file))
    dealer = Dealer(floor, profile=profile)
    assert dealer.play({1: {"main": 1000, "dragon": 201}}, pai_gow_deck({1: STRAIGHT, 7: LOWER})) == {1: 1301}
    offered = dealer.round["wagers"][1]
    assert (offered["label"], offered["limits"]) == (MARKED_UP, [200, 2500])
    # The main wager's par sheet would take seconds to simulate.
    (floor.folder / par_sheets.FOLDER).mkdir()
    (floor.folder / par_sheets.FOLDER / f"{par_sheets.key_of(profile)}.json").write_text(
        '{"main": {"edge": 0.03, "deviation": 1}, "dragon": {"edge": 0.5, "deviation": 1}}'
    )
    with serving(floor) as server, Client(server.url, "supervisor") as client:
        for path in ("", "/rounds", "/rules", "/display", "/games"):
            assert MARKED_UP in client.get(f"/api/tables/T1{path}").raise_for_status().text, path
        assert MARKED_UP in client.get("/api/floor").text
        for path in (
            "/audit/rounds/T1-1",
            "/audit/rounds/T1-1/record",
            "/audit/log",
            "/reports/wagers?period=2026",
        ):
            page = client.get(path).raise_for_status().text
            assert (MARKED_UP in html.unescape(page), "<b>Dragon" in page) == (True, False), path
        assert f"Limits {MARKED_UP}" in html.unescape(client.get("/audit/log").text)

        sheet = client.get("/reports/wagers.csv?period=2026").content.decode("utf-8-sig").splitlines()
        row = list(csv.DictReader(sheet))[-1]
        assert (row["wager_title"], row["wagered"], row["win"]) == (f"'{MARKED_UP}", "2.01", "-3.01")

        hands = [{"place": "1", "pieces": STRAIGHT}, {"place": "dealer", "pieces": LOWER}]
        round = {"seats": {1: {"bets": {"main": "10", "dragon": "2.01"}}}, "hands": hands}
        shown = client.post("/api/calculator", json={"profile": profile.digest, "round": round}).json()
        assert shown["settlement"]["payouts"][0]["why"].endswith(f"{MARKED_UP}: straight pays 3 to 2")
        assert profile.digest in client.get("/api/profiles").text
