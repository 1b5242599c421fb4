"""The Games page over HTTP. One server serves all the tests, since its workers are slow to start."""

import html
import json
import re

import pytest

from table_assist.games import GAMES
from table_assist.games.profiles.profile import built_in_profiles, load_profile, profile_from_text
from table_assist.reports.queries import par_sheets
from tests.support.casino import Clock, staffed_floor
from tests.support.client import Client, serving, wait_for
from tests.support.games.own_profiles import GENEROUS, UNFINISHED, proposing, reviewed
from tests.support.pit.shift import Shift

TILES = load_profile("pai-gow-tiles")


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with staffed_floor(tmp_path_factory.mktemp("games") / "casino", clock=Clock()) as floor:
        Shift(floor, profile=TILES, feed=None)
        with serving(floor) as server:
            clients = {who: Client(server.url, who) for who in ("supervisor", "boss", "regulator")}
            yield floor, clients
            for client in clients.values():
                client.close()


@pytest.fixture
def manager(site):
    return site[1]["supervisor"]


def words(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def test_a_draft_is_refused_at_its_line_and_never_names_a_file(manager):
    def read(text):
        return manager.post("/api/games/read", json={"text": text}).json()

    assert read(GENEROUS)["digest"] == profile_from_text(GENEROUS).digest
    assert read(GENEROUS.replace("best high", "best hihg"))["line"] == 5
    assert "must be a list" in read('game = "pai-gow-tiles"\nhouse_way_exceptions = "way.csv"')["problem"]
    assert "over the limit" in read("#" * 200_000)["problem"]


def test_hands_are_tried_against_a_draft(manager):
    hands = {"seat": "6-6 6-6 2-1 2-2", "dice": "6 6 6"}
    tried = manager.post("/api/games/try", json={"text": GENEROUS, "hands": hands}).json()
    assert (tried["hands"][0]["number"], tried["side_bets"][0]["pays"]) == (1, "40 to 1")


def test_a_profile_that_fails_its_check_cannot_be_proposed(site, manager):
    found = reviewed(manager, UNFINISHED, ["T1"])
    assert (found["passed"], found["line"]) == (False, 3)
    assert re.search(r"(\d-\d ){3}\d-\d", found["problem"])
    answer = manager.post("/api/games/proposals", json=proposing(UNFINISHED, found["digest"], ["T1"]))
    assert answer.json()["error"]["code"] == "unset_hand"
    assert manager.command(None, "propose_profile").json()["error"]["code"] == "unknown_command"


def test_a_profile_goes_from_a_draft_to_a_table_and_to_print(site, manager):
    floor, clients = site
    digest, boss = profile_from_text(GENEROUS).digest, clients["boss"]
    proposal = proposing(GENEROUS, digest, ["T1"])
    assert manager.post("/api/games/proposals", json=proposal).json()["error"]["code"] == "not_now"

    found = reviewed(manager, GENEROUS, ["T1"])
    shown = words(found["html"])
    assert found["passed"]
    assert "The lucky wager favours the player, with a house edge of -13.8889%. Go to line 9" in shown
    assert re.search(r"Rule 2 of the house way \(two pairs\) never fires.*Go to line 5", shown)
    assert re.search(r"[\d,]+ of 35,960 hands are set differently", shown)
    kept = floor.folder / par_sheets.FOLDER / f"{par_sheets.key_of(profile_from_text(GENEROUS))}.json"
    assert json.loads(kept.read_text())["lucky"]["edge"] == pytest.approx(-0.138889, abs=1e-6)
    for sheet in (f"/games/profiles/{digest}/card", f"/games/profiles/{digest}/rules"):
        assert sheet in found["html"]
        assert "NOT APPROVED" in manager.get(sheet).text
        assert clients["regulator"].get(sheet).status_code == 404
    edited = proposal | {"text": GENEROUS.replace("40 to 1", "400 to 1")}
    assert manager.post("/api/games/proposals", json=edited).json()["error"]["code"] == "stale"
    for _ in range(2):
        assert manager.post("/api/games/proposals", json=proposal).json() == {"number": 1}

    page = boss.get("/games/proposals/1").text
    assert words(found["html"]).split("The check", 1)[1].split("Go to line")[0] in words(page)
    assert f'data-digest="{digest}" data-versions="0"' in page
    assert "approve_profile" not in manager.get("/games/proposals/1").text
    assert "NOT APPROVED" in boss.get(f"/games/profiles/{digest}/card").text
    approve = {"proposal": 1, "digest": digest, "versions": [0]}
    assert manager.command(None, "approve_profile", **approve).status_code == 403
    boss.command(None, "approve_profile", **approve).raise_for_status()
    assert floor.pit.table("T1").setup.profile == digest

    regulator = clients["regulator"]
    paths = [
        "/games",
        "/games/proposals/1",
        *(f"/games/profiles/{digest}{end}" for end in ("", "/card", "/rules")),
    ]
    pages = [regulator.get(path).raise_for_status().text for path in paths]
    assert not any(mark in page for page in pages for mark in ("<b>", "<i>", "Copy and edit", "NOT APPROVED"))
    rules = words(pages[-1])
    for part in (
        digest,
        "approved by Boss",
        "Any luck The dice: triple 40 to 1",
        "1.00 to 5.00",
        "-13.8889%",
    ):
        assert part in rules
    log = words(regulator.get("/audit/log?group=settings").text)
    assert re.search(r"Profile approved.*Proposed by Supervisor.*Profile proposed", log)


def test_every_built_in_profile_can_be_copied_and_its_card_printed(manager):
    for profile in (load_profile(game, name) for game in GAMES for name in built_in_profiles(game)):
        assert manager.get(f"/games/profiles/{profile.digest}/copy").status_code == 200
        card = manager.get(f"/games/profiles/{profile.digest}/card")
        assert card.status_code == (200 if profile.game.house_way else 404)
    assert manager.get("/games/profiles/default").status_code == 404


def test_a_page_is_answered_before_its_check_is_done(manager):
    path = f"/games/profiles/{TILES.digest}/rules"
    assert "data-pending" in manager.get(path).text
    assert wait_for(lambda: "house edge 2.4246%" in manager.get(path).text, 240, pause=0.3)
