"""How the simulated player draws: sensible for the built-in pay table, and short enough to state."""

from collections import Counter
from collections.abc import Sequence

from table_assist.games.poker_hands import five_cards
from table_assist.games.poker_hands.five_cards import ACE, JACK, KING, RANK_OF, TEN, Category
from table_assist.games.russian_poker.ranking import qualifies
from table_assist.games.russian_poker.settings import RussianSettings
from table_assist.pieces.pack import Piece

_STRAIGHTS = [{ACE, 2, 3, 4, 5}, *(set(range(low, low + 5)) for low in range(2, 11))]


def buys_from(settings: RussianSettings) -> int:
    """Return the odds from which a card for the dealer is worth more than the Ante that it gives up."""
    return 6 if settings.failed_purchase == "forfeit" else 4


def description(settings: RussianSettings) -> str:
    more = ""
    if settings.fewest_exchanged == 1:
        more += " Never exchange one card: a sixth costs the same and gives none up."
    if settings.fewest_exchanged > 2:
        more += f" Stand where that would exchange fewer than {settings.fewest_exchanged}."
    if any(not rule.dealer for rule in settings.mains_push_when):
        more += " Stand and bet when the up card shows that the Ante and the Bet push."
    return (
        "The first that applies: stand on four of a kind or two pair; exchange two with three of a kind; "
        "buy a sixth card with a straight or better, four to a flush, an open straight draw, or an inside "
        "draw with a pair below jacks; stand on sevens or better; exchange down to three to a royal flush, "
        "a pair, or ace and king; stand against an up card of ace or king; otherwise exchange all but the "
        "highest card, or all five if it is below a jack. Bet a pair or better, or ace and king while "
        "holding the up card's rank. Buy the dealer a card when the Bet would pay "
        f"{buys_from(settings)} to 1 or more. Never insure.{more} The best play would give a lower edge."
    )


def draw(hand: Sequence[Piece], up_card: int, fewest_exchanged: int = 2) -> tuple[list[Piece], int]:
    """Return the cards to keep, and how many to draw."""
    kept, drawn = _wanted(hand, up_card)
    return (list(hand), 0) if 0 < len(hand) - len(kept) < fewest_exchanged else (kept, drawn)


def _wanted(hand: Sequence[Piece], up_card: int) -> tuple[list[Piece], int]:
    five = five_cards.strength(hand)
    kind, top = five_cards.category(five), five_cards.ranks(five)[0]
    held = {RANK_OF[card] for card in hand}
    suit, suited = Counter(card[1] for card in hand).most_common(1)[0]
    pair = top if kind == Category.PAIR else 0
    fills_a_straight = set().union(*(run - held for run in _STRAIGHTS if len(run - held) == 1))
    royal = [card for card in hand if card[1] == suit and RANK_OF[card] >= TEN]

    def keep(*kept_ranks: int) -> tuple[list[Piece], int]:
        kept = [card for card in hand if RANK_OF[card] in kept_ranks]
        return kept, 5 - len(kept)

    if kind in (Category.FOUR_OF_A_KIND, Category.TWO_PAIR):
        return list(hand), 0
    if kind == Category.THREE_OF_A_KIND:
        return keep(top)
    if kind >= Category.STRAIGHT or suited == 4 or len(fills_a_straight) >= (1 if 0 < pair < JACK else 2):
        return list(hand), 1
    if pair >= 7:
        return list(hand), 0
    if len(royal) == 3:
        return royal, 2
    if pair:
        return keep(pair)
    if qualifies(five):
        return keep(ACE, KING)
    if up_card >= KING:
        return list(hand), 0
    return keep(top) if top >= JACK else keep()
