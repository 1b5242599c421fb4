import json
from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

import table_assist
from hardware_sim.auditor import card_phrases, poker
from hardware_sim.bots import DEALERS
from hardware_sim.casino.audited_run import play
from hardware_sim.casino.floor_plan import TABLES, TablePlan
from hardware_sim.devices import DeviceFault
from table_assist.games import GAMES
from table_assist.games.profiles.profile import built_in_profiles
from table_assist.games.wagers import banking
from table_assist.ledger.entry import milliseconds
from table_assist.ledger.reader import Reader
from table_assist.reports.queries.rounds import settled_rounds
from table_assist.rounds import view
from table_assist.rounds.inputs import shoe
from table_assist.rounds.state import Round
from table_assist.service.floor import Floor
from tests.support.cli import run
from tests.support.simulated import entries_in

ROUNDS = 20 * len(TABLES)


def simulate(folder, rounds, *more):
    return run("simulate", "--data", folder, "--rounds", rounds, *more)


def rounds_in(folder):
    with Reader.open(folder) as ledger:
        return [round for _, round in settled_rounds(ledger)]


@pytest.fixture(scope="module")
def audited(simulation):
    return simulation(ROUNDS, seed=1)


@pytest.mark.exhaustive
def test_a_night_of_every_fault_pays_nobody_wrong(audited):
    folder, outcome = audited
    assert outcome.findings == {}
    assert outcome.faults.keys() == set(DeviceFault)
    settled = rounds_in(folder)
    assert 0 < outcome.voided == ROUNDS - len(settled) < ROUNDS / 10
    assert outcome.house_net == sum(each["settlement"]["house_net"] for each in settled)


@pytest.mark.exhaustive
def test_the_bots_use_every_option(audited):
    folder, _ = audited
    played = [each["round"] for each in rounds_in(folder)]
    assert {(each["game"], each["profile"]) for each in played} == {
        (game, profile) for game in DEALERS for profile in built_in_profiles(game)
    }
    seats = [seat for each in played for seat in each["seats"]]
    assert {key for seat in seats for key in seat} >= {
        *("low", "dead", "prepaid_commission", "blind_raise", "draw", "fold", "buys_for_dealer")
    }
    assert {wager for seat in seats for wager in seat.get("bets", ())} == {
        *("main", "ante", "bonus", "insurance", "queen_high", "ace_high", "progressive")
    }
    for game in ("pai-gow-poker", "pai-gow-tiles"):
        bankers = [each["banker"] for each in played if each["game"] == game and "banker" in each]
        assert {bool(banker.get("co_bank")) for banker in bankers} == {True, False}

    entries = entries_in(folder)
    assert {entry["type"] for entry in entries} >= {
        *("bought_in", "undone", "draw_marked", "stub_counted", "payout_approved", "alert_acknowledged")
    }
    assert {kind for entry in entries for kind in entry["data"].get("exceptions", ())} >= {
        *("correction", "outside_limits", "hand_entry", "dead_hand", "void", "fault")
    }


@pytest.mark.exhaustive
def test_the_bots_bet_odd_cents(audited):
    seats = [seat for each in rounds_in(audited[0]) for seat in each["round"]["seats"]]
    assert any(stake % 5 for seat in seats for stake in seat.get("bets", {}).values())


@pytest.mark.exhaustive
def test_the_bots_call_a_supervisor_for_a_stake_corrected_after_the_deal(audited):
    entries = entries_in(audited[0])
    corrected = [each for each in entries if each["type"] == "bets_placed" and each["data"].get("corrects")]
    assert corrected
    assert all(each["approver"] for each in corrected)


@pytest.mark.exhaustive
def test_the_clock_runs_forward_at_a_real_tables_pace(audited):
    entries = entries_in(audited[0])
    ends = [milliseconds(each["at"]) for each in entries if each["type"] in ("round_settled", "round_voided")]
    assert all(one <= next for one, next in pairwise(ends))
    hours = (ends[-1] - ends[0]) / 3_600_000
    assert 20 < ROUNDS / len(TABLES) / hours < 40


@settings(max_examples=3, derandomize=True, deadline=None)
@given(seed=st.integers(0, 2**32), faults=st.booleans())
def test_resolve_agrees_with_the_live_table(tmp_path_factory, seed, faults):
    folder = tmp_path_factory.mktemp("resolve")
    outcome = play(folder, 16, seed, faults=faults)
    lines = [json.loads(line) for line in run("rounds", "--data", folder, "--json").stdout.splitlines()]
    assert (outcome.wrong, len(lines)) == (0, 16 - outcome.voided)
    for line in lines:
        assert table_assist.resolve(line["round"]) == line["settlement"]


def test_a_seed_gives_the_same_rounds_and_another_does_not(tmp_path):
    for name, seed in (("a", 5), ("b", 5), ("c", 6)):
        play(tmp_path / name, 8, seed, faults=True)
    assert rounds_in(tmp_path / "a") == rounds_in(tmp_path / "b") != rounds_in(tmp_path / "c")


def test_a_second_run_adds_to_the_folder_even_after_one_that_was_cut_short(tmp_path):
    def interrupt():
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        play(tmp_path, 8, 1, on_round=interrupt)
    before = rounds_in(tmp_path)
    result = simulate(tmp_path, 8, "--seed", 1, "--json")
    outcome = json.loads(result.stdout)
    assert (result.exit_code, outcome["rounds"], outcome["voided"], outcome["wrong"]) == (0, 8, 0, 0)
    assert 0 < len(before) < 8
    assert rounds_in(tmp_path)[:-8] == before


