import json
import re

import pytest

import table_assist
from table_assist.games.profiles.profile import load_profile
from table_assist.games.russian_poker.ranking import read_hand
from table_assist.pieces.cards import parse_cards
from tests.support import ROOT


def page(game):
    return (ROOT / "docs" / "games" / f"{game}.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", ["big-raise-stud", "russian-poker"])
def test_every_setting_and_pay_line_is_on_the_page(game):
    text = page(game)
    for key, value in load_profile(game).flattened.items():
        assert (f"`[{key}]`" if isinstance(value, dict) else f"| `{key}` |") in text
        if key.endswith("pays"):
            for line, odds in value.items():
                assert f"| {odds or 'push'} | `{line}` |" in text


@pytest.mark.parametrize(("game", "net"), [("big-raise-stud", 10_500), ("russian-poker", 17_000)])
def test_the_worked_example_settles_as_told(game, net):
    (example,) = re.findall(r"```json\n(.*)\n```", page(game))
    assert table_assist.resolve(json.loads(example))["house_net"] == -net


def test_the_russian_poker_hands_pay_as_listed():
    rows = re.findall(r"^\| (\w+♠[^|]*) \|[^|]*\| (\d+) \| (\d+) \|$", page("russian-poker"), re.MULTILINE)
    assert len(rows) == 10
    for hand, *odds in rows:
        profiles = (load_profile("russian-poker", name) for name in ("default", "classic"))
        assert [str(read_hand(each.settings, parse_cards(hand)).odds) for each in profiles] == odds


def test_the_european_bonus_pays_as_listed():
    section = page("russian-poker").split("## The `european` profile")[1].split("###")[0]
    lines = load_profile("russian-poker", "european").side_bets["bonus"].lines
    listed = re.findall(r"^\| ([\w ]+) \| ([\d,]+) \|$", section, re.MULTILINE)
    assert listed == [(str(line.label), f"{int(line.pays.figure):,}") for line in lines]
