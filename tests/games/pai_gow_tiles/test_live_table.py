"""A house's own tile games, dealt at a live table and verified from its ledger."""

from table_assist.audit.integrity.verify import verify
from table_assist.games.profiles.profile import load_profile
from table_assist.rounds import commands
from tests.support.casino import Dealer, staffed_floor

MIDDLING, WINS, LOSES = "5-5 3-2 6-5 3-3", "6-6 6-6 1-1 1-1", "6-1 5-1 5-2 6-2"


def deal(folder, profile, bets, dice, hands):
    """Deal one round, verify the ledger, and return each seat's net."""
    with staffed_floor(folder) as floor:
        dealer = Dealer(floor, profile=profile, feed=None)
        dealer.tap(commands.PlaceBets, {seat: commands.Stakes(stakes) for seat, stakes in bets.items()})
        dealer.tap(commands.CloseBets)
        dealer.tap(commands.EnterDice, dice)
        dealer.tap(commands.Turn)
        for place, tiles in hands.items():
            dealer.tap(commands.EnterPieces, place, tiles)
        dealer.tap(commands.ConfirmHands)
        nets = dealer.pay()
    assert verify(folder).ok
    return nets


def test_a_houses_own_way_side_bet_and_push_rule(tmp_path):
    settings = {
        "house_way": "ours",
        "house_way_lines": [{"when": "anything else", "front": "best high"}],
        "player_banking": False,
        "mains_push_when": [{"dealer_high": "7 points"}],
        "side_bets": {"lucky": {"limits": [100, 500], "lines": [{"dice": "triple", "pays": 30}]}},
    }
    profile = load_profile("pai-gow-tiles", settings=settings)
    bets = {1: {"main": 1000, "lucky": 100}}
    assert deal(tmp_path, profile, bets, (2, 2, 2), {"1": WINS, "dealer": MIDDLING}) == {1: 3000}


def test_a_card_room_settles_from_the_seat_that_the_dice_give(tmp_path):
    bets = {1: {"main": 4000}, 3: {"bank": 5000}, 5: {"main": 3000}}
    hands = {"1": WINS, "3": MIDDLING, "5": LOSES}
    # With seat 3 as 1, the count reaches seat 5 at 7.
    paid = deal(tmp_path, load_profile("pai-gow-tiles", "card-room"), bets, (1, 2, 4), hands)
    assert paid == {5: -3100, 1: 1900, 3: 900}
