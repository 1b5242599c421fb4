"""A card room's rules: the order in which a bank is used up, and the collection that everyone pays."""

from collections.abc import Iterable
from itertools import pairwise
from typing import Annotated, Literal

from msgspec import Meta, Struct

from table_assist.core import Reason, Refusal, because
from table_assist.core.money import Amount
from table_assist.core.validation import faults_at
from table_assist.games.engine.game import WagerKind
from table_assist.games.engine.sheets import Section
from table_assist.games.wagers.commission import CommissionSettings

COLLECTION = WagerKind("collection", because("collection"))

# What a par sheet adds to its note on the main wager.
EDGE_NOTE = (
    "The edge is the banker's, not the house's, on a wager that the bank covers in full."
    " It leaves out the collection, which is all that the house nets on it"
)


class BankersFee(Struct, frozen=True, forbid_unknown_fields=True):
    """The banker's collection once the main wagers in play total `wagers_from`."""

    wagers_from: Amount
    fee: Amount


class CardRoomSettings(CommissionSettings, frozen=True, kw_only=True):
    bank_covers: Literal["all", "in-order"] = "all"
    collection: Amount = 0
    banker_collection: Annotated[tuple[BankersFee, ...], Meta(max_length=20)] = ()
    most_banks_running: Annotated[int, Meta(ge=1, le=100)] = 2

    @property
    def card_room(self) -> bool:
        """Whether a player always banks, need not cover the table, and faces no hand of the dealer's."""
        return self.bank_covers == "in-order"

    def bankers_fee(self, wagered: int) -> int:
        return next((step.fee for step in reversed(self.banker_collection) if wagered >= step.wagers_from), 0)

    def check(self) -> None:
        super().check()
        if not self.card_room and (self.collection or self.banker_collection):
            with faults_at("collection" if self.collection else "banker_collection"):
                raise Refusal("bad_value", "a collection is taken only where bank_covers is 'in-order'.")
        for at, (lower, higher) in enumerate(pairwise(self.banker_collection), 1):
            if higher.wagers_from <= lower.wagers_from:
                with faults_at("banker_collection", at):
                    raise Refusal("bad_value", "each line's 'wagers_from' must be above the one before.")


def from_action(action: int, seats: Iterable[int]) -> list[int]:
    """Return the seats in the order of settlement: from `action` down to 1, then down from the highest."""
    return sorted(seats, key=lambda seat: (seat > action, -seat))


def short_of_bank(why: Reason, left: int) -> Reason:
    """Return the reason for a win or loss that is more than was left of the bank."""
    if not left:
        return because("{why}; but the bank was used up before this seat, so the wager pushes", why=why)
    return because("{why}; settled for {left:money}, all that was left of the bank", why=why, left=left)


def card_room_sections(settings: CardRoomSettings) -> list[Section]:
    lines = (
        because("a player banks every round, and the dealer's hand does not play"),
        because("copies go to the banker, who need not cover the table"),
        because("settlement starts at the action seat and moves to the right"),
        because("each win and each loss uses up that much of the bank, and a push uses none"),
        because("the wager at which the bank runs out is settled for what was left, and later ones push"),
        because(
            "rounds that a player may bank running: {most}; then the bank is offered on, to the right",
            most=settings.most_banks_running,
        ),
    )
    fees = [(because("each seat with a main wager"), settings.collection)] if settings.collection else []
    for step in settings.banker_collection:
        above = because("the banker, once main wagers total {total:money}", total=step.wagers_from)
        fees.append((above if step.wagers_from else because("the banker"), step.fee))
    rows = tuple((who, because("{amount:money}", amount=fee)) for who, fee in fees)
    note = because("paid to the house each round, win or lose; a dead hand or a void round gets it back")
    collection = [Section(COLLECTION.label, (note,), rows, pay_table=True)] if rows else []
    return [Section(because("banking"), lines), *collection]
