"""Setting seven cards by a profile's house way and its exceptions."""

from table_assist.games.engine.round_input import HandReader
from table_assist.games.engine.settlement import Split
from table_assist.games.pai_gow_poker.house_ways.exceptions import set_by_exception
from table_assist.games.pai_gow_poker.house_ways.hand import PokerHand
from table_assist.games.pai_gow_poker.house_ways.settings import PokerWaySettings
from table_assist.pieces.cards import DECK_WITH_JOKER
from table_assist.pieces.pack import Piece

_DECK = frozenset(DECK_WITH_JOKER.pieces)


def house_way(settings: PokerWaySettings, cards: tuple[Piece, ...]) -> Split:
    if len(cards) != 7 or len(_DECK.intersection(cards)) != 7:
        HandReader(DECK_WITH_JOKER).take(cards, 7)
    return set_hand(settings, PokerHand(cards, settings.wheel))


def set_hand(settings: PokerWaySettings, hand: PokerHand) -> Split:
    """Set the hand, or refuse one that the way leaves unset or fouls."""
    if settings.house_way_exceptions and (split := set_by_exception(settings.house_way_exceptions, hand)):
        return split
    _, front, sentence = settings.way.front(hand)
    return hand.split(front, sentence)
