"""A round of Russian Poker as `resolve` takes it, read and checked against the rules."""

from typing import Literal, NamedTuple

from msgspec import Struct

from table_assist.core import Reason, Refusal, because
from table_assist.core.money import Amount, Stake
from table_assist.games.engine.round_input import (
    DealerInput,
    HandReader,
    RoundPart,
    SeatInput,
    check_seats,
    parse_hand,
    refusal_at,
)
from table_assist.games.poker_hands.five_cards import RANK_OF, Strength, hand_name, strength
from table_assist.games.russian_poker.ranking import highest, qualifies
from table_assist.games.russian_poker.settings import DEALER_FIVE, INSURANCE, UP, RussianSettings
from table_assist.games.side_bets.subjects import SUBJECT_NAMES
from table_assist.games.wagers.stud import BOXES, check_stakes
from table_assist.pieces.cards import DECK
from table_assist.pieces.pack import Piece

Cards = tuple[Piece, ...]


class RussianBox(SeatInput, frozen=True):
    """`dealt` is the first five cards. An `unclaimed` box did not show them for its side bets."""

    bets: dict[str, Stake]
    hand: str | None = None
    dealt: str | None = None
    draw: Literal["none", "sixth", "exchange"] = "none"
    fold: bool = False
    buys_for_dealer: bool = False
    blind: bool = False
    unclaimed: bool = False

    @property
    def insurance(self) -> int:
        return self.bets.get(INSURANCE.name, 0)


class RussianDealer(DealerInput, frozen=True):
    up_card: str | None = None
    bought: str | None = None


class RussianRound(RoundPart, frozen=True):
    seats: tuple[RussianBox, ...]
    dealer: RussianDealer = RussianDealer()
    meters: dict[str, Amount] = {}


class DealerHand(Struct, frozen=True):
    """The dealer's hand. `dealt` is the first five cards, and `final` is the hand after any purchase.

    `push` names the push rule that fits.
    """

    dealt: Strength
    final: Strength
    cards: Cards
    discarded: Piece | None = None
    push: Reason | None = None


class BoxCards(NamedTuple):
    """A box's cards at the end and as first dealt. Either is empty if the round does not give it."""

    held: Cards = ()
    dealt: Cards = ()


def check_boxes(settings: RussianSettings, boxes: tuple[RussianBox, ...]) -> None:
    check_seats(boxes, BOXES)
    if len(boxes) > settings.max_boxes:
        raise Refusal(
            "too_many_boxes",
            "'seats' lists {count} boxes, and at most {most} may play.",
            count=len(boxes),
            most=settings.max_boxes,
        )
    for box in boxes:
        check_stakes(settings, box.seat, box.bets, INSURANCE.name)
        if refusal := _rule_broken(settings, box):
            raise refusal_at(box.seat, refusal)


def _rule_broken(settings: RussianSettings, box: RussianBox) -> Refusal | None:
    if box.fold and box.insurance:
        return Refusal("bad_insurance", "a box that folds cannot insure.")
    if box.fold and box.buys_for_dealer:
        return Refusal("bad_purchase", "a box that folds cannot buy a card for the dealer.")
    if box.blind and not settings.blind_boxes:
        return Refusal("not_offered", "this profile does not allow a blind box.")
    if box.blind and (box.draw != "none" or box.fold or box.insurance or box.buys_for_dealer):
        return Refusal("bad_value", "a blind box cannot draw, fold, insure or buy a card for the dealer.")
    if box.blind and box.unclaimed:
        return Refusal("bad_value", "a blind box needs no claim, so it cannot be 'unclaimed'.")
    return None


def read_table(entry: RussianRound, reader: HandReader) -> dict[str, Cards]:
    """Return the dealer's first five cards and up card, by subject, where the round gives or needs them."""
    given, table = entry.dealer, {}
    all_out = all(box.fold or box.dead for box in entry.seats)
    if given.hand is not None or given.bought is not None or not all_out:
        table[DEALER_FIVE] = reader.dealers_hand(given, 5)
    if given.up_card is not None:
        # Where the hand is given, it has already taken this card from the deck.
        (up,) = table[UP] = (HandReader(DECK) if table else reader).hand(given.up_card, 1, SUBJECT_NAMES[UP])
        if up not in table.get(DEALER_FIVE, (up,)):
            raise Refusal("bad_value", "'dealer.up_card' is {card}, which is not in 'dealer.hand'.", card=up)
    return table


