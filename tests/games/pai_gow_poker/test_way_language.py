"""The language of `house_way_lines`, and what a profile's name and lines mean together."""

import random
import re
from pathlib import Path

import pytest

from table_assist import Refusal
from table_assist.core import say
from table_assist.games.pai_gow_poker import GAME as POKER
from table_assist.games.pai_gow_poker.house_ways.conditions import WHEN
from table_assist.games.pai_gow_poker.house_ways.fronts import FRONTS
from table_assist.games.pai_gow_poker.house_ways.hand import PokerHand
from table_assist.games.pai_gow_poker.house_ways.reading import read_front, read_phrase
from table_assist.games.pai_gow_poker.ranking import rank_high, rank_low
from table_assist.games.profiles.profile import load_profile, pinned_profile
from table_assist.pieces.cards import DECK_WITH_JOKER
from tests.support.games.pai_gow_poker_rounds import GAME, WINS, ranks, seat, settings, settled

PAGE = Path(__file__).parents[3] / "docs/managers/card-house-ways.md"
LOWEST_TWO = "the sixth and seventh highest"


def own(*lines):
    return {
        "house_way": "ours",
        "house_way_lines": [dict(zip(("when", "front", "say"), line, strict=False)) for line in lines],
    }


def set_by(way, hand):
    return POKER.house_way(way, tuple(hand.split()))


def fits(when, hand):
    way = settings(**own((when, LOWEST_TWO, "yes"), ("anything else", LOWEST_TWO, "no")))
    return say(set_by(way, hand).rule) == "Yes"


@pytest.mark.parametrize(
    ("when", "fitting", "other"),
    [
        ("no pair", "KS JH 9D 7C 5S 3H 2D", "KS KH KD 7C 5S 3H 2D"),
        ("one pair", "JK AH 9D 7C 6S 3H 2D", "KS KH 9D 9C 5S 3H 2D"),
        ("one pair of T-K", "KS KH 9D 7C 5S 3H 2D", "AS AH 9D 7C 6S 3H 2D"),
        ("two pairs", "9S 9H 8D 8C 7S 6H 5D", "9S 9H 8D 8C 7S 7H 5D"),
        ("two pairs of 7-T", "9S 9H 8D 8C 4S 3H 2D", "9S 9H 6D 6C 4S 3H 2D"),
        ("trips", "9S 9H 9D 8C 4S 3H 2D", "9S 9H 9D 8C 8S 3H 2D"),
        ("three aces", "JK AH AD 8C 7S 3H 2D", "AS AH AD 8C 8S 3H 2D"),
        ("full house of aces", "AS AH AD 8C 8S 3H 2D", "8D AH AD 8C 8S 3H 2D"),
        ("three of a kind twice", "9S 9H 9D 8C 8S 8H 2D", "9S 9H 9D 8C 8S 8H 9C"),
        ("four of a kind (7-T)", "9S 9H 9D 8C 8S 8H 9C", "JS JH JD JC 8S 8H 2C"),
        ("four of a kind", "JK AH AD AC 8S 4H 2C", "JK AH AD AC AS 4H 2C"),
        ("four of a kind with a side pair", "9S 9H 9D 8C 8S 8H 9C", "9S 9H 9D 9C 8S 4H 2C"),
        ("four of a kind, no side pair", "9S 9H 9D 9C 8S 4H 2C", "9S 9H 9D 9C 8S 8H 2C"),
        ("higher pair 7-T", "9S 9H 4D 4C KS 3H 2D", "JS JH 9D 9C KS 3H 2D"),
        ("lower pair sixes or lower", "JS JH 4D 4C KS 3H 2D", "JS JH 9D 9C KS 3H 2D"),
        ("both pairs 2-6", "6S 6H 4D 4C KS 3H 2D", "6S 6H 9D 4C KS 3H 2D"),
        ("a single K or A", "JK 9H 9D 7C 7S 3H 2D", "KS KH 9D 7C 5S 3H 2D"),
        ("one pair but no joker", "AS AH 9D 7C 6S 3H 2D", "JK AH 9D 7C 6S 3H 2D"),
        ("a straight", "9S 8S 7S 6S 5S 2H 2D", "KS 8S 7S 6S 5S 2H 2D"),
        ("a flush", "9S 8S 7S 6S 5S 2H 2D", "9H 8S 7S 6S 5S 2H 2D"),
        ("a straight flush", "AS KS QS JS TS 3H 2D", "9H 8S 7S 6S 5S 2S 2D"),
        ("no run", "KS JH 9D 7C 5S 3H 2D", "JK JH 9D 7C 8S 3H 2D"),
        ("keeping a straight leaves a king or better", "KS 9H 8D 7C 6S 5H 2D", "QS 9H 8D 7C 6S 5H 2D"),
        ("keeping a run leaves A 9 or better", "AS 9H 8D 7C 6S 5H 4D", "KS 9H 8D 7C 6S 5H 4D"),
        ("keeping a run leaves a pair or better", "9S 8H 7D 6C 5S 2H 2D", "9S 9H 8D 7C 6S 5H AD"),
        ("keeping a flush beats keeping a straight", "9H 8S 7S 6S 5S 2S KD", "9H 8S 7S 6S 5S KS 2D"),
        ("top singles beat keeping a run", "AS KH KD QC JS TH 4C", "AS KH KD 9C 7S 4S 2S"),
        ("an ace can go in front of a run", "AS 9H 8D 7C 6S 5H 2D", "AS KH KD QC JS TH 4C"),
        ("top singles A J or better", "AS JH 9D 9C 5S 3H 2D", "AS TH 9D 9C 5S 3H 2D"),
        ("an ace-high straight", "JK KH QD JC TS 3H 2D", "AS 2H 3D 4C 5S 9H 9D"),
        ("a five-high straight", "JK 2H 3D 4C 5S 9H 9D", "6S 2H 3D 4C 5S 9H 9D"),
        ("a six-card straight", "JK 2H 3D 4C 6S 7H KD", "JK 2H 3D 4C 6S 8H KD"),
        ("a six-card flush", "JK 2H 3H 9H JH KH KD", "JK 2H 3H 9H JH KS KD"),
        ("pairs add up to 15 or less", "JS JH 4D 4C KS 3H 2D", "JS JH 5D 5C KS 3H 2D"),
        ("Four-of-a-Kind  WITH a Single Ten–Ace.", "9S 9H 9D 9C QS 4H 2C", "9S 9H 9D 9C 8S 4H 2C"),
        ("ＮＯ－ＰＡＩＲ", "KS JH 9D 7C 5S 3H 2D", "KS KH KD 7C 5S 3H 2D"),
    ],
)
def test_conditions(when, fitting, other):
    assert (fits(when, fitting), fits(when, other)) == (True, False)


