"""The par sheets of the side bets."""

from table_assist.games.engine.sheets import Par
from table_assist.games.pai_gow_poker.hand_arrays import hand_classes, house_fronts
from table_assist.games.pai_gow_poker.settings import PokerSettings
from table_assist.games.side_bets import card_odds
from table_assist.games.side_bets.card_odds import Bits, Source
from table_assist.pieces.cards import DECK_WITH_JOKER


def side_bet_pars(settings: PokerSettings) -> dict[str, Par]:
    """Return each side bet's odds. Every hand is set only if a line looks at the dealer's set hand."""
    classes = hand_classes()

    def low(hands: Bits) -> Bits:
        return house_fronts(settings)[classes.place_of(hands)]

    def high(hands: Bits) -> Bits:
        return (classes.bits ^ house_fronts(settings))[classes.place_of(hands)]

    sources = {
        "seat": Source(seat=7),
        "dealer": Source(table=7),
        "dealer_low": Source(table=7, part=low, size=2),
        "dealer_high": Source(table=7, part=high, size=5),
    }
    deck = len(DECK_WITH_JOKER.pieces)
    return card_odds.side_bet_pars(settings, deck, sources, (classes.bits, classes.ways))
