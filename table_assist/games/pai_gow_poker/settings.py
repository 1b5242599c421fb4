"""The game's name, wagers and settings. The settings' values are in profiles/default.toml."""

from collections.abc import Mapping
from typing import Literal

from msgspec.structs import replace

from table_assist.core import Refusal
from table_assist.core.money import Stake
from table_assist.core.validation import faults_at
from table_assist.games.pai_gow_poker.bonus import BonusPays, EnvyPays, bonus_lines
from table_assist.games.pai_gow_poker.house_ways.settings import PokerWaySettings
from table_assist.games.side_bets.card_phrases import CARDS, SET_CARDS
from table_assist.games.side_bets.definition import BONUS, SideBet
from table_assist.games.side_bets.dice_phrases import DICE
from table_assist.games.side_bets.subjects import Subject

NAME = "pai-gow-poker"

# The deck makes seven hands, and one is the dealer's.
SEATS = 6

_SUBJECTS = {"seat": CARDS, "dealer": CARDS, "dealer_low": SET_CARDS, "dealer_high": SET_CARDS}


class PokerSettings(PokerWaySettings, frozen=True, kw_only=True):
    dealing: Literal["one-at-a-time", "packets"]
    start: Literal["first-seat", "dice", "number"]
    dealer_face_up: bool
    bonus_pays: BonusPays
    envy: bool
    envy_minimum: Stake
    envy_pays: EnvyPays

    @property
    def subjects(self) -> Mapping[str, Subject]:
        return _SUBJECTS | {"dice": DICE} if self.start == "dice" else _SUBJECTS

    def check(self) -> None:
        super().check()
        if self.dealer_face_up and self.player_banking:
            with faults_at("dealer_face_up"):
                raise Refusal(
                    "bad_value", "a face-up hand needs the house to bank: set player_banking = false."
                )

    def completed(self, name: str, side_bet: SideBet) -> SideBet:
        if name != BONUS or side_bet.lines:
            return side_bet
        lines = bonus_lines(self.bonus_pays, self.envy_pays if self.envy else None)
        return replace(side_bet, lines=lines, envy_minimum=side_bet.envy_minimum or self.envy_minimum)
