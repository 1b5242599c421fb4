"""Published house ways: hands worked from each source, and then every hand."""

import re
from hashlib import sha256
from itertools import islice
from pathlib import Path

import pytest

from table_assist import Refusal
from table_assist.core import say
from table_assist.games.pai_gow_poker import GAME as POKER
from table_assist.games.pai_gow_poker.showdown import strength
from table_assist.games.profiles.profile import load_profile
from tests.support.games.pai_gow_poker_rounds import GAME, ranks, settings

FOLDER = Path(__file__).with_name("published_ways")
PAGE = Path(__file__).parents[3] / "docs/managers/card-house-ways.md"
EVERY_HAND = 154_143_080

# Each hand, then its front.
EXAMPLES = {
    "foxwoods": """
        AS KH KD 9S 7S 4S 2S: KK, AS KH KD QC JS TH 4C: AQ, AS 9H 9D 5C 4S 3H 2C: 99,
        JK AS AH AD AC KS KH: KK, JK AS AH AD AC QS QH: AA, JS JH JD JC AS 4H 2D: JJ,
        TS TH TD TC KS 4H 2D: K4, TS TH TD TC QS 4H 2D: TT, 6S 6H 6D 6C 9S 4H 2D: 94,
        AS AH AD AC 2S 2H 2D: 22, 9S 9H 9D 2C 2S AH KD: 22, 9S 9H 9D 5C 5S 3H 3D: 55,
        6S 6H 2D 2C KS 9H 8D: K9, 7S 7H 2D 2C KS 9H 8D: 22, TS TH 7D 7C AS 9H 2D: A9,
        JS JH 2D 2C AS 9H 8D: 22, 9S 9H 8D 8C 7S 6H 5D: 88, 9S 9H 9D 8C 7S 6H 5D: 99,
        AS AH AD KC 9S 4H 2D: AK
    """,
    "ballys-atlantic-city": """
        JK AH KD QC JS 4H 2D: KQ, JK AH KD QC JS TH 2D: A2, JK AH 2D 3C 4S 9H 8D: 98,
        JK AH AD KC QS JH 3D: AK, JK AH KD QC TS 9H 2D: A2, JK KH QD JC TS 4H 2D: 42,
        9S 9H 9D 9C 5S 4H 2D: 54, TS TH TD TC KS 4H 2D: TT, KS KH KD KC AS 4H 2D: A4,
        AS AH AD AC QS QH 2D: AA, AS AH AD AC KS KH 2D: KK, KS KH KD KC 2S 2H 9D: 22,
        9S 9H 9D 2C 2S AH KD: AK, TS TH 6D 6C KS 9H 2D: K9, KS KH 6D 6C AS 9H 2D: A9,
        JS JH 7D 7C AS 9H 2D: 77, 9S 8H 7D 6C 5S 2H 2D: 22
    """,
    "golden-nugget": """
        6S 6H 2D 2C QS 9H 8D: Q9, 7S 7H 2D 2C KS 9H 8D: 22, KS KH 5D 5C AS 9H 2D: A9,
        JS JH 6D 6C AS 9H 2D: 66, AS AH 2D 2C KS 9H 7D: 22, 9S 9H 8D 8C 7S 6H 5D: 98,
        AS 5H 5D 4C 4S 3H 2D: A3, 9S 8S 7S 6S 5S TH 2D: T2, 9S 8S 7S 6S 5S JS 2D: J2,
        TS 9S 8S 7S 6S 5H 2D: 52, JS TS 9S 8S 7S 6H 2D: J2, AS KS QS JS TS 9H 2D: A2,
        TS TH TD TC AS 4H 2D: A4, TS TH TD TC KS 4H 2D: TT, JS JH JD JC TS TH 2D: TT,
        JS JH JD JC 9S 9H 2D: JJ, AS AH AD AC 7S 7H 2D: 77
    """,
    "flamingo-hilton": """
        9S 9H 9D 2C 2S KH 7D: 22, 9S 9H 9D 2C 2S AH KD: AK, TS TH TD TC AS JH 2D: AJ,
        TS TH TD TC AS 9H 2D: TT, JS JH JD JC TS TH 2D: TT, KS QS JS TS 9S 8H 2D: 82,
        KS QS JS TS 9S 8H AD: AK, AS KS QS JS TS 9H 2D: A2, 9S 8S 7S 6S 5S 4H 9D: 99,
        QH 9H 7H 6H 2H 8S 5D: 85, KH 9H 7H 6H 2H 8S 5D: K2, KS KH QD JC TS TH 9D: TT,
        KS KH 5D 5C AS 9H 2D: A9, KS KH 6D 6C AS 9H 2D: 66
    """,
    "mgm-grand": """
        AS AH AD AC QS QH 2D: AA, KS KH KD KC 2S 2H 9D: 22, TS TH TD TC KS 4H 2D: TT,
        TS TH TD TC AS 4H 2D: A4, 6S 6H 5D 5C 4S 3H 2D: 65, 6S 6H 2D 2C QS 9H 8D: Q9,
        KS KH 6D 6C AS 9H 2D: A9, AS KH KD QC JS TH 4C: AQ, AS KS KH 9S 7S 4S 2S: AK,
        AS 9S 9H 8S 7S 4S 2S: 99
    """,
    "stones": """
        JK AS AH AD AC KS KH: AA, 8S 8H 8D 8C QS 4H 2D: Q4, 9S 9H 9D 9C QS 4H 2D: 99,
        QS QH QD QC AS 4H 2D: QQ, 9S 9H 9D 2C 2S AH KD: 22, 5S 5H 2D 2C QS 9H 8D: Q9,
        6S 6H 2D 2C QS 9H 8D: 22, 8S 8H 2D 2C KS 9H 4D: K9, JS JH 7D 7C AS 9H 2D: A9,
        QS QH 2D 2C AS 9H 7D: 22, KS KH 5S 5H JK 2S 9S: 55, AS AH 5S 5H 4D 3C JK: 55
    """,
    # These ten are the page's own.
    "0stakes": """
        AH JD 9C 7S 5H 4D 2C: J9, AH KD QC JS 9H 3D 3C: AK, KH KD 9C 9S 7H 4D 2C: 99,
        AH 9D 9C 4S 4H JD 2C: AJ, 9H 9D 6C 6S 3H 3D AC: 99, QH QD QC 9S 6H 4D 2C: 96,
        JK 8D 9C TS JH 3D 3C: 33, JK AH 7H 4H 2H KD QC: KQ, 8H 8D 8C 3S 3H KD 2C: 33,
        7H 7D 7C 7S KH 4D 2C: 77
    """,
}
# For each line of the published table: how many of the way's lines make it up, and the hands that they set.
# fmt: off
PRINTED_LINES = {
    "flamingo": [
        (3, 233_280), (1, 25_772), (1, 184_112), (2, 836_496), (2, 16_393_260), (2, 1_128), (6, 302_976),
        (1, 68_640), (1, 150_480), (2, 3_920_064), (2, 7_470_676), (1, 2_862_000), (4, 32_691_816),
        (1, 64_221_960), (1, 24_780_420),
    ],
    "trump-plaza": [
        (2, 1_128), (5, 307_568), (1, 68_640), (1, 150_480), (2, 3_970_560), (1, 2_898_720), (4, 34_404_480),
        (1, 15_868_448), (2, 7_470_676), (1, 64_221_960), (1, 24_780_420),
    ],
}
# fmt: on


