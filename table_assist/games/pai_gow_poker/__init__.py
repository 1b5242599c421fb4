"""Pai Gow Poker: seven cards from a deck with a joker, set as five behind and two in front."""

from pathlib import Path

from table_assist.core import because
from table_assist.games.engine.game import Game, by_name, lazy, lazy_par_sheet
from table_assist.games.pai_gow_poker import rule_sheet, settle, steps
from table_assist.games.pai_gow_poker.house_ways import set_hand
from table_assist.games.pai_gow_poker.settings import NAME, SEATS, PokerSettings
from table_assist.games.side_bets.settle import ENVY
from table_assist.games.wagers.banking import BANKING_WAGERS
from table_assist.pieces.cards import DECK_WITH_JOKER

GAME = Game(
    name=NAME,
    title=because("Pai Gow Poker"),
    pack=DECK_WITH_JOKER,
    seats=SEATS,
    wagers=BANKING_WAGERS | by_name(ENVY),
    settings=PokerSettings,
    profile_folder=Path(__file__).parent / "profiles",
    settle=settle.settle,
    steps=steps.steps,
    to_round=steps.to_round,
    rule_sheet=rule_sheet.rule_sheet,
    par_sheet=lazy_par_sheet(__name__),
    house_way=set_hand.house_way,
    check_house_way=lazy(f"{__name__}.house_ways.every_hand", "check_house_way"),
    compare_house_ways=lazy(f"{__name__}.house_ways.every_hand", "compare_house_ways"),
)
