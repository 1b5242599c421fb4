"""A random mix of play, mistakes and what puts them right."""

import random
from contextlib import suppress

from table_assist.games.profiles import load_profile
from table_assist.pit import amends, drop, markers, results, tray
from table_assist.pit.alerts import Acknowledge
from table_assist.pit.house import House
from table_assist.pit.tables import SetHouse, TakeTable, set_up
from table_assist.refusal import Refusal
from table_assist.table import taps
from tests.books.felt import HOUR, Felt
from tests.casino import SHOE, pai_gow_deck

PLAYERS = (None, "A", "B", "C")
STEPS = 260


class Mix(Felt):
    """Each public method does one thing at random, or is refused."""

    def __init__(self, floor, id, who, dice):
        floor.do(set_up(f"Room {id[-1]}", load_profile("pai-gow-poker", "casino"), feed=SHOE), table=id)
        super().__init__(floor, id, who=who)
        self.dice = dice
        self.do(TakeTable())

    def tap(self, kind, *args, **fields):
        """No tap may be refused, or the round would stay open and the rest of the mix be empty."""
        try:
            return super().tap(kind, *args, **fields)
        except Refusal as refusal:
            if refusal.code != "needs_approval":
                raise AssertionError(f"{kind.__name__}: {refusal}") from refusal
        return self.tap(kind, *args, approver="supervisor", **fields)

    def some(self, most=90):
        return self.dice.randint(1, most) * 100

    def a_round(self):
        """A recent one as a rule, and now and then any."""
        return self.dice.randint(
            self.dice.choice([1, max(1, self.table.rounds - 2)]), max(1, self.table.rounds)
        )

    def bets(self):
        seats = self.dice.sample([1, 2, 3], self.dice.randint(1, 3))
        return {seat: {"main": 1000 + self.some()} | self.dice.choice([{}, {"bonus": 500}]) for seat in seats}

    def play_a_round(self):
        if self.table.closed:
            return None
        self.bet(self.bets())
        self.tap(taps.CloseBets)
        self.draw(pai_gow_deck({}, self.dice.random())[:49])
        if self.dice.random() < 0.06:
            return self.tap(taps.VoidRound, "Misdeal")
        self.tap(taps.Turn)
        self.tap(taps.ConfirmHands)
        paid, withheld = self.nets(), {}
        if self.step.get("held"):
            self.tap(taps.ApprovePayout, paid)
        for payout in self.step["payouts"]:
            seat, fee = payout["seat"], sum(wager.get("commission") or 0 for wager in payout["wagers"])
            match self.dice.randrange(9):
                case 0:
                    paid[seat] += self.some(9) - 450
                case 1:
                    paid[seat], withheld[seat] = 0, "disputed"
                case 2 if paid[seat] > 0:
                    paid[seat], withheld[seat] = paid[seat] // 2, "owed"
                case 3 | 4 if fee:
                    paid[seat], withheld[seat] = paid[seat] + self.dice.choice([fee, fee // 2]), "commission"
        return self.tap(taps.ConfirmPaid, paid, withheld)

    def record_a_result(self):
        if self.table.closed:
            return
        self.approved(results.AllowResults(True, "The shoe is down"))
        self.bet(bets := self.bets())
        self.tap(results.RecordResult, {seat: -each["main"] for seat, each in bets.items()})
        self.approved(results.AllowResults(False))

    def pay_what_is_owed(self):
        for debt in self.table.debts:
            self.approved(amends.PayOwed(debt.round, debt.seat))

    def claim(self):
        self.do(amends.RecordClaim(self.a_round(), self.dice.randint(1, 3), "Paid short"))

    def rule_on_disputes(self):
        for each in self.table.disputes:
            if each.claim is None:
                self.do(amends.RecordClaim(each.round, each.seat, "The bet was larger"))
            net = self.dice.choice([each.due, each.paid, 0, self.some(), -self.some()])
            self.approved(amends.RuleOnDispute(each.round, each.seat, net, "By the camera"))

    def correct_a_round(self):
        paid = {self.dice.randint(1, 3): self.some(200) - 12_050}
        self.approved(amends.CorrectRound(self.table.amendments, self.a_round(), paid, "Misread"))

    def void_a_paid_round(self):
        kept = self.dice.choice([(), (), (1,)])
        self.approved(amends.VoidPaidRound(self.table.amendments, self.a_round(), "Fouled deck", kept))

    def change_a_seat(self):
        self.seat(self.dice.randint(1, 3), self.dice.choice(PLAYERS))

    def sell_chips(self):
        self.buy_in(self.some(4000), self.dice.choice([None, 1, 2, 3]))

    def correct_a_buy_in(self):
        if latest := self.table.box.latest:
            number = self.dice.choice(latest).number
            self.approved(drop.CorrectBuyIn(self.table.box.version, number, self.some(4000), "Mistyped"))

    def give_credit(self):
        self.marker(self.some(), "A")
        marker = self.dice.choice([*self.floor.pit.markers.values()])
        by = self.dice.choice(["cash", "chips"])
        self.approved(markers.RepayMarker(marker.number, marker.balance, marker.balance // 2 + 1, by))

    def move_chips(self):
        if not self.table.closed:
            self.slip(self.dice.choice(["fill", "fill", "credit"]), 100 + self.some())
            self.do(drop.Tip(self.table.tips, self.some(5), 1))

    def record_an_outage(self):
        ended = self.floor.clock() - self.dice.choice([0, 0, 9 * HOUR, 500 * HOUR])
        before, after = self.chips(100_000), self.chips(95_000 + self.some())
        self.approved(
            tray.RecordGap(
                self.table.amendments, ended - 60_000, ended, before, after, "Power cut", self.some()
            )
        )

    def tray_count(self):
        return self.chips(max(10_000, self.table.tray.expected + self.dice.choice([0, 0, -2500, 100])))

    def close_or_open(self):
        if self.table.closed or self.table.tray.opener is None:
            self.open(5_000_000)
            self.do(TakeTable())
        else:
            self.pay_what_is_owed()
            self.approved(tray.CloseTable(self.table.tray.of.number, self.tray_count()))

    def change_the_shift(self):
        if self.table.tray.opener is not None:
            self.approved(tray.ChangeShift(self.table.tray.of.number, self.tray_count()))

    def count_boxes(self):
        for box in [each for each in self.floor.pit.boxes.values() if each.table == self.id]:
            self.pulled[box.number] = max(0, box.estimated + self.dice.choice([0, 0, 2000]))
            self.count(box.number)

    def acknowledge(self):
        for number in [*self.floor.pit.alerts][:1]:
            self.floor.do(Acknowledge(int(number)), "supervisor")


WEIGHTS = {
    Mix.play_a_round: 14,
    Mix.record_a_result: 1,
    Mix.pay_what_is_owed: 1,
    Mix.claim: 2,
    Mix.rule_on_disputes: 2,
    Mix.correct_a_round: 5,
    Mix.void_a_paid_round: 2,
    Mix.change_a_seat: 4,
    Mix.sell_chips: 4,
    Mix.correct_a_buy_in: 2,
    Mix.give_credit: 1,
    Mix.move_chips: 1,
    Mix.record_an_outage: 1,
    Mix.close_or_open: 3,
    Mix.change_the_shift: 2,
    Mix.change_box: 1,
    Mix.count_boxes: 2,
    Mix.acknowledge: 1,
}


def mixed(floor, clock, seed):
    """Plays about two gaming days at two tables, and pauses halfway and at the end."""
    dice = random.Random(seed)
    floor.do(SetHouse(House(timezone="Asia/Macau")))
    tables = [Mix(floor, "T1", "dealer", dice), Mix(floor, "T2", "relief", dice)]
    for step in range(1, STEPS + 1):
        clock.now += dice.choice([*[60_000] * 12, 2 * HOUR])
        table, [act] = dice.choice(tables), dice.choices([*WEIGHTS], WEIGHTS.values())
        if table.table.closed and dice.random() < 0.3:
            act = Mix.close_or_open
        with suppress(Refusal):
            act(table)
        if step % (STEPS // 2) == 0:
            yield