def way(name):
    file = FOLDER / f"{name}.toml"
    return load_profile(GAME, str(file)).settings if file.exists() else settings(house_way=name)


@pytest.mark.parametrize("name", EXAMPLES)
def test_hands_worked_from_the_source(name):
    wanted = dict(case.strip().split(": ") for case in EXAMPLES[name].split(","))
    lows = {hand: POKER.house_way(way(name), tuple(hand.split())).low for hand in wanted}
    assert {hand: ranks(" ".join(low)) for hand, low in lows.items()} == wanted


def test_the_reference_pages_own_way_is_one_of_these(tmp_path):
    (tmp_path / "ours.toml").write_text(re.search(r"```toml\n(.+?)```", PAGE.read_text("utf-8"), re.S)[1])
    ours = load_profile(GAME, str(tmp_path / "ours.toml")).settings
    lines = [[(line.when, line.front) for line in each.house_way_lines] for each in (ours, way("stones"))]
    assert lines[0] == lines[1]


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", EXAMPLES)
def test_every_hand_is_set_without_a_foul_and_every_line_fires(name):
    check = POKER.check_house_way(way(name))
    assert check.hands == EVERY_HAND
    assert all(line.hands and line.example for line in check.lines)


@pytest.mark.exhaustive
@pytest.mark.parametrize("name", PRINTED_LINES)
def test_each_printed_line_sets_its_share_of_hands(name):
    lines = iter(POKER.check_house_way(way(name)).lines)
    counts = [(size, sum(line.hands for line in islice(lines, size))) for size, _ in PRINTED_LINES[name]]
    assert counts == PRINTED_LINES[name]
    assert sum(hands for _, hands in counts) == EVERY_HAND