@pytest.mark.parametrize("game", ["pai-gow-poker", "big-raise-stud", "russian-poker"])
def test_a_shuffler_that_only_counts_leaves_the_hands_to_be_entered(tmp_path, game):
    table = TablePlan("T", "T", game, "shuffler", settings={"dealing": "packets"}, reads_faces=False)
    assert play(tmp_path, 8, 1, tables=[table], faults=True).findings == {}
    assert not any(entry["data"].get("face") for entry in entries_in(tmp_path))


def test_one_game_for_a_person(tmp_path):
    result = simulate(tmp_path, 3, "--game", "pai-gow-tiles")
    assert [line.split() for line in result.stdout.splitlines()][::3] == [["Rounds", "3"], ["Wrong", "0"]]
    assert [each["round"]["game"] for each in rounds_in(tmp_path)] == ["pai-gow-tiles"] * 3


@pytest.mark.parametrize(
    ("options", "dealt"),
    [
        (("--profile", "European"), {"russian-poker"}),
        (("--profile", "card-room"), {"pai-gow-poker", "pai-gow-tiles"}),
        (("--profile", "pai-gow-tiles/card-room"), {"pai-gow-tiles"}),
        (("--game", "pai-gow-poker", "--profile", "card-room"), {"pai-gow-poker"}),
    ],
)
def test_a_profile_is_dealt_in_each_game_that_is_meant(tmp_path, options, dealt):
    assert simulate(tmp_path, 2, *options).exit_code == 0
    played = {(each["round"]["game"], each["round"]["profile"]) for each in rounds_in(tmp_path)}
    assert played == {(game, options[-1].lower().rpartition("/")[2]) for game in dealt}


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('house_way = "ours"\nhouse_way_lines = [{ when = "a pair", front = "best low" }]', "line 3"),
        ('[side_bets.lucky]\nlimits = [1, 5]\nlines = [{ seat = "lucky", pays = 1 }]', "not a known phrase"),
    ],
)
def test_a_profile_that_cannot_be_dealt_makes_no_folder(tmp_path, text, cause):
    (tmp_path / "ours.toml").write_text(f'game = "pai-gow-tiles"\n{text}')
    result = simulate(tmp_path / "new", 2, "--profile", tmp_path / "ours.toml")
    assert (result.exit_code, (tmp_path / "new").exists()) == (2, False)
    assert cause in result.stderr


def test_a_line_that_the_auditor_cannot_read_is_refused(tmp_path, monkeypatch):
    monkeypatch.delitem(card_phrases._HANDS, poker.HIGH_CARD)
    result = simulate(tmp_path / "new", 2, "--profile", "queen-high")
    assert (result.exit_code, (tmp_path / "new").exists()) == (2, False)
    assert "auditor cannot read 'nine-high pai gow'" in result.stderr


def test_a_planted_payout_bug_is_caught(tmp_path, monkeypatch):
    even_money = banking.even_money

    def a_cent_short(*args):
        result = even_money(*args)
        return replace(result, net=result.net - 1) if result.outcome == "win" else result

    monkeypatch.setattr(banking, "even_money", a_cent_short)
    result = simulate(tmp_path, 10, "--game", "pai-gow-tiles", "--json")
    with_a_winner = {
        each["id"]
        for each in rounds_in(tmp_path)
        if any(seat["wagers"].get("main", {}).get("outcome") == "win" for seat in each["settlement"]["seats"])
    }
    outcome = json.loads(result.stdout)
    assert (result.exit_code, outcome["findings"].keys()) == (1, with_a_winner)
    assert outcome["wrong"] == len(with_a_winner)


def test_a_table_that_trusts_a_faulty_shoe_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(Round, "trusted", lambda round, draw: draw and round.draws[draw - 1].face)
    assert play(tmp_path, 30, 1, tables=TABLES[2:3], faults=True).wrong > 0


def test_a_planted_leak_is_caught(tmp_path, monkeypatch):
    monkeypatch.setattr(view, "_notices", lambda now: [{"kind": each.face} for each in now.round.draws[:1]])
    outcome = play(tmp_path, 1, 1)
    assert "before it was face up" in outcome.findings["PG1-1"]


def test_a_table_that_cannot_be_finished_is_caught(tmp_path, monkeypatch):
    def refuse(*_):
        raise table_assist.Refusal("not_now", "No.")

    monkeypatch.setattr(shoe, "finish_deal", refuse)
    outcome = play(tmp_path, 1, 1, tables=TABLES[-1:])
    assert (outcome.voided, outcome.findings) == (1, {"RP5-1": "at step deal: No."})


@pytest.mark.parametrize(
    "bad",
    [
        ("--rounds", 0),
        ("--rounds", 5, "--game", "craps"),
        ("--seed", 1),
        ("--rounds", 5, "--profile", "x" * 5000),
        ("--rounds", 5, "--game", "pai-gow-tiles", "--profile", "european"),
    ],
)
def test_bad_input_makes_no_folder(tmp_path, bad):
    result = run("simulate", "--data", tmp_path / "new", *bad)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert not (tmp_path / "new").exists()


def test_a_game_with_no_bot_is_left_out_or_refused_by_name(tmp_path, monkeypatch):
    monkeypatch.setitem(GAMES, "high-card", "tests.support.high_card")
    refused = simulate(tmp_path / "new", 4, "--game", "high-card")
    assert (refused.exit_code, (tmp_path / "new").exists()) == (2, False)
    assert "no bots that play high-card" in refused.stderr
    assert simulate(tmp_path / "new", 4).exit_code == 0


def test_a_live_ledger_is_refused(tmp_path):
    Floor(tmp_path, "live", create=True).close()
    result = simulate(tmp_path, 1)
    assert (result.exit_code, len(entries_in(tmp_path))) == (2, 1)
    assert "never mix" in result.stderr
