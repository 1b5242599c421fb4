"""The parts of a live round that both Pai Gow games share, whoever banks."""

from dataclasses import dataclass
from typing import Any

from msgspec import to_builtins

from table_assist.core import Reason, because
from table_assist.games.engine.steps import DEALER, Bet, Mark, Place, PublicState, Roll, Settle, Wager
from table_assist.games.wagers import bank_rotation, banking, card_room_rotation
from table_assist.games.wagers.banking import BANK, HOUSE, HOUSE_WAGER, Banker, BankingSettings
from table_assist.pieces.dice import first_spot


def spot_name(spot: Place) -> Reason:
    return because("the dealer") if spot == DEALER else because("seat {seat}", seat=int(spot))


@dataclass(frozen=True)
class PaiGowTable:
    """A round at a table of so many `seats`. Each answer follows `seen` as the round fills it in."""

    settings: BankingSettings
    seen: PublicState
    seats: int

    @property
    def banker(self) -> Banker | None:
        if self.settings.card_room:
            return card_room_rotation.live_banker(self.seen, self.seats)
        return bank_rotation.live_banker(self.seen)

    def bet_step(
        self,
        wagers: tuple[Wager, ...],
        marks: tuple[Mark, ...] = (),
        problem: Reason | None = None,
        *,
        rolls: bool = True,
    ) -> Bet:
        """Return the betting step: the game's own wagers, marks and problem, with the bank's added."""
        if self.settings.card_room:
            return card_room_rotation.bet_step(self.settings, self.seen, wagers, marks, problem, rolls=rolls)
        return bank_rotation.bet_step(self.settings, self.seen, self.seats, wagers, marks, problem)

    def roll_step(self) -> Roll:
        if banker := self.banker:
            return Roll(because("seat {seat} shakes the dice", seat=banker.seat))
        return Roll(because("shake the dice"))

    def number_step(self) -> Roll:
        """Return the step for a shuffler's number, which counts as the dice do: the banker is 1."""
        spots = self._to_the_right(banking.banking_spot(self.banker))
        return Roll(because("tap the number that the shuffler shows"), "start", spots)

    def dealing_order(self) -> tuple[Place, ...]:
        """Return every spot, empty or not, from the one that the dice or the shuffler's number gave."""
        dice, start = self.seen.dice, self.seen.start
        if dice:
            return self._to_the_right(first_spot(dice, banking.banking_spot(self.banker), self.seats + 1))
        assert start, "the table asks for the deal only once its start is in"
        return self._to_the_right(HOUSE if start == DEALER else int(start))

    def showdown_places(self) -> tuple[Place, ...]:
        """Return the live seats, then the dealer where that hand plays or decides a side bet."""
        seats = tuple(map(str, self.seen.live))
        return (*seats, DEALER) if self._dealer_shows else seats

    def taken_back(self, spots: tuple[Place, ...]) -> tuple[Place, ...]:
        playing = self.showdown_places()
        return tuple(spot for spot in spots if spot not in playing)

    def house_set_places(self) -> tuple[Place, ...]:
        """Return the hands that are always set the house way."""
        banker = self.banker
        co_banker = (str(banker.seat),) if banker and banker.co_bank else ()
        return (*co_banker, DEALER) if self._dealer_shows else co_banker

    def settle_step(self) -> Settle:
        if self.settings.card_room and (banker := self.banker):
            return card_room_rotation.settle_step(self.seen, banker)
        return bank_rotation.settle_step(self.seen)

    def to_round(self) -> dict[str, Any]:
        """Return `resolve`'s `dealer`, `banker` and `seats`, and its `dice` where they decide a wager."""
        round: dict[str, Any] = {}
        if self._dealer_shows:
            round["dealer"] = {"hand": self.seen.hand(DEALER)}
        if banker := self.banker:
            round["banker"] = to_builtins(banker)
        round["seats"] = [self._seat(seat) for seat in self.seen.seats]
        looked_at = self.settings.pushes_look_at | banking.side_bets_look_at(self.settings, self._live_bets)
        return round | {"dice": list(self.seen.dice)} if self.seen.dice and "dice" in looked_at else round

    @property
    def _live_bets(self) -> list[dict[str, int]]:
        return [self.seen.bets[seat] for seat in self.seen.live]

    @property
    def _dealer_shows(self) -> bool:
        return banking.dealer_plays(self.banker) or banking.dealer_decides(self.settings, self._live_bets)

    def _to_the_right(self, first: int) -> tuple[Place, ...]:
        spots = bank_rotation.to_the_right(first, self.seats + 1)
        return tuple(DEALER if spot == HOUSE else str(spot) for spot in spots)

    def _seat(self, seat: int) -> dict[str, object]:
        seen = self.seen
        entry: dict[str, object] = {"seat": seat}
        in_banker = (BANK.name, HOUSE_WAGER.name)
        if bets := {name: stake for name, stake in seen.bets[seat].items() if name not in in_banker}:
            entry["bets"] = bets
        if seat in seen.dead:
            return entry | {"dead": True}
        entry["hand"] = seen.hand(str(seat))
        if low := seen.lows.get(str(seat)):
            entry["low"] = " ".join(low)
        return entry
