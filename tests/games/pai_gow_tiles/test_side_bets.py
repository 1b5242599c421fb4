from collections import Counter
from itertools import combinations
from math import comb

import pytest

from table_assist import Refusal, resolve
from table_assist.games.pai_gow_tiles import GAME
from table_assist.games.pai_gow_tiles.conditions.tile_phrases import TILES
from table_assist.games.pai_gow_tiles.deals import Deals
from table_assist.games.pai_gow_tiles.ranking import GONG, rank
from table_assist.games.pai_gow_tiles.side_bet_odds import side_bet_pars
from table_assist.games.profiles.profile import load_profile
from table_assist.games.side_bets.subjects import read_condition
from table_assist.pieces.tiles import TILE_SET, parse_tiles

# Set the house way: Foo 6 low, Mooy 6 high.
DEALER = "5-5 3-2 6-5 3-3"
PAIRS = [{"seat": "two pairs", "pays": "100 to 1", "envy": 500}, {"seat": "a pair", "pays": "5 to 2"}]


def offering(**bets):
    return {"side_bets": {name: {"limits": [100, 5000], "lines": lines} for name, lines in bets.items()}}


def settle(settings, *hands, **more):
    bets = {"main": 1000} | dict.fromkeys(settings.get("side_bets", ()), 101)
    seats = [{"seat": seat, "bets": bets, "hand": hand} for seat, hand in enumerate(hands, 1)]
    round = {"game": "pai-gow-tiles", "settings": settings, "dealer": {"hand": DEALER}, "seats": seats}
    return resolve(round | more)


def nets(settlement, wager):
    return [seat["wagers"].get(wager, {}).get("net") for seat in settlement["seats"]]


@pytest.fixture(scope="module")
def deals():
    return Deals(load_profile("pai-gow-tiles").settings)


def counts(deals, lines):
    settings = load_profile("pai-gow-tiles", settings=offering(bet=lines)).settings
    par = side_bet_pars(settings, deals)["bet"]
    assert par.method == "exact"
    return [line.count for line in par.outcomes]


@pytest.mark.parametrize(
    ("condition", "fits", "misses"),
    [
        ("two pairs", "6-3 5-4 2-1 4-2", "6-3 5-4 6-1 5-2"),
        ("exactly one pair", "6-3 5-4 6-1 5-2", "6-3 5-4 2-1 4-2"),
        ("a pair", "6-3 5-4 2-1 4-2", "4-2 5-1 3-3 6-6"),
        ("no pair", "4-4 6-2", "5-3 6-2"),
        ("pair of Teen or Day", "1-1 1-1 6-5 3-3", "6-6 1-1 3-3 3-3"),
        ("pair of 6s", "5-1 5-1", "4-2 2-1"),
        ("pair of Yun or better", "4-2 2-1", "3-1 3-1"),
        ("pair of 8s with 9 and 11", "6-2 5-3 6-3 6-5", "4-4 5-3 6-3 6-5"),
        ("pair of nines with any two of 2/10/12", "6-3 5-4 5-5 6-4", "6-3 5-4 5-5 6-5"),
        ("Gee Joon", "2-1 4-2 6-6 3-3", "2-1 3-3 6-6 6-6"),
        ("holds a Gee Joon", "2-1 3-3", "5-1 3-3"),
        ("holds 6 and 6", "3-3 5-1", "3-3 4-2"),
        ("holds 2/12 and Teen", "6-6 1-1", "6-6 3-3"),
        ("HOLDS high 8 + Low Ten or chop gow", "4-4 5-4", "6-2 6-4"),
        ("holds 天 and ７", "6-6 4-3", "1-1 4-3"),
        ("Wong", "6-6 6-6 6-3 3-3", "6-6 4-4 3-3 6-1"),
        ("Teen Gong", "6-6 6-2", "1-1 6-2"),
        ("Gong or Wong", "1-1 6-2", "1-1 6-1"),
        ("exactly Gong", "6-6 4-4 3-3 6-1", "6-6 4-4 6-3 6-1"),
        ("Wong or better", "4-1 3-2", "6-6 4-4"),
        ("high nine", "1-1 5-2", "3-1 3-2"),
        ("9 points", "4-2 5-1", "6-6 6-3"),
        ("7–9 points", "4-2 3-2", "3-3 5-5"),
        ("8 points or better", "6-6 4-4", "6-1 5-5"),
        ("Chong 3 or better", "3-3 6-1", "5-1 6-1"),
        ("under Chong 3", "2-2 6-3", "3-3 6-1"),
        ("Chop Ng 8", "4-2 3-2", "3-1 2-2"),
        ("zero", "3-1 3-3", "6-6 4-4"),
        ("best hand is 5 points or lower", "6-5 5-5 6-4 1-1", "6-5 5-5 6-4 3-3"),
        ("a pair, not holds Teen", "3-3 3-3 1-1 2-2", "3-3 3-3 6-6 2-2"),
    ],
)
def test_each_phrase(condition, fits, misses):
    test = read_condition(TILES, condition).test
    assert [bool(test(TILES.group(parse_tiles(hand)))) for hand in (fits, misses)] == [True, False]


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("holds 6-4", "could be one tile or two"),
        ("holds 3", "'3' is not a tile"),
        ("holds H9", "'h9' is not a tile"),
        ("holds 7, 8 or 9", "'8 or 9' is not a"),
        ("holds 2 4 5 6 7", "names 5 tiles"),
        ("pair of 7 and 8", "names 2 tiles"),
        ("12 points", "not a hand of two tiles"),
        ("9-7 points", "runs downwards"),
        ("Chong Wong", "no two tiles make"),
        ("flush", "not a known phrase"),
    ],
)
def test_a_bad_phrase_is_refused_with_its_key(condition, message):
    with pytest.raises(Refusal, match=message) as refused:
        load_profile("pai-gow-tiles", settings=offering(bet=[{"seat": condition, "pays": 1}]))
    assert refused.value.key == ("side_bets", "bet", "lines", 0, "seat")


