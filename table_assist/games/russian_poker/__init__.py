"""Russian Poker: five or six cards against the dealer, paid for up to two combinations."""

from pathlib import Path

from table_assist.games.game import Game
from table_assist.games.russian_poker import live, rules, settle
from table_assist.games.russian_poker.settings import NAME, RussianSettings
from table_assist.games.sheets import Par
from table_assist.games.stud import BOXES
from table_assist.pieces.cards import DECK
from table_assist.words import because


def _par_sheet(settings: RussianSettings) -> dict[str, Par]:
    from table_assist.games.russian_poker.odds import par_sheet

    return par_sheet(settings)


GAME = Game(
    name=NAME,
    title=because("Russian Poker"),
    rules=1,
    pack=DECK,
    seats=BOXES,
    settings=RussianSettings,
    profiles=Path(__file__).parent / "profiles",
    settle=settle.settle,
    steps=live.steps,
    to_round=live.to_round,
    rule_sheet=rules.rule_sheet,
    par_sheet=_par_sheet,
)
