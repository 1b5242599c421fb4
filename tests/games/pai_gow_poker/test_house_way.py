import pytest

from table_assist import Refusal, house_way
from tests.support.games.pai_gow_poker_rounds import GAME, ranks

# A hand, then its front by `flamingo` and by `trump-plaza`.
FRONTS = [
    ("KS JH 9D 7C 5S 3H 2D", "J9", "J9"),
    ("JK JH 9D 7C 6S 3H 3D", "AJ", "AJ"),
    ("AS AH AD KC 9S 4H 2D", "AK", "AK"),
    ("KS KH KD QC 9S 4H 2D", "Q9", "Q9"),
    ("9S 9H 9D 5C 5S 5H KD", "99", "99"),
    ("9S 9H 9D 5C 5S 3H 3D", "55", "55"),
    ("9S 9H 5C 5S 3H 3D AS", "99", "99"),
    ("JK AS AH KD QC JS 3H", "A3", "A3"),
    # Five aces
    ("JK AS AH AD AC KS KH", "KK", "KK"),
    ("JK AS AH AD AC QS QH", "AA", "AA"),
    # Full houses
    ("9S 9H 9D 2C 2S AH KD", "AK", "AK"),
    ("9S 9H 9D 2C 2S KH 7D", "K7", "22"),
    ("9S 9H 9D 2C 2S QH JD", "22", "22"),
    ("9S 9H 9D 3C 3S AH KD", "33", "33"),
    # Two pairs
    ("6S 6H 2D 2C QS 9H 8D", "Q9", "22"),
    ("6S 6H 2D 2C KS 9H 8D", "K9", "K9"),
    ("7S 7H 2D 2C QS 9H 8D", "22", "22"),
    ("TS TH 6D 6C KS 9H 2D", "66", "K9"),
    ("TS TH 7D 7C KS 9H 2D", "77", "77"),
    ("TS TH 7D 7C AS 9H 2D", "A9", "A9"),
    ("JS JH 5D 5C AS 9H 2D", "A9", "A9"),
    ("KS KH 6D 6C AS 9H 2D", "66", "A9"),
    ("JS JH 6D 6C KS 9H 2D", "66", "66"),
    ("JS JH 7D 7C AS 9H 2D", "77", "77"),
    ("AS AH 2D 2C KS 9H 7D", "22", "22"),
    # Four of a kind
    ("6S 6H 6D 6C 9S 4H 2D", "94", "94"),
    ("7S 7H 7D 7C TS 4H 2D", "77", "77"),
    ("TS TH TD TC JS 4H 2D", "J4", "TT"),
    ("TS TH TD TC KS 4H 2D", "K4", "K4"),
    ("7S 7H 7D 7C 2S 2H 2D", "22", "22"),
    ("JS JH JD JC KS 4H 2D", "JJ", "JJ"),
    ("KS KH KD KC AS 4H 2D", "KK", "A4"),
    ("KS KH KD KC TS TH 2D", "KK", "TT"),
    ("KS KH KD KC JS JH 2D", "JJ", "JJ"),
    ("AS AH AD AC 6S 6H 2D", "AA", "66"),
    ("AS AH AD AC 7S 7H 7D", "77", "77"),
    ("AS AH AD AC KS 7H 2D", "AA", "AA"),
    # Runs
    ("9S 8H 7D 6C 5S 4H 3D", "98", "98"),
    ("9S 9H 8D 7C 6S 5H 4D", "99", "99"),
    ("AS KS QS JS TS 9S 8H", "98", "AK"),
    ("9S 8S 7S 6S 5S AS KS", "AK", "AK"),
    ("9S 8S 7S 6S 5S 2S KH", "K2", "K9"),
    ("KH 9H 7H 6H 2H 8S 5D", "K2", "K2"),
    ("QH 9H 7H 6H 2H 8S 5D", "85", "Q2"),
    # A run and two pairs
    ("9S 9H 8D 8C 7S 6H 5D", "98", "88"),
    ("AS AH KD QC JS TH TD", "TT", "TT"),
    ("KS KH QD JC TS TH 9D", "TT", "TT"),
    ("KS KH QD JC TS 9H 9D", "K9", "99"),
    ("AS 5H 5D 4C 4S 3H 2D", "A3", "A3"),
    ("JK AH KD KC QS JH 3D", "K3", "KK"),
]


@pytest.mark.parametrize(("hand", "flamingo", "trump_plaza"), FRONTS)
def test_fronts(hand, flamingo, trump_plaza):
    fronts = [ranks(house_way(GAME, hand, profile)["low"]) for profile in ("default", "casino")]
    assert fronts == [flamingo, trump_plaza]


@pytest.mark.parametrize(
    ("hand", "profile", "low", "high"),
    [
        ("2C 3S 5D 7C 9H KD KS", "default", "9H 7C", "KS KD 5D 3S 2C"),
        ("2S 2H 3D 3C KS 9H 8D", "default", "KS 9H", "3D 3C 2S 2H 8D"),
        ("JK 9S 8H 6D 5C KS KH", "default", "KS KH", "9S 8H JK 6D 5C"),
        ("JK AH 9H 7H 4H QS JD", "default", "QS JD", "AH JK 9H 7H 4H"),
        # Of three nines, the one that makes the flush stays behind.
        ("9S 9H 9D KH 7H 4H 2H", "casino", "9S 9D", "KH 9H 7H 4H 2H"),
    ],
)
def test_the_best_back_is_left_and_spread_as_a_dealer_would(hand, profile, low, high):
    split = house_way(GAME, hand, profile)
    assert (split["low"], split["high"]) == (low, high)


def test_the_rule_is_the_line_that_fired():
    assert house_way(GAME, "9S 9H 5C 5S 3H 3D AS")["rule"] == "Three pairs: highest pair in front"


@pytest.mark.parametrize(
    ("hand", "cause"),
    [("AS KS QS JS TS 9S", "must be 7, not 6"), ("AS AS QS JS TS 9S 8S", "AS is already"), ("", "not 0")],
)
def test_a_hand_that_cannot_be_dealt_is_refused(hand, cause):
    with pytest.raises(Refusal, match=cause):
        house_way(GAME, hand)