@pytest.mark.parametrize(
    ("front", "hand", "low"),
    [
        ("top singles", "AS KH KD 9C 7S 4S 2H", "A9"),
        ("the middle pair", "9S 9H 5C 5S 3H 3D AS", "55"),
        ("the lowest pair", "9S 9H 5C 5S 3H 3D AS", "33"),
        ("the 2nd and 4th highest", "KS JH 9D 7C 5S 3H 2D", "J7"),
        ("keep the flush", "9H 8S 7S 6S 5S KS 2D", "92"),
        ("keep a run", "9H 8S 7S 6S 5S KS 2D", "K2"),
        ("an ace in front of a run", "AS 9S 9H 7S 5S 3S 2S", "A9"),
        ("a pair from the lower trips", "9S 9H 9D 5C 5S 5H KD", "55"),
        ("split", "9S 9H 5C 5S 3H 2D AS", "55"),
        ("split", "4S 4H 4D 5C 5S 3H AS", "55"),
        ("split", "9S 9H 9D 9C 5S 5H AS", "99"),
        ("split", "JK AS AH AD AC KS KH", "AA"),
        ("one of the trips and the top single", "KS KH KD AC 9S 4H 2D", "AK"),
        ("ace-king", "AS KH 9D 9C 7S 4S 2H", "AK"),
        ("A 4", "AS KH 9D 9C 7S 4S 2H", "A4"),
    ],
)
def test_fronts(front, hand, low):
    assert ranks(" ".join(set_by(settings(**own(("any hand", front))), hand).low)) == low


def test_a_line_with_no_say_is_told_from_its_own_words():
    split = set_by(settings(**own(("one pair of aces", "top singles"))), WINS)
    assert say(split.rule) == "One pair of aces: in front, top singles"


def test_overlooking_the_run_uses_the_later_lines_and_still_leaves_the_best_back():
    way = settings(**own(("a run", "as without the run"), ("one pair", "top singles", "pair behind")))
    split = set_by(way, "AS 9S 9H 7S 5S 3S 2S")
    assert (split.low, say(split.rule)) == (("AS", "7S"), "Pair behind, ahead of the straight or flush")


@pytest.mark.parametrize(
    ("line", "key", "cause"),
    [
        (("two pears", "split"), "when", "the nearest is 'two pairs'"),
        (("two pairs with an ace", "split"), "when", "'with an ace' could be a single card or a pair"),
        (("higher pair T-7", "split"), "when", "write the lower end first"),
        (("a single Z", "split"), "when", "'z' is not a rank"),
        (("", "split"), "when", "not a known phrase"),
        (("__import__('os')", "split"), "when", "not a known phrase"),
        (("two pairs", "keep the pairs"), "front", "'pairs' is not a run"),
        (("two pairs", "the third and second highest"), "front", "two places in order"),
    ],
)
def test_a_line_that_cannot_be_read_is_refused_with_its_key(line, key, cause):
    with pytest.raises(Refusal, match=re.escape(cause)) as refused:
        settings(**own(("five aces", "split"), line))
    assert refused.value.key == ("house_way_lines", 1, key)


