"""Players who take the bank at the Pai Gow games: now and then in a casino, and always in a card room."""

from hardware_sim.bots.console_session import RoundStuck
from hardware_sim.bots.dealer import DealerBot
from hardware_sim.casino.bankroll import RED_CHIP
from hardware_sim.casino.dealt_round import DEALER, Bank, RealFelt

# Values of the banker's mark.
_CO_BANK, _NO_HOUSE_WAGER = 1, 2


class BankingDealer(DealerBot):
    """A dealer whose players may bank."""

    MAIN = "main"

    # In a card room: the seat that banked the last paid round, and how many running this dealer has seen.
    _run = (0, 0)

    @property
    def fewest_players(self) -> int:
        return 2 if self.terms.is_card_room else 1

    def offer_the_bank(self, seats: list[int]) -> None:
        last = self.last
        if self.terms.is_card_room:
            self._bank_in_a_card_room(seats)
        elif self.settings["player_banking"] and last and not last.bank:
            may_bank = [seat for seat in seats if seat in last.live]
            if may_bank and self.rare_chance(0.4):
                seat = self.random.choice(may_bank)
                self._bank_in_a_casino(seat, last.bets[seat]["main"])

    def can_repeat(self, last: RealFelt) -> bool:
        if not self.terms.is_card_room:
            return super().can_repeat(last)
        return last is self.last and self._run[0] in self._offered()

    def repeat_bets(self, last: RealFelt) -> None:
        super().repeat_bets(last)
        if last.bank:
            self.felt.bank = Bank(last.bank.seat, 0, shared=False)
            self.felt.marks.pop(last.bank.seat, None)

    def paid(self) -> None:
        super().paid()
        if self.terms.is_card_room and (bank := self.felt.bank):
            self._run = bank.seat, 1 + (self._run[1] if self._run[0] == bank.seat else 0)

    def step_in(self) -> None:
        super().step_in()
        self._run = (0, 0)

    def place_action(self, first_spot: str | None) -> None:
        """Put a card room's action on the first wager at or to the right of the spot that has it.

        That is the one the dealer marked, or else `first_spot`, or else the next after the last round's.
        """
        felt, last = self.felt, self.last
        if not (self.terms.is_card_room and felt.bank):
            return
        before = last.bank.action if last and last.bank else felt.bank.seat
        by_lot = before - 1 if first_spot is None else 0 if first_spot == DEALER else int(first_spot)
        start = felt.mark(felt.bank.seat, "action") or by_lot
        players = [seat for seat in felt.seats if seat != felt.bank.seat]
        felt.bank = felt.bank._replace(action=max([each for each in players if each <= start] or players))

    def _offered(self) -> list[int]:
        """Return the seats that the screen lets bank."""
        return [
            seat for each in self.screen.round["wagers"] if each["name"] == "bank" for seat in each["seats"]
        ]

    def _bank_in_a_card_room(self, seats: list[int]) -> None:
        felt, (holder, rounds) = self.felt, self._run
        offered = self._offered()
        if holder in offered and rounds >= self.settings["most_banks_running"]:
            raise RoundStuck(f"seat {holder} has banked {rounds} running, and is offered the bank again")
        takers = [seat for seat in seats if seat in offered]
        seat = holder if holder in takers and self.chance(0.6) else self.random.choice(takers)
        against = sum(bets["main"] for box, bets in felt.bets.items() if box != seat)
        short = self.amount(1 if self.habits.erratic else min(RED_CHIP, against), against)
        felt.bets[seat] = {"bank": self.random.choice((short, short, against, against + 5000))}
        felt.bank = Bank(seat, 0, shared=False)
        # A dealer who has just taken over does not know where the action was.
        if self.last is None or self.chance(0.5):
            felt.marks[seat] = {"action": self.random.randint(1, self.SEATS)}

    def _bank_in_a_casino(self, seat: int, last_wager: int) -> None:
        felt, erratic = self.felt, self.habits.erratic
        bets = felt.bets[seat] = {}
        against = sum(each.get("main", 0) for each in felt.bets.values())
        # Co-banking halves every stake, which other players avoid unless each half is whole chips.
        halves = erratic or not any(each.get("main", 0) % (2 * RED_CHIP) for each in felt.bets.values())
        with_players = ["co-bank", "co-bank"] * halves + ["none"] if against else []
        way = self.random.choice(["usual", "usual", "less", *with_players])
        least = 1 if erratic else min(last_wager, self.screen.view["limits"]["main"][0])
        house_wager = {"usual": last_wager, "less": self.amount(least, last_wager)}.get(way, 0)
        felt.bank = Bank(seat, house_wager, shared=way == "co-bank")
        cover = (against + 1) // 2 if felt.bank.shared else against + house_wager
        bets["bank"] = cover + self.random.choice((0, 0, 5000))
        if way == "less":
            bets["house_wager"] = house_wager
        elif way != "usual":
            felt.marks[seat] = {"banking": _CO_BANK if felt.bank.shared else _NO_HOUSE_WAGER}
