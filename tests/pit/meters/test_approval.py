"""What the supervisor is told of shares that need approval."""

from tests.support.pit.meters import FIVE_ACES, JACKPOT


def test_every_seat_that_wins_a_share_is_named(one):
    one.to_payout({1: JACKPOT, 2: FIVE_ACES})
    with one.refused("payout_held", "Seats 1, 2 each win a share"):
        one.pay()
