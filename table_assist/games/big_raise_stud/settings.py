"""The game's name, wagers and settings. The settings' values are in profiles/default.toml."""

from collections.abc import Mapping
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import asdict, replace

from table_assist.core import because
from table_assist.core.money import Stake
from table_assist.games.engine.game import WagerKind
from table_assist.games.side_bets.card_phrases import CARDS
from table_assist.games.side_bets.definition import BONUS, SideBet, SideBetLine
from table_assist.games.side_bets.settings import SideBetSettings
from table_assist.games.side_bets.subjects import Subject
from table_assist.games.wagers.stud import BOXES, Dealing, FiveCardPays, Odds

NAME = "big-raise-stud"
ANTES_IN_A_RAISE = (1, 2, 3, 4)

RAISE = WagerKind("raise", because("raise"))

_SUBJECTS = dict.fromkeys(("seat", "community", "seat_and_community"), CARDS)


class MainPays(FiveCardPays, frozen=True):
    tens_or_better: Odds
    sixes_to_nines: Odds


class ThreeCardPays(Struct, frozen=True, forbid_unknown_fields=True):
    straight_flush: Odds
    three_of_a_kind: Odds
    straight: Odds
    flush: Odds
    pair: Odds


class BigRaiseSettings(SideBetSettings, frozen=True, kw_only=True):
    dealing: Dealing
    blind_raise: bool
    max_boxes_per_player: Annotated[int, Meta(ge=1, le=BOXES)]
    extra_boxes_blind: bool
    bonus_offered: bool
    bonus_survives_fold: bool
    pays: MainPays
    bonus_pays: ThreeCardPays
    max_payout: Stake | None = None

    @property
    def subjects(self) -> Mapping[str, Subject]:
        return _SUBJECTS

    def completed(self, name: str, side_bet: SideBet) -> SideBet | None:
        if name != BONUS:
            return side_bet
        pays = {key.replace("_", " "): odds for key, odds in asdict(self.bonus_pays).items()}
        lines = [SideBetLine(name=hand, seat=hand, pays=odds) for hand, odds in pays.items()]
        lines.append(SideBetLine(name="anything lower", pays="lose"))
        stands = side_bet.stands_on_fold and self.bonus_survives_fold
        bonus = replace(side_bet, lines=side_bet.lines or tuple(lines), stands_on_fold=stands)
        return bonus if self.bonus_offered else None

    @property
    def takes_blind_raises(self) -> bool:
        """Whether any box may raise before the deal. A blind extra box must, even if no other may."""
        return self.blind_raise or (self.extra_boxes_blind and self.max_boxes_per_player > 1)
