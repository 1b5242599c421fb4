"""The auditor's reading of each phrase and payout, against the product's."""

import re
from itertools import combinations, product
from math import floor
from random import Random

import pytest

from hardware_sim.auditor import card_phrases, dice_phrases, tile_phrases
from hardware_sim.auditor.poker import DECK, JOKER
from hardware_sim.auditor.profile_lines import read_pays
from hardware_sim.auditor.tiles import KINDS, TILES
from hardware_sim.auditor.wording import UnreadableLine, condition
from table_assist.games.conditions.phrases import plain
from table_assist.games.pai_gow_tiles.conditions.tile_phrases import TILES as TILE_SUBJECT
from table_assist.games.side_bets import pays
from table_assist.games.side_bets.card_phrases import CARDS
from table_assist.games.side_bets.dice_phrases import DICE
from table_assist.games.side_bets.subjects import read_condition

HANDS = (
    "pai gow|queen-high pai gow|nine-high or lower|J-K high|ace-high|pair|a pair of 6-9|one pair (K or A)|"
    "pair of aces|two pair|trips|three sevens|three of a kind (J-A)|straight|flush|full house|"
    "full house of aces|quads|four aces|four of a kind (2-T)|straight flush|royal flush|five aces"
).split("|")
ON_CARDS = [
    *HANDS,
    *(f"exactly {hand}" for hand in HANDS),
    *(f"{hand} or better" for hand in HANDS),
    *(f"natural {hand}" for hand in HANDS),
    *(f"{size}-card {run}" for size in range(2, 8) for run in ("straight", "flush", "straight flush")),
    *(
        "three pair|3 pairs|royal flush with royal match|with the joker|no joker|holds the joker|all red|"
        "all spades|at least 4 red cards|exactly two J-K|at most 1 spade|at least 2 aces|exactly 0 black|"
        "at least three tens or higher|holds K Q suited|holds A 2 3 suited|holds K or A|holds 7 7 AS|"
        "holds a king and an ace|holds A A|holds JK A A|holds 10♠ ♠J|holds 2 or 9+|natural holds A|"
        "natural 6-card straight|natural exactly pair|two pair, pair of aces, but not a full house|"
        "Pair  of TENS to Kings; and without a Flush.|A Pair of 7–9|ＦＬＵＳＨ|holds deuce or 10|"
        "jacks or better|3 7s|4 A's|pair of 2s thru 10's|With A Pair|exactly nine high"
    ).split("|"),
]
ON_TILES = (
    "two pairs|exactly one pair|a pair|no pair|pair of Teen or Day|pair of 8s|pair of Gee Joon|"
    "pair of 8s with 9 and 11|pair of 7s with any two of 2/10/12|pair of GJ with 6|pair of Foo or better|"
    "holds Teen/Day and 7/8/9|holds H8 and low 8|holds any two of 4/6/10 and Chop Gow|holds 天 + 雜九|"
    "holds high ten, holds any tile and eleven|holds Yun Gor/Mooy|holds Chong or Bon|holds Ping Tit Look|"
    "holds Chop Bot & Chop-Chit|holds Chop Ng and Gee Joon|Gee Joon|Wong|Gong|Teen Wong|Day Gong|Mooy pair|"
    "Wong or better|Gong or Wong|Gong or lower|high nine|high 9+|zero|9 points|7-9 points|2 to 4 points|"
    "8 points or better|Chong 3|H6 3 or better|under Chong 3|over Teen 9|below 2 points|Foo 5 or lower|"
    "best hand is 5 points or lower|exactly Gong|best hand Teen 8|exactly pair of 9s|best hand is under Wong"
).split("|")
ON_DICE = (
    "triple|any triple|triple 6|triple of 1-3|double|double four or 6|odd|even total|total 4-10|"
    "total of 3 or 18|total 15+|total 6 or less|shows 1 2 3|shows 5 5|shows 2|odd total, no triple"
).split("|")

# Fair shuffles seldom make the rare hands. Thin packs make them all the time.
PACKS = [
    DECK,
    [card for card in DECK if card[0] in "TJQKA"],
    [card for card in DECK if card[0] in "A2345679" and card[1] != "C"],
    [card for card in DECK if card[1] == "S" or card[0] == "7"],
    [card for card in DECK if card[0] in "A7K"],
    [card for card in DECK if card[0] in "A234567" and card[1] == "H"] + ["8H"],
    ["AS", "KS", "QS", "JS", "TS", "KH", "QH", "QD"],
]
RARE = ["AS AH AD AC JK 2S 3H", "9S 8H 7D 5C 4S 3H 2D", "QS 9H 7D 5C 4S 3H 2D", "JK QS 9H 8D 6C 3S 2H"]


