"""Tables that share a progressive meter."""

from table_assist.games.profiles.profile import load_profile
from table_assist.pit.meters.adjustments import AdjustMeter
from table_assist.pit.staff.members import AddMember
from table_assist.rounds import commands
from tests.support.casino import DEALERS, pai_gow_deck
from tests.support.pit.shift import HOUR, Shift

METER, SEED = "progressive", 1_000_000
# No two of these and `DEALERS` share a card.
JACKPOT, FIVE_ACES, NOTHING = "7H 8H 6H 5H 4H 3H 2H", "AS AH AD AC JK QD 9C", "QS QC TD 8C 6D 4C 2D"
BETS = {1: {"main": 1000, METER: 100}, 2: {"main": 1000, METER: 100}}


def progressive(**meter):
    """Pai Gow Poker with the built-in progressive, at any stake, and with these changes to its meter."""
    bet = {"meter": {"name": METER, "seed": SEED, "gains_percent": 20} | meter, "limits": [1, 10_000]}
    return load_profile("pai-gow-poker", "casino", {"side_bets": {METER: bet}})


class MeterTable(Shift):
    """A table with a dealer of its own."""

    def __init__(self, floor, id="T1", profile=None, **options):
        who = f"dealer-{id.lower()}"
        if who not in floor.pit.staff:
            floor.do(AddMember(who, who, "dealer"))
        super().__init__(floor, id, profile=profile or progressive(), who=who, **options)

    @property
    def level(self):
        return self.floor.pit.meters[METER].level

    def close_bets(self, bets=BETS):
        self.bet(bets)
        self.tap(commands.CloseBets)

    def show(self, hands):
        """From "no more bets" to the payout. Seats 1 and 2 hold nothing, unless `hands` says otherwise."""
        hands = {2 if 1 in hands else 1: NOTHING} | hands
        self.draw(pai_gow_deck(hands | {7: DEALERS})[:49])
        self.tap(commands.Turn)
        self.tap(commands.ConfirmHands)

    def enter(self, hands):
        """The same at a table with no shoe."""
        self.tap(commands.FinishDeal)
        self.tap(commands.Turn)
        for place, hand in ({2: NOTHING} | hands | {"dealer": DEALERS}).items():
            self.tap(commands.EnterPieces, str(place), hand)
        self.tap(commands.ConfirmHands)

    def to_payout(self, hands, bets=BETS):
        self.close_bets(bets)
        self.show(hands)

    def share(self, seat=1):
        [payout] = [each for each in self.step["payouts"] if each["seat"] == seat]
        return next((wager.get("share") for wager in payout["wagers"] if wager["name"] == METER), None)

    def approve(self):
        self.tap(commands.ApprovePayout, self.nets(), approver="supervisor")

    def finish(self):
        if self.step["held"]:
            self.approve()
        return self.pay()

    def round_of(self, hands, bets=BETS):
        self.to_payout(hands, bets)
        return self.finish()

    def misread(self, seat, hand):
        self.tap(commands.EnterPieces, str(seat), hand, approver="supervisor")
        self.tap(commands.ConfirmHands)

    def void(self, **more):
        self.tap(commands.VoidRound, "Misdeal", approver="supervisor", **more)

    def amend(self, kind, *args, **fields):
        self.do(kind(self.table.amendments, *args, **fields), self.who, "supervisor")

    def adjust(self, amount, reason="Carried over from the old meter"):
        command = AdjustMeter(METER, self.floor.pit.meters[METER].version, amount, reason)
        self.floor.do(command, "supervisor", None, "boss")

    def said(self):
        return [str(alert.say) for alert in self.floor.pit.alerts.values() if alert.kind == "meter"]


def two_days(floor, clock):
    """Day 1: 15,000.00 is carried over and three rounds are dealt, one of them void. Day 2: the jackpot."""
    profile = progressive(gains_percent=20.25)
    one, two = MeterTable(floor, "T1", profile), MeterTable(floor, "T2", profile)
    one.adjust(1_500_000)
    one.round_of({})
    two.close_bets({1: {"main": 1000, METER: 100}})
    one.round_of({}, {1: {"main": 1000, METER: 100}})
    two.void()
    clock.now += 24 * HOUR
    two.round_of({1: JACKPOT})
    return one, two