def read_dealer(
    settings: RussianSettings, entry: RussianRound, table: dict[str, Cards], reader: HandReader
) -> DealerHand | None:
    buyers, bought = [box for box in entry.seats if box.buys_for_dealer], entry.dealer.bought
    if bought is not None and not buyers:
        raise Refusal("bad_purchase", "'dealer.bought' is given, but no seat has 'buys_for_dealer'.")
    if DEALER_FIVE not in table:
        return None
    cards = table[DEALER_FIVE]
    dealt, push = strength(cards), _pushing_rule(settings, entry, table)
    if buyers and (push or qualifies(dealt)):
        problem = (
            because("no card can be bought, since the Ante and the Bet push on {rule}.", rule=push)
            if push
            else because(
                "no card can be bought, since the dealer qualifies with {hand}.", hand=hand_name(dealt)
            )
        )
        raise refusal_at(buyers[0].seat, Refusal("bad_purchase", problem))
    if bought is None:
        # A buyer may have been ruled dead before the card was drawn.
        for box in buyers:
            if not box.dead:
                refusal = Refusal("bad_purchase", "a card was bought, but 'dealer.bought' is missing.")
                raise refusal_at(box.seat, refusal)
        return DealerHand(dealt, dealt, cards, push=push)
    discarded = highest(cards)
    kept = sorted(set(cards) - {discarded}, key=RANK_OF.__getitem__, reverse=True)
    final = (*kept, _read_bought(settings, bought, discarded, reader))
    return DealerHand(dealt, strength(final), final, discarded)


def _pushing_rule(settings: RussianSettings, entry: RussianRound, table: dict[str, Cards]) -> Reason | None:
    if UP in table or not any(rule.up_card for rule in settings.mains_push_when):
        return settings.pushing_rule(table)
    if all(box.fold or box.dead for box in entry.seats):
        return None
    raise Refusal("missing_field", "'dealer.up_card' is missing, and a push rule looks at it.")


def _read_bought(settings: RussianSettings, text: str, discarded: Piece, reader: HandReader) -> Piece:
    """Return the bought card that stands. Any that were redrawn may be listed before it."""
    where = because("the card bought for the dealer")
    if not settings.redraw_same_rank:
        return reader.hand(text, 1, where)[0]
    try:
        count = len(parse_hand(DECK, text))
    except Refusal as refusal:
        raise refusal_at(where, refusal) from None
    *redrawn, stands = reader.hand(text, count or 1, where)
    if RANK_OF[stands] == RANK_OF[discarded]:
        problem = because(
            "{card} has the rank of the discarded {discarded}, so give the card that replaced it.",
            card=stands,
            discarded=discarded,
        )
    elif early := next((card for card in redrawn if RANK_OF[card] != RANK_OF[discarded]), None):
        problem = because("{card} stands, so no card is drawn after it.", card=early)
    else:
        return stands
    raise refusal_at(where, Refusal("bad_purchase", problem))


def read_box(settings: RussianSettings, box: RussianBox, reader: HandReader) -> BoxCards:
    if box.dead:
        return BoxCards()
    held: Cards = ()
    # A folded hand is checked too, if it is given.
    if box.hand is not None or not box.fold:
        held = reader.hand(box.hand, 6 if box.draw == "sixth" else 5, box.seat)
    if box.dealt is None:
        return BoxCards(held, held if box.draw == "none" else ())
    where = because("seat {seat}'s first {count} cards", seat=box.seat, count=5)
    dealt = HandReader(DECK).hand(box.dealt, 5, where)
    gone = [card for card in dealt if card not in held]
    if held and (problem := _disagreement(settings, box, gone)):
        raise refusal_at(box.seat, Refusal("bad_value", problem))
    try:
        reader.take(gone, len(gone), where)
    except Refusal as refusal:
        raise refusal_at(where, refusal) from None
    return BoxCards(held, dealt)


def _disagreement(settings: RussianSettings, box: RussianBox, gone: list[Piece]) -> Reason | None:
    """Return why the box's draw cannot have turned `dealt` into `hand`. `gone` is in the first only."""
    if box.draw != "exchange" and gone:
        return because("{card} is in 'dealt' but not in 'hand', and no card was exchanged.", card=gone[0])
    if box.draw == "exchange" and len(gone) < settings.fewest_exchanged:
        return because(
            "'dealt' and 'hand' must differ by {least} or more for an exchange, not by {count}.",
            least=settings.fewest_exchanged,
            count=len(gone),
        )
    return None