def test_the_limits():
    with pytest.raises(Refusal, match="house_way_lines"):
        settings(**own(*[("one pair", "top singles")] * 121))
    sums = [f"pairs add up to {low}-{high}" for low in range(2, 18) for high in range(20, 34)]
    with pytest.raises(Refusal, match="at most 200 different phrases"):
        settings(**own(*[(", ".join(sums[at : at + 4]), "split") for at in range(0, 204, 4)]))


@pytest.mark.parametrize(
    ("line", "code", "key", "cause"),
    [
        (("two pairs", "split"), "unset_hand", (), "no line sets KS KD 9H 7C 5D 3S 2C"),
        (("one pair", "split"), "unset_hand", (0,), "does not have the front 'split'"),
        (("one pair", "as without the run"), "unset_hand", (0,), "does not have the front"),
        (("one pair", "the pair"), "foul_house_way", (0,), "with KS KD in front of 9H 7C 5D 3S 2C"),
    ],
)
def test_a_round_is_refused_where_the_way_cannot_set_its_hand(line, code, key, cause):
    with pytest.raises(Refusal, match=cause) as refused:
        settled(seat(1, WINS, low="QH JC"), settings=own(line))
    assert (refused.value.code, refused.value.key) == (code, ("house_way_lines", *key))


def test_the_quick_test_for_a_foul_agrees_with_ranking_both_hands():
    chance = random.Random(1)
    # Few ranks, so that sets and runs with the joker are common.
    deck = [card for card in DECK_WITH_JOKER.pieces if card[0] in "AKQJT2"]
    for _ in range(5000):
        cards = chance.sample(deck, 7)
        assert PokerHand(cards).fouls((cards[0], cards[1])) == (rank_low(cards[:2]) > rank_high(cards[2:]))


def test_an_exception_comes_before_a_casinos_own_lines():
    listed = [{"hand": "K K 7 7 A x x", "low": "A x"}]
    way = settings(**own(("two pairs", "split")), house_way_exceptions=listed)
    assert set_by(way, "KS KH 7D 7C AS 9H 2D").low == ("AS", "9H")
    assert set_by(way, "KS KH 7D 7C QS 9H 2D").low == ("7D", "7C")


def way_title(way):
    return next(title for section in POKER.rule_sheet(way) if "House way" in (title := say(section.title)))


def test_a_round_pins_the_lines_and_one_recorded_without_them_takes_the_built_ins():
    flat = load_profile(GAME, "casino").flattened
    assert flat["house_way_lines"][0]["when"] == "five aces, a pair of kings"
    old = {key: value for key, value in flat.items() if key != "house_way_lines"}
    assert pinned_profile(GAME, "casino", old).flattened == flat


def test_changing_only_the_name_in_flattened_settings_takes_that_way():
    way = settings(**load_profile(GAME, "default").flattened | {"house_way": "Trump Plaza"})
    assert way.house_way_lines == settings("casino").house_way_lines
    assert way_title(way) == "House way (trump-plaza)"


def test_other_lines_do_not_pass_for_the_built_in_whose_name_they_have():
    flat = load_profile(GAME, "default").flattened
    way = pinned_profile(GAME, "default", flat | {"house_way_lines": flat["house_way_lines"][1:]}).settings
    assert len(way.house_way_lines) == len(flat["house_way_lines"]) - 1
    assert way_title(way) == "House way (the house's own, changed from flamingo)"


def test_an_unknown_way_with_no_lines_is_refused():
    with pytest.raises(Refusal, match=r"foxwoods, trump-plaza, or come with its own .* not 'luxor'"):
        settings(house_way="luxor")


def test_every_phrase_is_on_the_reference_page_and_reads():
    page = PAGE.read_text("utf-8")
    for vocabulary, title, read in ((WHEN, "when", read_phrase), (FRONTS, "front", read_front)):
        part = page.split(f"## `{title}`")[1].split("\n## ")[0]
        rows = [line.split("|")[1] for line in part.splitlines() if line.startswith("| `")]
        shown = [example for row in rows for example in re.findall(r"`(.+?)`", row)]
        assert {phrase.example for phrase in vocabulary.phrases} <= set(shown)
        for example in shown:
            assert read(example)


def test_the_page_prints_each_built_in_way_as_it_is():
    page = PAGE.read_text("utf-8")
    for name in settings().built_in_ways:
        rows = [f"| {line.when} | {line.front} |" for line in settings(house_way=name).house_way_lines]
        assert "\n".join(rows) in page.split(f"### `{name}`")[1].split("\n#")[0]
