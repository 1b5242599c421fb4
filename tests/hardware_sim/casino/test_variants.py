"""Each variant and a casino's own profiles, simulated with faults for `SIMULATED_ROUNDS` rounds."""

import json
import os
from collections import Counter
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import pytest
from msgspec.structs import replace

from hardware_sim.casino.audited_run import play
from hardware_sim.casino.floor_plan import TablePlan
from table_assist.games.pai_gow_poker import steps
from table_assist.games.wagers import card_room
from table_assist.games.wagers.pai_gow_table import PaiGowTable
from tests.support.cli import run
from tests.support.simulated import entries_in

ROUNDS = int(os.environ.get("SIMULATED_ROUNDS", 60))
POKER, TILES, STUD, RUSSIAN = "pai-gow-poker", "pai-gow-tiles", "big-raise-stud", "russian-poker"
OWN = {file.stem: str(file) for file in (Path(__file__).parent / "profiles").glob("*.toml")}

CARD_ROOM = {"collection", "short bank", "banked twice", "action"}
EVERY_KIND = {"jackpot", "envy", "uncapped", "share_taken", "seeds", "payout_approved"}
# Each profile, and what must come up under it for the run to prove anything.
PROFILES = {
    "queen-high": ("queen-high", {"bonus", "insurance", "queen_high"}),
    "face-up": ("face-up", {"bonus", "insurance", "ace_high", "progressive", "meter_fed"}),
    "nine-low": ("nine-low", {"bonus", "insurance"}),
    "poker card-room": (f"{POKER}/card-room", CARD_ROOM),
    "tiles card-room": (f"{TILES}/card-room", CARD_ROOM),
    "european": ("european", {"bonus", "insurance", "dealt", "unclaimed", "blind", "exchange-1"}),
    "foxwoods": (OWN["foxwoods"], {"bank", "start_entered"}),
    "own poker": (OWN[POKER], {*EVERY_KIND, "colours", "dealers"}),
    "own tiles": (OWN[TILES], {*EVERY_KIND, "pairs", "dealers", "dice", "bank"}),
    "own stud": (OWN[STUD], {*EVERY_KIND, "five_cards", "board"}),
    "own russian": (OWN[RUSSIAN], {*EVERY_KIND, "first_five", "dealers", "dealt", "blind"}),
}


def came_up(entries):
    """How often each type of entry, wager, field of a seat or a wager, and option was seen."""
    seen, bankers = Counter(entry["type"] for entry in entries), {}
    for entry in entries:
        data = entry["data"]
        seen["seeds"] += bool(data.get("seeds"))
        seen.update(choice["option"] for choice in data.get("choices", {}).values())
        if entry["type"] != "round_settled":
            continue
        seats, banker = data["round"]["seats"], data["round"].get("banker", {})
        wagers = [seat["wagers"] for seat in data["settlement"]["seats"]]
        for fields in (banker, *seats, *wagers, *(result for each in wagers for result in each.values())):
            seen.update(fields.keys())
        if banker:
            seen["short bank"] += banker["bank"] < sum(seat.get("bets", {}).get("main", 0) for seat in seats)
            seen["banked twice"] += bankers.get(entry["table"]) == banker["seat"]
        bankers[entry["table"]] = banker.get("seat")
    return +seen


@pytest.mark.parametrize("name", PROFILES)
@pytest.mark.exhaustive
@pytest.mark.timeout(300 + ROUNDS)
def test_a_profile_dealt_with_faults_pays_nobody_wrong(tmp_path, name):
    profile, needed = PROFILES[name]
    options = ("--rounds", ROUNDS, "--seed", 1, "--profile", profile, "--faults", "--json")
    outcome = json.loads(run("simulate", "--data", tmp_path, *options).stdout)
    seen = came_up(entries_in(tmp_path))
    print(name, outcome, {each: seen[each] for each in sorted(needed)})
    assert (outcome["findings"], outcome["rounds"]) == ({}, ROUNDS)
    assert needed - seen.keys() == set()
    assert run("verify", tmp_path).exit_code == 0


@dataclass(frozen=True)
class MisconfiguredTable(TablePlan):
    """The table deals by `settings`, while the bots and the auditor go by the profile as it was filed."""

    @cached_property
    def terms(self):
        return TablePlan(self.id, self.name, self.game, base=self.base).terms


