"""The game's name, wagers and settings. The settings' values are in profiles/default.toml."""

from collections.abc import Collection, Mapping
from typing import Annotated, Literal

from msgspec import Meta

from table_assist.core import because
from table_assist.core.money import Stake
from table_assist.games.engine.game import WagerKind
from table_assist.games.side_bets.card_phrases import CARDS
from table_assist.games.side_bets.offer import OfferedSideBet
from table_assist.games.side_bets.settings import SideBetSettings
from table_assist.games.side_bets.subjects import SEAT, Subject
from table_assist.games.wagers.stud import Dealing, FiveCardPays, Odds

NAME = "russian-poker"
ANTES_IN_A_BET = 2

BET = WagerKind("bet", because("bet"))
INSURANCE = WagerKind("insurance", because("insurance"))
# Fees, of one Ante each.
DRAW = WagerKind("draw", because("draw"))
DEALER_CARD = WagerKind("dealer_card", because("dealer card"))

# A side bet sees the first five cards of a box or of the dealer, whatever is drawn or bought later.
DEALER_FIVE, UP = "dealer", "up_card"
_SUBJECTS = dict.fromkeys((SEAT, DEALER_FIVE, UP, "seat_and_up_card"), CARDS)


class BetPays(FiveCardPays, frozen=True):
    pair: Odds
    ace_king: Odds


class RussianSettings(SideBetSettings, frozen=True, kw_only=True):
    dealing: Dealing
    # A box can use ten cards and the dealer ten, so with a fifth box the deck could run out.
    max_boxes: Annotated[int, Meta(ge=1, le=4)]
    second_combination: Literal["listed", "any"]
    failed_purchase: Literal["forfeit", "push"]
    fewest_exchanged: Annotated[int, Meta(ge=1, le=5)]
    insurance_from: Literal[
        "pair", "two_pair", "three_of_a_kind", "straight", "flush", "full_house", "four_of_a_kind"
    ]
    insurance_up_to: Literal["half", "full"]
    redraw_same_rank: bool
    blind_boxes: bool
    pays: BetPays
    max_payout: Stake | None = None

    @property
    def subjects(self) -> Mapping[str, Subject]:
        return _SUBJECTS

    def to_claim(self, bets: Collection[str]) -> list[OfferedSideBet]:
        """Return the side bets among `bets` that look at the box's own cards, and so must be claimed."""
        return [self.offered[name] for name in bets if SEAT in self.looked_at([name])]