def card_groups():
    random, groups = Random(14), [hand.split() for hand in RARE]
    for pack, size in product(PACKS, (1, 2, 3, 5, 6, 7)):
        groups += [random.sample([*pack, JOKER] if at % 2 else pack, size) for at in range(3 * size)]
        # Only Pai Gow Poker has the joker.
        groups += [[JOKER, *random.sample(pack, size - 1)] for _ in range(size if size in (2, 5, 7) else 0)]
    return groups


def tile_groups():
    random = Random(14)
    twos = list(combinations(TILES, 2))
    paired = [[*kind, *two] for kind in KINDS for two in twos if not {*two} & {*kind}]
    two_pairs = [one + other for one, other in combinations(KINDS, 2)]
    fours = [random.sample(TILES, 4) for _ in range(400)]
    return [*twos, *random.sample(paired, 500), *two_pairs, *fours, ["4-4", "4-4", "6-3", "6-5"]]


@pytest.mark.parametrize(
    ("subject", "reader", "conditions", "groups"),
    [
        pytest.param(CARDS, card_phrases, ON_CARDS, card_groups, id="cards"),
        pytest.param(TILE_SUBJECT, tile_phrases, ON_TILES, tile_groups, id="tiles"),
        pytest.param(DICE, dice_phrases, ON_DICE, lambda: list(product(range(1, 7), repeat=3)), id="dice"),
    ],
)
@pytest.mark.exhaustive
def test_every_phrase_means_the_same_to_both(subject, reader, conditions, groups):
    phrases = subject.vocabulary.phrases
    # The examples are included, so that a phrase added to the product fails here until the auditor learns it.
    typed = [*conditions, *(phrase.example for phrase in phrases)]
    assert [
        each.example for each in phrases if not any(re.fullmatch(each.pattern, plain(t)) for t in typed)
    ] == []
    hands = [(pieces, subject.group(pieces)) for pieces in groups()]
    differ, never_tested = [], []
    for text in typed:
        audits, settles = condition(text, reader.phrase), read_condition(subject, text).test
        answers = [(audits(pieces), bool(settles(group)), pieces) for pieces, group in hands]
        differ += [(text, pieces, ours) for ours, theirs, pieces in answers if ours != theirs][:1]
        if len({ours for ours, _, _ in answers}) == 1:
            never_tested.append(text)
    assert not differ, differ
    assert never_tested == ALWAYS_THE_SAME.get(reader, []), never_tested


# Every hand is at least a pai gow, and five aces need the joker.
ALWAYS_THE_SAME = {card_phrases: ["pai gow or better", "nine-high or lower or better", "natural five aces"]}


def test_the_auditor_counts_120_hands_of_two_pairs_of_tiles_and_6720_of_one():
    two, one = (tile_phrases.phrase(words) for words in ("two pairs", "exactly one pair"))
    hands = list(combinations(TILES, 4))
    assert (sum(map(two, hands)), sum(map(one, hands))) == (120, 6720)


@pytest.mark.parametrize(
    "typed",
    [
        *(5, 0, "30 to 1", "3 To 2", "3:2", "7-to-2", "1,000 to 1", "2.5", "75 for 1", "7 for 2", "1 for 1"),
        *("3/2", "3-2", "Even money"),
        *("push", "Loses", "all the meter", "all of the meter", "100% of the meter", "12.5 % of the meter"),
    ],
)
def test_a_payout_means_the_same_to_both(typed):
    kind, figure = read_pays(typed)
    ours = {"to": 1001 * figure, "for": 1001 * figure - 1001, "share": 50_001 * figure - 1001}[kind]
    assert floor(ours) == pays.read_pays(typed).net(1001, progressive=kind == "share", meter=50_001)


@pytest.mark.parametrize("reader", [card_phrases, tile_phrases, dice_phrases])
def test_an_unknown_phrase_is_not_guessed_at(reader):
    with pytest.raises(UnreadableLine):
        condition("lucky hand", reader.phrase)