def test_of_35960_hands_120_hold_two_pairs_and_6720_exactly_one(deals):
    lines = [{"seat": "exactly one pair", "pays": 3}, {"seat": "two pairs", "pays": 100}]
    assert counts(deals, lines) == [6720, 120, 35_960 - 6840]


def test_lines_on_the_dealers_set_hands_count_as_the_house_way_sets_them(deals):
    settings = load_profile("pai-gow-tiles").settings
    found = Counter()
    for hand, times in Counter(combinations(TILE_SET.pieces, 4)).items():
        split = GAME.house_way(settings, hand)
        found[0 if rank(split.low).score == 0 else 1 if rank(split.high).score == GONG else 2] += times
    lines = [{"dealer_low": "zero", "pays": 3}, {"dealer_high": "Gong", "pays": 2}]
    assert counts(deals, lines) == [found[0], found[1], found[2]]


def test_lines_on_both_hands_and_the_dice_are_counted_exactly(deals):
    lines = [
        {"seat": "two pairs", "dealer": "two pairs", "dice": "triple", "pays": 5000},
        {"seat": "holds Teen", "dealer_high": "pair of Teen", "pays": 9},
        {"seat": "Gee Joon", "dealer": "pair of Day", "dice": "not triple", "pays": 500},
    ]
    paid = [comb(16, 2) * comb(14, 2) * 6, 0, comb(28, 2) * comb(26, 2) * 210]
    assert counts(deals, lines) == [*paid, 736_281_000 * 216 - sum(paid)]


def test_a_bet_on_the_dice_alone(deals):
    assert counts(deals, [{"dice": "triple", "pays": 30}]) == [6, 210]


def test_side_bets_and_envy_are_paid_beside_the_main_wager():
    settled = settle(offering(pairs=PAIRS), "6-6 6-6 1-1 1-1", "4-4 4-4 6-4 2-2", "6-1 5-1 5-2 6-2")
    assert nets(settled, "pairs") == [10100, 252, -101]
    assert nets(settled, "envy") == [None, 500, 500]
    assert settled["seats"][1]["why"].endswith(
        "pairs: a pair pays 5 to 2; envy: seat 1's two pairs pays 5.00"
    )


def test_the_table_cap_cuts_wins_in_proportion():
    settings = offering(pairs=PAIRS) | {"table_max_payout": 5000}
    assert nets(settle(settings, "6-6 6-6 1-1 1-1", "4-4 4-4 6-4 2-2"), "pairs") == [4878, 121]


def test_a_share_comes_out_of_the_meter():
    settings = offering(jackpot=[{"seat": "Gee Joon", "pays": "10% of the meter"}])
    settings["side_bets"]["jackpot"]["meter"] = {"name": "tiles"}
    settled = settle(settings, "2-1 4-2 6-6 1-1", meters={"tiles": 2_000_000})
    assert (nets(settled, "jackpot"), settled["meters"]) == ([199_899], {"tiles": 1_800_000})


def test_a_bet_on_the_dice_needs_them():
    settings = offering(lucky=[{"dice": "triple", "dealer_low": "6 points", "pays": 30}])
    assert nets(settle(settings, "6-6 6-6 1-1 1-1", dice=[2, 2, 2]), "lucky") == [3030]
    with pytest.raises(Refusal, match="cannot be settled without the dice"):
        settle(settings, "6-6 6-6 1-1 1-1")


def test_the_rules_screen_has_the_pay_table():
    sheet = GAME.rule_sheet(load_profile("pai-gow-tiles", settings=offering(pairs=PAIRS)).settings)
    rows = [(str(name), str(pays)) for section in sheet if section.pay_table for name, pays in section.rows]
    assert ("A pair", "5 to 2") in rows
