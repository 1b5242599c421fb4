import pytest

from table_assist.core import Refusal
from table_assist.pit.disputes.claims_and_rulings import RecordClaim, RuleOnDispute
from table_assist.pit.disputes.correct_paid_round import CorrectRound
from table_assist.pit.disputes.void_paid_round import VoidPaidRound
from table_assist.pit.meters.paid_rounds import MeterCorrection
from table_assist.pit.tables.rounds import RECENT
from table_assist.rounds import commands
from tests.support.pit.meters import JACKPOT, METER, SEED

CARRIED = 2_500_000


@pytest.fixture
def won(one):
    """Seat 1 has been paid 25,000.40 in round 1, and round 2 has fed the new meter."""
    one.adjust(CARRIED - SEED)
    one.round_of({1: JACKPOT})
    one.round_of({})
    return one


@pytest.mark.parametrize("age", [0, RECENT])
def test_a_void_takes_back_the_gain_and_the_seed_and_puts_back_the_share(won, age):
    won.void_rounds(age)
    won.amend(VoidPaidRound, 1, "Fouled deck")
    assert won.level == CARRIED + 40
    with won.refused("stale"):
        won.amend(VoidPaidRound, 1, "Fouled deck")


def test_a_seat_that_is_not_put_back_keeps_its_share_and_its_gain(won):
    won.amend(VoidPaidRound, 1, "Fouled deck", kept=(1,))
    assert won.level == SEED + 20


@pytest.mark.parametrize("age", [0, RECENT])
def test_a_correction_restates_a_share_and_a_later_void_starts_from_that(won, age):
    won.void_rounds(age)
    with won.refused("bad_value", "Say what share"):
        won.amend(CorrectRound, 1, {1: -2_250_036}, "It was five aces")
    tenth = MeterCorrection(METER, 1, 100, 250_004)
    won.amend(CorrectRound, 1, {1: -2_250_036}, "It was five aces", meters=(tenth,))
    assert won.level == CARRIED + 80 - 250_004
    won.amend(VoidPaidRound, 1, "Fouled deck")
    assert won.level == CARRIED + 40


def test_a_correction_pays_a_missed_jackpot_and_restarts_the_meter(one):
    one.round_of({})
    one.round_of({})
    whole = MeterCorrection(METER, 2, 100, SEED + 40, empties=True)
    one.amend(CorrectRound, 1, {2: SEED + 40}, "Misread", meters=(whole,))
    assert one.level == SEED + 40


def test_a_stake_is_corrected_with_no_chips_moved(one):
    one.round_of({}, {1: {"main": 1000}})
    for stake, level in ((500, SEED + 100), (0, SEED)):
        one.amend(CorrectRound, 1, {}, "Stake mistyped", meters=(MeterCorrection(METER, 1, stake),))
        assert one.level == level


@pytest.mark.parametrize(
    ("corrections", "words"),
    [
        ([("other", 1, 100)], "no meter 'other'"),
        ([(METER, 5, 100)], "Seat 5 was not in round"),
        ([(METER, 1, 0, 500)], "with no stake"),
        ([(METER, 1, 100, 0, True)], "Say what share"),
        ([(METER, 1, 100, 2 * SEED)], "does not hold"),
        ([(METER, 1, 200), (METER, 1, 300)], "twice"),
        ([(METER, 1, 100)], "Say what a seat is to be given"),
    ],
)
def test_a_correction_that_makes_no_sense_is_refused(one, corrections, words):
    one.round_of({})
    with pytest.raises(Refusal, match=words):
        one.amend(CorrectRound, 1, {}, "Why", meters=tuple(MeterCorrection(*each) for each in corrections))
    assert one.level == SEED + 40


def test_a_ruling_against_a_disputed_share_puts_it_back(one):
    one.to_payout({1: JACKPOT})
    one.approve()
    one.tap(commands.ConfirmPaid, one.nets() | {1: 0}, {1: "disputed"})
    one.do(RecordClaim(1, 1, "It is mine"), "supervisor")
    with one.refused("bad_value", "Say what share"):
        one.do(RuleOnDispute(1, 1, 0, "Cards were switched"), "supervisor", "boss")
    ruling = RuleOnDispute(1, 1, 0, "Cards were switched", meters=(MeterCorrection(METER, 1, 100),))
    with one.refused("needs_approval"):
        one.do(ruling, "supervisor")
    one.do(ruling, "supervisor", "boss")
    assert one.level == SEED + 40


@pytest.mark.parametrize("bets", [{"main": 1000}, {"main": 1000, METER: 100}])
def test_a_correction_that_may_pay_a_share_and_leaves_the_meter_raises_an_alert(one, bets):
    one.round_of({}, {1: bets})
    one.adjust(SEED)
    one.amend(CorrectRound, 1, {1: 2000}, "The main wager won")
    assert len(one.said()) == 1
    one.amend(CorrectRound, 1, {1: 100_002}, "It was five aces")
    assert "1,000.02, and none of it came out of the meter" in one.said()[-1]


def test_a_ruling_that_may_pay_a_share_raises_an_alert_unless_it_gives_the_share(one):
    for number, meters in ((1, (MeterCorrection(METER, 1, 100, 100_004),)), (2, ())):
        one.round_of({})
        one.do(RecordClaim(number, 1, "It was five aces"), "supervisor")
        one.do(RuleOnDispute(number, 1, 100_854, "It was", meters=meters), "supervisor", "boss")
        assert len(one.said()) == (not meters)


def test_a_void_cannot_cancel_a_share_that_is_owed_and_leave_it_out_of_the_meter(one):
    one.adjust(CARRIED - SEED)
    one.to_payout({1: JACKPOT})
    one.approve()
    one.tap(commands.ConfirmPaid, one.nets() | {1: 0}, {1: "owed"})
    with one.refused("not_now", "owed or in dispute"):
        one.amend(VoidPaidRound, 1, "Fouled deck", kept=(1,))
    one.amend(VoidPaidRound, 1, "Fouled deck")
    assert one.level == CARRIED
