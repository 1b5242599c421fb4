"""A settlement in the form that `resolve` prints and the ledger stores."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from table_assist.core import Reason, Words, say
from table_assist.games.engine.settlement import PaidFor, Result, SeatResult, Settlement, ShownHand


class SeatOutput(Struct, frozen=True, omit_defaults=True):
    seat: int
    net: int
    why: Words
    wagers: dict[str, Result]
    low: str = ""
    high: str = ""
    rule: Words | None = None
    ranking: Words | None = None
    combinations: list[PaidFor] | None = None
    house_wager: Result | None = None


class Output(Struct, frozen=True, omit_defaults=True, kw_only=True):
    """The output of `resolve`. Its texts are English when printed or stored, and otherwise `Reason`s."""

    game: str
    house_net: int
    dealer: ShownHand | None = None
    first_spot: int | None = None
    meters: dict[str, int] | None = None
    seats: list[SeatOutput]

    def with_texts(self, change: Callable[[Words], Words]) -> "Output":
        """Return a copy with `change` applied to each text, always in the same order."""

        def seat(part: SeatOutput) -> SeatOutput:
            paid = part.combinations and [replace(each, name=change(each.name)) for each in part.combinations]
            why = change(part.why)
            rule, ranking = part.rule and change(part.rule), part.ranking and change(part.ranking)
            return replace(part, why=why, combinations=paid, rule=rule, ranking=ranking)

        if dealer := self.dealer:
            rule, ranking = dealer.rule and change(dealer.rule), dealer.ranking and change(dealer.ranking)
            dealer = replace(dealer, rule=rule, ranking=ranking)
        return replace(self, dealer=dealer, seats=[seat(each) for each in self.seats])

    def texts(self) -> list[Words]:
        """Return the texts, in the order of `with_texts`."""
        found = []

        def collect(text: Words) -> Words:
            found.append(text)
            return text

        self.with_texts(collect)
        return found

    def reasons(self) -> tuple[Reason, ...]:
        return tuple(text for text in self.texts() if isinstance(text, Reason))

    def in_english(self) -> "Output":
        return self.with_texts(lambda text: say(text) if isinstance(text, Reason) else text)


def output_of(settlement: Settlement) -> Output:
    seats = [_seat(seat) for seat in settlement.seats]
    return Output(
        game=settlement.game,
        house_net=-sum([seat.net for seat in seats]),
        dealer=settlement.dealer,
        first_spot=settlement.first_spot,
        meters=settlement.meters,
        seats=seats,
    )


def as_json(settlement: Settlement) -> dict[str, Any]:
    output: dict[str, Any] = to_builtins(output_of(settlement).in_english())
    return output


def _seat(seat: SeatResult) -> SeatOutput:
    # Prepaid commission is part of the round's input, so the output leaves it out.
    wagers = {name: replace(each, prepaid=0) if each.prepaid else each for name, each in seat.wagers.items()}
    shown = seat.hand
    hand = shown.low, shown.high, shown.rule, shown.ranking, shown.combinations
    return SeatOutput(seat.seat, seat.net, seat.why, wagers, *hand, seat.house_wager)
