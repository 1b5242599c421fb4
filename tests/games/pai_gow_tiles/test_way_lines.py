import re
from pathlib import Path

import pytest

from table_assist import Refusal, resolve
from table_assist.games.pai_gow_tiles import GAME
from table_assist.games.pai_gow_tiles.conditions.tile_phrases import WORDS
from table_assist.games.pai_gow_tiles.house_ways.front_phrases import FRONT
from table_assist.games.pai_gow_tiles.house_ways.when_phrases import WHEN
from table_assist.games.profiles.profile import load_profile
from table_assist.pieces.tiles import parse_tiles

PAGE = Path(__file__).parents[3] / "docs/managers/tile-house-ways.md"
FOXWOODS = load_profile("pai-gow-tiles").settings
REST = ("anything else", "best low")


def own_way(*lines):
    return {"house_way": "ours", "house_way_lines": [{"when": when, "front": front} for when, front in lines]}


def way(*lines, **more):
    return load_profile("pai-gow-tiles", settings=own_way(*lines) | more).settings


# Teen, Yun, Tit and Gor make Gor 1 with Gong, Yun 2 with high nine, or Yun 5 with Teen 6.
HAND = "6-6 4-4 6-1 3-1"
GONG, HIGH_NINE, EVEN = "3-1 6-1", "4-4 3-1", "4-4 6-1"


@pytest.mark.parametrize(
    ("hand", "front", "low"),
    [
        (HAND, "best low", EVEN),
        (HAND, "Play the BEST HIGH hand.", GONG),
        (HAND, "high nine", HIGH_NINE),
        (HAND, "Wong else Gong else high nine", GONG),
        (HAND, "Wong if possible", EVEN),
        (HAND, "high nine or better", HIGH_NINE),
        (HAND, "not Gong, best high", HIGH_NINE),
        (HAND, "1/Gong", GONG),
        (HAND, "2 / high 9", HIGH_NINE),
        (HAND, "2/7 or better", HIGH_NINE),
        (HAND, "H4 and 7", GONG),
        (HAND, "Teen/Day with 8 behind", GONG),
        (HAND, "high 4 in front", HIGH_NINE),
        (HAND, "8 tile in the high hand", GONG),
        (HAND, "9 points behind", HIGH_NINE),
        (HAND, "under 2 in front", GONG),
        (HAND, "Yun 2 or lower in front, best low", HIGH_NINE),
        (HAND, "Teen and 7 together", HIGH_NINE),
        (HAND, "any two of 4/7/8 together making 0–1", GONG),
        (HAND, "fewest points in front", GONG),
        (HAND, "most points behind", GONG),
        (HAND, "under 5 in front then highest tile in front", HIGH_NINE),
        ("2-1 6-5 5-1 5-5", "fewest points", "5-5 6-5"),
        ("2-1 2-2 3-2 6-5", "most points, best high", "6-5 2-1"),
        ("6-6 3-1 1-1 3-3", "6/8, highest tile behind", "1-1 3-1"),
        ("5-5 5-5 3-3 3-2", "keep the pair", "3-3 3-2"),
        ("5-5 5-5 6-5 3-2", "split the pair", "5-5 6-5"),
    ],
)
def test_each_phrase_of_front(hand, front, low):
    assert GAME.house_way(way(("anything else", front)), parse_tiles(hand)).low == parse_tiles(low)


@pytest.mark.parametrize(
    ("when", "applies"),
    [
        ("only way", False),
        ("no pair, holds 12 and 7/9", True),
        ("holds Teen, not holds 4", False),
        ("best low is Yun 5", True),
        ("best low is under Yun 5", False),
        ("best high is Gong or better", True),
        ("can make 2/9", True),
        ("can make Wong", False),
        ("cannot make Wong", True),
        ("best high makes 1 point in front", True),
        ("best low makes 2/9", False),
        ("Wong makes 0/0 or better", False),
    ],
)
def test_each_phrase_of_when(when, applies):
    split = GAME.house_way(way((when, "Gong"), REST), parse_tiles(HAND))
    assert split.low == parse_tiles(GONG if applies else EVEN)


def test_a_line_with_no_sentence_shows_its_own_words():
    split = GAME.house_way(way(("holds Teen", "Gong"), REST), parse_tiles(HAND))
    assert str(split.rule) == "Holds Teen: Gong"


