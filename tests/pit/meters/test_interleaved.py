"""Several tables on one meter, with every step checked against books that the test keeps itself."""

import random
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import floor as whole

import pytest

from table_assist.audit.integrity.verify import verify
from table_assist.pit.disputes.void_paid_round import VoidPaidRound
from table_assist.rounds import commands
from tests.support.pit.meters import FIVE_ACES, JACKPOT, METER, SEED, MeterTable, progressive
from tests.support.pit.shift import HOUR
from tests.support.rounds import undo
from tests.support.simulated import report

RATE = Fraction("17.3571") / 100
# Seat 1's hands, which the dealer may misread for each other, with the share that each wins.
HANDS = {JACKPOT: 1, FIVE_ACES: Fraction(1, 10), "7H 8H 6H 5H JS JD 2H": 0}


@dataclass
class Played:
    stakes: dict = field(default_factory=dict)
    hand: str = ""
    share: int = 0

    @property
    def in_meter(self):
        reseeded = SEED if self.share and HANDS[self.hand] == 1 else 0
        return RATE * sum(self.stakes.values()) - self.share + reseeded


class Night:
    def __init__(self, floor, seed):
        self.dice, self.done = random.Random(seed), Counter()
        profile = progressive(gains_percent=17.3571)
        self.tables = [MeterTable(floor, f"T{n}", profile, feed=None) for n in (1, 2, 3)]
        self.open, self.paid, self.adjusted = {}, {}, 0

    @property
    def level(self):
        return SEED + self.adjusted + sum(each.in_meter for each in (self.open | self.paid).values())

    def step(self):
        table = self.dice.choice(self.tables)
        acts = {
            "bet": [self.close, self.close, self.close, self.void_paid, self.adjust],
            "deal": [self.show, self.show, self.show, self.reopen, self.void],
            "settle": [self.pay, self.pay, self.pay, self.misread, self.restake, self.dead, self.void],
        }
        act = self.dice.choice(acts[table.step["kind"]])
        act(table)
        self.done[act.__name__] += 1
        # A correction at one table may change the share that another shows.
        for each, round in self.open.items():
            round.share = (each.share() or 0) if round.hand else 0
        self.done["together"] += sum(bool(round.share) for round in self.open.values()) > 1

    def close(self, table):
        stakes = {seat: self.dice.randint(1, 999) for seat in (1, 2)}
        table.close_bets({seat: {"main": 1000, METER: stake} for seat, stake in stakes.items()})
        self.open[table] = Played(stakes)

    def reopen(self, table):
        undo(table, approver="supervisor")
        del self.open[table]

    def show(self, table):
        hand = self.open[table].hand = self.dice.choice(list(HANDS))
        due = whole(whole(self.level) * HANDS[hand])
        table.enter({1: hand})
        assert (table.share() or 0) == due

    def misread(self, table):
        self.open[table].hand = self.dice.choice(list(HANDS))
        table.misread(1, self.open[table].hand)

    def restake(self, table):
        stake = self.dice.randint(1, 999)
        table.tap(
            commands.CorrectStakes, 1, commands.Stakes({"main": 1000, METER: stake}), approver="supervisor"
        )
        if self.dice.random() < 0.5:
            undo(table, approver="supervisor")
        else:
            self.open[table].stakes[1] = stake

    def dead(self, table):
        if self.open[table].stakes.pop(2, None):
            table.tap(commands.RuleDead, 2, "Eight cards", approver="supervisor")

    def void(self, table):
        table.void()
        del self.open[table]

    def pay(self, table):
        if table.step["held"]:
            table.approve()
        else:
            table.pay()
            self.paid[table, table.table.rounds] = self.open.pop(table)

    def void_paid(self, table):
        for key in self.dice.sample(own := [key for key in self.paid if key[0] is table], min(1, len(own))):
            table.amend(VoidPaidRound, key[1], "Fouled deck")
            del self.paid[key]

    def adjust(self, table):
        table.adjust(amount := self.dice.randint(1, 500_000))
        self.adjusted += amount


@pytest.mark.parametrize("seed", range(3))
def test_the_meter_balances_to_the_fraction_of_a_cent(floor, clock, seed):
    night = Night(floor, seed)
    for _ in range(250):
        clock.now += HOUR // 4
        night.step()
        assert Fraction(floor.pit.meters[METER].level) == night.level
    assert len(+night.done) == 11
    assert verify(floor.folder).error is None

    days = report(floor.folder, "meters")
    assert len(days) > 2
    assert [day["exact_opening"] for day in days] == ["0", *(day["exact_closing"] for day in days[:-1])]
    assert Fraction(days[-1]["exact_closing"]) == night.level
    assert sum(day["shares_paid"] for day in days) == sum(
        each.share for each in (night.open | night.paid).values()
    )
    for day in days:
        added = day["seeds"] + day["gains"] - day["taken_back"] + day["adjustments"] - day["shares_paid"]
        assert day["opening"] + added == day["closing"]