def with_one_change(game, base, path, value):
    settings = deepcopy(TablePlan("T", "T", game, base=base).profile.flattened)
    inner, (*keys, last) = settings, [int(key) if key.isdigit() else key for key in path.split(".")]
    for key in keys:
        inner = inner[key]
    inner[last] = value
    return MisconfiguredTable("T", "T", game, base=base, settings=settings)


@pytest.mark.parametrize(
    ("game", "base", "path", "value"),
    [
        (TILES, OWN[TILES], "side_bets.pairs.lines.3.pays", "8 to 5"),
        (TILES, OWN[TILES], "side_bets.pairs.lines.2.pays", "7 to 2"),
        (TILES, OWN[TILES], "side_bets.pairs.lines.4.pays", "lose"),
        (TILES, OWN[TILES], "side_bets.pairs.lines.2.envy", 8),
        (TILES, OWN[TILES], "side_bets.pairs.envy_minimum", 1),
        (TILES, OWN[TILES], "side_bets.dice.lines.1.dice", "shows 1"),
        (TILES, OWN[TILES], "side_bets.jackpot.lines.4.pays_sum", 778),
        (TILES, OWN[TILES], "side_bets.jackpot.lines.1.pays", "12.6% of the meter"),
        (TILES, OWN[TILES], "side_bets.jackpot.meter.gains_percent", 17.26),
        (TILES, OWN[TILES], "side_bets.jackpot.meter.seed", 50_002),
        (STUD, OWN[STUD], "side_bets.five_cards.max_payout", 400),
        (STUD, OWN[STUD], "table_max_payout", 9002),
        (POKER, OWN[POKER], "mains_push_when", []),
        (POKER, "face-up", "side_bets.insurance.lines.5.pays", "4 to 1"),
        (POKER, "card-room", "collection", 101),
        (TILES, "card-room", "banker_collection.1.fee", 201),
        (RUSSIAN, OWN[RUSSIAN], "side_bets.first_five.lines.3.pays", "8 to 5"),
        (RUSSIAN, "european", "insurance_up_to", "half"),
    ],
    ids=lambda value: Path(str(value)).stem if "/" in str(value) else None,
)
@pytest.mark.exhaustive
def test_a_table_that_has_one_setting_wrong_is_caught(tmp_path, game, base, path, value):
    assert play(tmp_path, 40, 1, tables=[with_one_change(game, base, path, value)]).wrong


def test_a_bank_used_up_from_the_wrong_seat_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(card_room, "from_action", lambda action, seats: sorted(seats))
    outcome = play(tmp_path, 12, 1, tables=[TablePlan("T", "T", TILES, base="card-room")])
    assert "the seats were due" in " ".join(outcome.findings.values())


def test_a_bank_offered_a_third_time_running_is_caught(tmp_path):
    outcome = play(tmp_path, 12, 1, tables=[with_one_change(TILES, "card-room", "most_banks_running", 3)])
    assert "has banked 2 running" in " ".join(outcome.findings.values())


def test_a_deal_that_ignores_the_shufflers_number_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(PaiGowTable, "dealing_order", lambda table: ("dealer", *"654321"))
    assert play(tmp_path, 3, 1, tables=[TablePlan("T", "T", POKER, "barcode", OWN["foxwoods"])]).wrong


def test_a_seat_shown_with_the_dealers_face_up_hand_is_caught(tmp_path, monkeypatch):
    show = steps.Show

    def with_every_seat(*args, **options):
        step = show(*args, **options)
        return replace(step, places=("dealer", *"123456")) if step.key == "dealer" else step

    monkeypatch.setattr(steps, "Show", with_every_seat)
    outcome = play(tmp_path, 1, 1, tables=[TablePlan("T", "T", POKER, "barcode", "face-up")])
    assert "where it was not face up" in outcome.findings["T-1"]


def test_a_card_room_is_taken_over_in_the_middle_of_a_players_turn(tmp_path):
    tables = [TablePlan("T", "T", TILES, base="card-room")]
    assert [play(tmp_path, 3, seed, tables=tables).findings for seed in range(8)] == [{}] * 8


def test_a_second_run_goes_on_from_the_meter_that_the_first_left(tmp_path):
    tables = [TablePlan(id, id, TILES, base=OWN[TILES]) for id in ("A", "B")]
    assert [play(tmp_path, 12, seed, tables=tables).findings for seed in (1, 2)] == [{}, {}]
    assert came_up(entries_in(tmp_path))["share_taken"] > 1
