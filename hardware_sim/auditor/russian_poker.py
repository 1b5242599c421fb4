"""What each box is due at Russian Poker."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from hardware_sim.auditor import poker as p
from hardware_sim.auditor.profile_lines import Subjects
from hardware_sim.auditor.side_bets import Due, with_side_bets
from hardware_sim.auditor.terms import Terms
from hardware_sim.casino.dealt_round import BOUGHT, DEALER, UP_CARD, RealFelt

# Combinations of fewer than five cards, by how often each rank is in them.
_SMALL = {(2,): p.PAIR, (2, 2): p.TWO_PAIR, (3,): p.TRIPS, (4,): p.QUADS}
_OF_FIVE = (p.STRAIGHT, p.FLUSH, p.FULL_HOUSE, p.STRAIGHT_FLUSH, p.ROYAL)
# An ace and a king are the only high cards that pay.
COMBINATIONS = ("ace_king", *p.NAMES[p.PAIR :])


def due(terms: Terms, felt: RealFelt) -> Due:
    table = dealers_cards(felt)
    mains = {seat: _net(terms, felt, seat, terms.mains_push(table)) for seat in felt.live}
    folded = [seat for seat in felt.live if felt.decided("play", seat).option == "fold"]
    unclaimed = [seat for seat in felt.live if felt.decided("draw", seat).option not in ("claim", "")]
    # A box that stands and bets shows its first five cards at the showdown: too late, except to earn envy.
    stood = [
        seat for seat in unclaimed if felt.decided("draw", seat).option == "stand" and seat not in folded
    ]
    shown = {seat: felt.pieces[str(seat)] for seat in felt.live if seat in stood or seat not in unclaimed}
    return with_side_bets(terms, felt, mains, shown, table, folded, unclaimed)


def dealers_cards(felt: RealFelt) -> Subjects:
    return {"dealer": felt.pieces[DEALER] + felt.pieces[UP_CARD], "up_card": felt.pieces[UP_CARD]}


def qualifies(five: Sequence[str]) -> bool:
    return p.rank(five) >= (p.HIGH_CARD, p.ACE, p.KING)


def bet_wins(terms: Terms, ante: int, hand: Sequence[str]) -> int:
    return terms.capped(2 * ante * odds(terms, hand))


def odds(terms: Terms, hand: Sequence[str]) -> int:
    pays = [terms.settings["pays"].get(name, 0) for name in COMBINATIONS]
    any_second = terms.settings["second_combination"] == "any"
    if not (firsts := list(_combinations(p.best_five(hand)))):
        return 0
    category, first = max(firsts)
    seconds = (
        pays[second]
        for second, cards in _combinations(hand)
        if set(cards) - set(first)
        and (any_second or len(cards) == 2 or (len(cards) == 5 and _ranks(cards) != _ranks(first)))
    )
    return int(pays[category] + max(seconds, default=0))


def _ranks(cards: Sequence[str]) -> list[str]:
    return sorted(card[0] for card in cards)


def _combinations(hand: Sequence[str]) -> Iterator[tuple[int, tuple[str, ...]]]:
    """Every set of cards that makes a combination with no kicker, with its category."""
    for size in (2, 3, 4, 5):
        for cards in combinations(hand, size):
            ranks = _ranks(cards)
            if ranks == ["A", "K"]:
                yield p.HIGH_CARD, cards
            elif size == 5 and (category := p.rank(cards)[0]) in _OF_FIVE:
                yield category, cards
            elif (shape := tuple(map(ranks.count, set(ranks)))) in _SMALL:
                yield _SMALL[shape], cards


def _net(terms: Terms, felt: RealFelt, seat: int, pushes: bool) -> int:
    ante, insurance = felt.bets[seat]["ante"], felt.decided("insurance", seat).amount
    draws = (felt.decided(question, seat).option for question in ("draw", "claimed-draw"))
    net = -ante if any(option.startswith(("sixth", "exchange")) for option in draws) else 0
    if felt.decided("play", seat).option == "fold":
        return net - ante

    dealer = dealers_cards(felt)["dealer"]
    net += -insurance if qualifies(dealer) else insurance
    if pushes:
        return net
    if not qualifies(dealer):
        if felt.decided("buy", seat).option != "buy":
            return net + ante
        net -= ante
        # The last card drawn is the one that stands.
        bought = [cards for place, cards in felt.pieces.items() if place.startswith(BOUGHT)][-1]
        dealer = sorted(dealer, key=p.value)[:-1] + bought
        if not qualifies(dealer):
            return net - ante if terms.settings["failed_purchase"] == "forfeit" else net

    hand = felt.hand(seat)
    box_rank, dealer_rank = p.rank(p.best_five(hand)), p.rank(dealer)
    if box_rank > dealer_rank:
        return net + bet_wins(terms, ante, hand)
    return net if box_rank == dealer_rank else net - 3 * ante
