import json
import subprocess
import sys

import pytest
from click.testing import CliRunner

import table_assist
from table_assist.cli import main

ROUND = {
    "game": "pai-gow-poker",
    "profile": "casino",
    "settings": {"commission_unit": 25},
    "rules": 1,
    "dealer": {"hand": "KS KD 9H 7C 5D 3S 2C"},
    "seats": [
        {"seat": 1, "bets": {"main": 10000, "bonus": 500}, "hand": "AS AD QH JC 8D 4S 2H", "low": "QH JC"}
    ],
}
LINE = json.dumps(ROUND)
COMMAND = [sys.executable, "-m", "table_assist"]


def run(*args, input=None):
    return CliRunner().invoke(main, ["resolve", *map(str, args)], input=input, catch_exceptions=False)


def answers(result):
    return [json.loads(line) for line in result.stdout.splitlines()]


def test_the_command_and_the_python_api_agree():
    result = run("--json", input=f"{LINE}\n\n{LINE}")
    assert (result.exit_code, answers(result)) == (0, [table_assist.resolve(ROUND)] * 2)
    assert answers(result)[0]["house_net"] == -9000


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows(tmp_path, encoding):
    file = tmp_path / "rounds.jsonl"
    file.write_bytes(f"{LINE}\r\n{LINE}\r\n".replace("AS", "a♠").encode(encoding))
    assert answers(run(file, "--json")) == [table_assist.resolve(ROUND)] * 2


BAD_LINES = {
    "repeated card": (
        LINE.replace("4S", "KS"),
        "repeated_piece",
        "Seat 1: KS is already in the dealer's hand",
    ),
    "short hand": (LINE.replace(" 4S", ""), "wrong_size", "Seat 1"),
    "negative stake": (LINE.replace("10000", "-5"), "bad_value", "Seat 1: 'bets.main'"),
    "fractional stake": (LINE.replace("10000", "100.0"), "bad_value", "not 100.0"),
    "overflowing stake": (LINE.replace("10000", "1e999"), "bad_value", "not inf"),
    "endless stake": (LINE.replace("10000", "9" * 5000), "bad_json", "too long"),
    "no number": (LINE.replace("10000", "NaN"), "bad_json", "NaN"),
    "unknown field": (LINE.replace('"low"', '"lwo"'), "unknown_field", "the nearest is 'low'"),
    "misspelt profile": (LINE.replace('"profile"', '"profil"'), "unknown_field", "the nearest is 'profile'"),
    "repeated key": (LINE.replace('"bonus"', '"main"'), "repeated_key", "'main' is given twice"),
    "no game": ("{}", "missing_field", "'game' is missing"),
    "unknown game": (json.dumps(ROUND | {"game": "craps"}), "unknown_game", "'craps'"),
    "game in a list": (json.dumps(ROUND | {"game": []}), "unknown_game", "choose one of"),
    "profile not text": (json.dumps(ROUND | {"profile": 1}), "bad_value", "'profile' must be text"),
    "settings not an object": (json.dumps(ROUND | {"settings": []}), "bad_value", "'settings' must be"),
    "later rules": (json.dumps(ROUND | {"rules": 99}), "unknown_rules", "not 99"),
    "rules not a number": (json.dumps(ROUND | {"rules": True}), "unknown_rules", "not true"),
    "half a character": (LINE.replace("4S", "\\ud800"), "bad_card", "Seat 1"),
    "half a character in a key": (LINE.replace("low", "\\ud800"), "unknown_field", "Seat 1"),
    "broken": (LINE[:-1], "bad_json", f"column {len(LINE)}"),
    "not an object": ("[1]", "bad_value", "must be an object"),
    "deep": ("[" * 40 + "]" * 40, "too_deep", "32 deep"),
    "bottomless": ("[" * 200_000, "too_deep", "32 deep"),
    "too long": (LINE[:-1] + " " * 1_000_000 + "}", "too_large", "1,000,000 bytes"),
}


@pytest.mark.parametrize("case", BAD_LINES)
def test_a_bad_line_gets_an_error_in_its_place_and_the_rest_are_settled(case):
    line, code, words = BAD_LINES[case]
    result = run("--json", input=f"{LINE}\n\n{line}\n{LINE}\n")
    before, refused, after = answers(result)
    assert (result.exit_code, before["house_net"], after) == (2, -9000, before)
    assert (refused["error"]["line"], refused["error"]["code"]) == (3, code)
    assert words in refused["error"]["message"]


def test_for_a_person():
    result = run(input=f"{LINE}\n[red]\n")
    assert all(words in result.stdout for words in ("+95.00", "-5.00", "+90.00", "-90.00", "Commission 5.00"))
    assert (result.exit_code, result.stderr[:24]) == (2, "Line 2: This is not JSON")


def test_a_missing_file_is_one_sentence(tmp_path):
    result = run(tmp_path / "gone.jsonl")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert "gone.jsonl" in result.stderr


def test_each_answer_comes_before_the_next_line_is_sent():
    command = [*COMMAND, "resolve", "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        for _ in range(2):
            print(LINE, file=process.stdin, flush=True)
            assert json.loads(process.stdout.readline())["house_net"] == -9000
    assert process.returncode == 0


def test_resolve_and_house_way_load_no_heavy_library():
    script = """
import sys
from table_assist.cli import main
from table_assist.games import GAMES, find_game
main(["resolve"], standalone_mode=False)
main(["house-way", "pai-gow-tiles", "6-6 3-3 2-1 4-2"], standalone_mode=False)
for game in GAMES:
    find_game(game)
print(sorted({"numpy", "flask", "cv2", "sqlite_utils"} & set(sys.modules)))
"""
    result = subprocess.run(
        [sys.executable, "-c", script], input=LINE, capture_output=True, text=True, check=True
    )
    assert result.stdout.splitlines()[-1] == "[]"