@pytest.mark.exhaustive
def test_comparing_two_ways():
    flamingo, trump_plaza = way("flamingo"), way("trump-plaza")
    comparison = POKER.compare_house_ways(flamingo, trump_plaza)
    sizes = [kind.hands for kind in comparison.kinds]
    assert (comparison.hands, comparison.differing) == (EVERY_HAND, sum(sizes))
    assert sizes == sorted(sizes, reverse=True)
    for kind in comparison.kinds:
        assert sorted(kind.one.low + kind.one.high) == sorted(kind.other.low + kind.other.high)
        assert strength(kind.one, "second") != strength(kind.other, "second")
    # With no run, `flamingo` alone keeps a full house of twos behind a king or ace that is not ace-king.
    twos = [kind.hands for kind in comparison.kinds if "with twos and an ace or king" in say(kind.one.rule)]
    assert twos == [96_600 - 4_800]
    assert POKER.compare_house_ways(flamingo, flamingo).differing == 0


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("name", "wheel", "digest"),
    [
        ("flamingo", "second", "e6c3187c1529fbe0c1105a752f85f39d"),
        ("trump-plaza", "lowest", "b07b6c99a1a8fbf9da33614dfba3a09c"),
    ],
)
def test_the_answers_are_those_of_the_first_release(name, wheel, digest, pai_gow_poker_hands):
    """The digests were taken from the Python that these ways replaced."""
    chosen, answers = settings(house_way=name, wheel=wheel), sha256()
    for cards, _ in pai_gow_poker_hands:
        split = POKER.house_way(chosen, tuple(cards))
        answers.update(f"{' '.join(split.low)}|{' '.join(split.high)}|{say(split.rule)}\n".encode())
    assert answers.hexdigest()[:32] == digest


def changed(*first, drop=(), **more):
    lines = load_profile(GAME, "casino").flattened["house_way_lines"]
    added = [{"when": when, "front": front} for when, front in first]
    kept = [line for line in lines if line["when"] not in drop]
    return settings(house_way="ours", house_way_lines=added + kept, **more)


@pytest.mark.exhaustive
@pytest.mark.parametrize(
    ("first", "drop", "code", "key"),
    [
        ([], ["three pairs"], "unset_hand", ()),
        ([("five aces", "split"), ("two pairs", "the pair")], [], "unset_hand", (1,)),
        ([("five aces", "split"), ("two pairs", "the higher pair")], [], "foul_house_way", (1,)),
    ],
)
def test_the_check_refuses_with_a_hand_that_shows_the_fault(first, drop, code, key):
    faulty = changed(*first, drop=drop)
    with pytest.raises(Refusal) as refused:
        POKER.check_house_way(faulty)
    assert (refused.value.code, refused.value.key) == (code, ("house_way_lines", *key))
    hand = re.search(r"\w[A-Z]( \w[A-Z]){6}", str(refused.value))[0]
    with pytest.raises(Refusal, match=re.escape(str(refused.value))):
        POKER.house_way(faulty, tuple(hand.split()))


@pytest.mark.exhaustive
def test_the_check_counts_exceptions_and_shows_a_line_that_never_fires():
    listed = [{"hand": "A A A A JK K K", "low": "A A"}]
    exceptions, *lines = POKER.check_house_way(changed(house_way_exceptions=listed)).lines
    assert (exceptions.number, exceptions.hands) == (0, 6)
    assert [(line.number, line.example) for line in lines if not line.hands] == [(1, None)]
