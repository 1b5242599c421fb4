import json

import pytest
from click.testing import CliRunner

import table_assist
from table_assist.cli import main

HAND = "5-5 3-2 5-5 3-3"
SET = {"low": "3-3 3-2", "high": "5-5 5-5", "rule": "A pair: keep it together"}


def run(*args, input=None):
    return CliRunner().invoke(main, ["house-way", *args], input=input, catch_exceptions=False)


@pytest.mark.parametrize("hand", [[HAND], HAND.split()])
def test_a_hand_with_or_without_quotes(hand):
    result = run("pai-gow-tiles", *hand, "--json")
    assert (result.exit_code, json.loads(result.stdout)) == (0, SET)
    assert table_assist.house_way("pai-gow-tiles", HAND) == SET


def test_the_profile_chooses_the_way():
    hand = "2S 2D 9H 9C 9D KS 4C"
    assert json.loads(run("pai-gow-poker", hand, "--json").stdout)["low"] == "KS 4C"
    assert json.loads(run("pai-gow-poker", hand, "--profile", "casino", "--json").stdout)["low"] == "2S 2D"


def test_one_hand_a_line_with_errors_in_place():
    result = run("pai-gow-tiles", "--json", input=f"\ufeff{HAND}\r\n6-6 6-6 6-6 1-1\r\n\r\n{HAND}")
    first, refused, last = map(json.loads, result.stdout.splitlines())
    assert (result.exit_code, first, last) == (2, SET, SET)
    assert (refused["error"]["line"], refused["error"]["code"]) == (2, "repeated_piece")


def test_for_a_person():
    assert run("pai-gow-tiles", HAND).stdout == "Low 3-3 3-2   High 5-5 5-5   A pair: keep it together\n"


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["pai-gow-tiles", "6-6 6-6"], "must be 4, not 2"),
        (["pai-gow-tiles", ""], "must be 4, not 0"),
        (["pai-gow-poker", HAND], "is not a card"),
        (["russian-poker"], "no house way in russian-poker"),
        (["craps"], "'craps' is not a game"),
        (["pai-gow-tiles", HAND, "--profile", "casino"], "'casino' is not a profile"),
    ],
)
def test_bad_input_is_one_sentence(args, words):
    result = run(*args, "--json")
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1)
    assert words in result.stderr


def test_the_python_api_refuses_what_is_not_text():
    with pytest.raises(table_assist.Refusal, match="'hand' must be text, not a list of 4"):
        table_assist.house_way("pai-gow-tiles", HAND.split())
