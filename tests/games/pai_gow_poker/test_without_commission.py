"""The profiles whose main wagers push on some of the dealer's hands."""

import pytest

from table_assist import Refusal
from table_assist.games.pai_gow_poker import GAME as POKER
from tests.support.games.pai_gow_poker_rounds import DEALER, LOSES, WINS, nets, seat, settings, settled

QUEEN_HIGH = "QS JD 9H 7C 5D 3S 2C"
ACE_HIGH = "AH KD 9H 7C 5D 3S 2C"


@pytest.mark.parametrize(
    ("profile", "more"),
    [("queen-high", ["queen_high"]), ("face-up", ["ace_high", "progressive"]), ("nine-low", [])],
)
def test_each_builds_on_casino_with_no_commission_and_no_banking(profile, more):
    way = settings(profile)
    assert (way.house_way, way.envy, way.limits["main"]) == ("trump-plaza", True, (1000, 500000))
    assert (way.commission_percent, way.player_banking) == (0, False)
    assert list(way.offered) == ["bonus", "insurance", *more]


@pytest.mark.parametrize(
    ("profile", "dealer", "pushes"),
    [
        ("queen-high", QUEEN_HIGH, True),
        ("queen-high", "KS JD 9H 7C 5D 3S 2C", False),
        ("queen-high", "JD TD 9H 7C 5D 3S 2C", False),
        ("queen-high", "QS JD 9H 7C 5D 3S JK", False),
        ("queen-high", "QS JD 9H 7C 5D 3S 3C", False),
        ("queen-high", "QD JD 9D 7D 5D 3S 2C", False),
        ("queen-high", "QS JD 6H 4C 5D 3S 2C", False),
        ("face-up", ACE_HIGH, True),
        ("face-up", "JK KD 9H 8C 4D 3S 7C", True),
        ("face-up", "JK AH 9H 8C 4D 3S 7C", False),
        ("face-up", "JK KD 9H 4C 5D 3S 2C", False),
        ("face-up", QUEEN_HIGH, False),
        ("nine-low", DEALER, True),
        ("nine-low", "9C 2C KH QS JD TD 9H", True),
        ("nine-low", "KS KD 9H 9C 5D 3S 2C", False),
        ("nine-low", "KS KD TH 9C 5D 3S 2C", False),
        ("nine-low", "KS KD 8C 7C 5D 3S 2C", False),
    ],
)
def test_when_every_main_wager_pushes(profile, dealer, pushes):
    foul = seat(1, WINS, low="AS AD")
    [main] = settled(foul, dealer=dealer, profile=profile)["seats"][0]["wagers"].values()
    assert (main["outcome"], main["net"]) == (("push", 0) if pushes else ("lose", -10000))


def test_a_win_pays_in_full_unless_the_rule_pushes_it_and_side_bets_stand():
    winner = seat(1, WINS) | {"bets": {"main": 10000, "queen_high": 100}}
    loser = seat(2, "TS 8H 7D 5S 4H 3D 2S") | {"bets": {"main": 10000, "insurance": 100, "bonus": 500}}
    pushed = settled(winner, loser, seat(3, None, dead=True), dealer=QUEEN_HIGH, profile="queen-high")
    assert nets(pushed) == [5000, 2500 - 500, 0]
    assert pushed["seats"][0]["why"].startswith(
        "The dealer has a queen-high pai gow, so every main wager pushes"
    )
    assert pushed["seats"][2]["why"].startswith("Dead hand")
    assert nets(settled(winner, loser, profile="queen-high")) == [9900, -10000 + 2500 - 500]


def test_face_up_sets_a_seat_that_gives_no_low_the_house_way():
    # Six-six in front would push against this dealer, but the house way keeps both pairs behind.
    hand, dealer = "6S 6H 3D 3C AS 9D 8C", "7S 7H 7D AD QC 5D 2C"
    assert nets(settled(seat(1, hand), dealer=dealer, profile="face-up")) == [-10000]
    assert nets(settled(seat(1, hand, low="3D 3C"), dealer=dealer, profile="face-up")) == [0]


def test_a_round_of_one_dead_seat_needs_no_dealers_hand():
    assert nets(settled(seat(1, None, dead=True), dealer=None, profile="nine-low")) == [0]


def test_a_push_rule_may_look_at_the_dice():
    rules = {"profile": "default", "settings": {"start": "dice", "mains_push_when": [{"dice": "triple"}]}}
    assert nets(settled(seat(1, LOSES), dice=[2, 2, 2], **rules)) == [0]
    assert nets(settled(seat(1, LOSES), dice=[2, 2, 3], **rules)) == [-10000]
    with pytest.raises(Refusal, match="cannot be settled without the dice"):
        settled(seat(1, LOSES), **rules)


@pytest.mark.parametrize(
    ("profile", "changes"),
    [
        ("queen-high", {"player_banking": True}),
        ("casino", {"mains_push_when": [{"dealer": "pai gow"}]}),
        ("casino", {"dealer_face_up": True}),
    ],
)
def test_a_push_rule_or_a_face_up_hand_needs_the_house_to_bank(profile, changes):
    with pytest.raises(Refusal, match="needs the house to bank: set player_banking = false"):
        settings(profile, **changes)


@pytest.mark.parametrize(
    ("profile", "changes", "words"),
    [
        (
            "queen-high",
            {},
            ["The dealer has a queen-high pai gow", "A foul pushes", "bonus, insurance, queen high"],
        ),
        ("face-up", {"start": "number"}, ["before the players set theirs", "The shuffler's number"]),
        ("nine-low", {}, ["The dealer's low hand is nine-high", "There is no commission"]),
        ("card-room", {}, ["starts at the action seat", "once main wagers total 500.00 4.00"]),
    ],
)
def test_the_rule_sheet_follows_the_profile(profile, changes, words):
    sheet = POKER.rule_sheet(settings(profile, **changes))
    lines = [str(line) for section in sheet for line in section.lines]
    text = "\n".join(lines + [f"{name} {value}" for section in sheet for name, value in section.rows])
    assert [each for each in words if each not in text] == []