@pytest.mark.parametrize(
    ("line", "part", "message"),
    [
        (("pair of Gee Joon with 6-4", "split"), "when", "could be one tile or two"),
        (("holds 7, 8 or 9", "split"), "when", "'8 or 9' is not a known phrase"),
        (("onyl way", "split"), "when", "the nearest is 'only way'"),
        (("split makes 6-8", "split"), "when", "'6-8' is not a known phrase"),
        (("best low is high 3", "split"), "when", "'high 3' is not a hand"),
        (("", "split"), "when", "not a known phrase"),
        (("a pair", "9 behind"), "front", "write '9 tile' or '9 points'"),
        (("a pair", "7-9 behind"), "front", "could be one tile or two"),
        (("a pair", "2/12"), "front", "'12' is not a hand"),
        (("a pair", "4 and 5 and 6"), "front", "names 3 tiles"),
        (("a pair", "__import__('os')"), "front", "not a known phrase"),
    ],
)
def test_a_line_that_cannot_be_read_is_refused_with_its_key(line, part, message):
    with pytest.raises(Refusal, match=re.escape(message)) as refused:
        way(("two pairs", "keep the pairs"), line)
    assert refused.value.key == ("house_way_lines", 1, part)


def test_the_check_counts_every_hand_and_finds_a_line_that_never_fires():
    lines = ("two pairs", "keep the pairs"), ("a pair", "keep the pair"), ("pair of 9s", "split"), REST
    listed = [{"hand": "6-6 6-6 2-1 2-2", "low": "6-6 2-1"}]
    check = GAME.check_house_way(way(*lines, house_way_exceptions=listed))
    assert check.hands == 35_960
    counts = [(line.number, line.hands) for line in check.lines]
    assert counts == [(0, 4), (1, 120), (2, 6716), (3, 0), (4, 29_120)]
    assert [line.example is None for line in check.lines] == [False, False, False, True, False]


def test_every_line_of_foxwoods_fires():
    check = GAME.check_house_way(FOXWOODS)
    assert sum(line.hands for line in check.lines if line.example.rule == line.say) == 35_960


@pytest.mark.parametrize(
    ("lines", "code", "key", "hand"),
    [
        ([("a pair", "keep the pair")], "unset_hand", ("house_way_lines",), "6-6 1-1 4-4 3-1"),
        (
            [("a pair", "split"), ("holds Teen", "Gong"), REST],
            "foul_house_way",
            ("house_way_lines", 1),
            "6-6 1-1 3-1 5-5",
        ),
    ],
)
def test_a_hand_that_the_way_cannot_set_is_refused_by_the_check_and_at_settling(lines, code, key, hand):
    with pytest.raises(Refusal, match=hand) as refused:
        GAME.check_house_way(way(*lines))
    assert (refused.value.code, refused.value.key) == (code, key)
    seats = [{"seat": 1, "bets": {"main": 100}, "hand": "6-5 6-5 2-2 2-2"}]
    round = {"game": "pai-gow-tiles", "settings": own_way(*lines), "dealer": {"hand": hand}, "seats": seats}
    with pytest.raises(Refusal, match=hand):
        resolve(round)


def test_two_ways_differ_only_where_their_strengths_do():
    one = way(("pair of Gee Joon with 6 and 4/5/6", "split"), ("a pair", "keep the pair"), REST)
    other = way(("a pair", "keep the pair"), ("anything else", "most points in front, best low"))
    compared = GAME.compare_house_ways(one, other)
    # Either 6 with two kinds of 4 or the 5, and the two 6s, are 28 hands. A pair of 6s is split too.
    assert (compared.hands, compared.differing) == (35_960, 28 + 2)
    [kind] = compared.kinds
    assert (kind.hands, kind.other.high) == (30, ("2-1", "4-2"))
    assert GAME.compare_house_ways(FOXWOODS, FOXWOODS).kinds == ()


def test_a_profile_pins_the_lines_of_a_built_in_way_and_the_rules_show_them():
    lines = load_profile("pai-gow-tiles").flattened["house_way_lines"]
    assert lines[0]["when"] == "only way"
    rows = [tuple(map(str, row)) for section in GAME.rule_sheet(FOXWOODS) for row in section.rows]
    assert ("Holds Teen/Day and 7", "High nine") in rows


@pytest.mark.parametrize("vocabulary", [WHEN, FRONT, WORDS], ids=["when", "front", "side bets"])
def test_every_phrase_is_in_the_manual_and_its_example_reads_as_that_phrase(vocabulary, monkeypatch):
    page = PAGE.read_text("utf-8")
    assert [each.example for each in vocabulary.phrases if f"`{each.example}`" not in page] == []
    examples = [each.example for each in vocabulary.phrases]
    for example in examples:
        vocabulary.read_all(example)
    named = [each._replace(build=lambda *_, name=each.example: name) for each in vocabulary.phrases]
    monkeypatch.setattr(vocabulary, "phrases", named)
    assert [vocabulary.read(example) for example in examples] == examples


@pytest.mark.parametrize("text", re.findall(r"```toml\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL))
def test_the_manuals_profiles_load_and_set_every_hand(text, tmp_path):
    (tmp_path / "ours.toml").write_text(text, "utf-8")
    check = GAME.check_house_way(load_profile("pai-gow-tiles", str(tmp_path / "ours.toml")).settings)
    assert all(line.hands for line in check.lines)
