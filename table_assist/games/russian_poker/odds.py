"""Simulated odds for one box against the dealer. Hands are read by the code that settles live rounds."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from table_assist.games.engine.sheets import Par, par_from_counts
from table_assist.games.poker_hands.arrays import strengths
from table_assist.games.poker_hands.five_cards import ACE, KING, RANK_OF, TEN, Category, category
from table_assist.games.russian_poker import strategy
from table_assist.games.russian_poker.draw_steps import BLIND
from table_assist.games.russian_poker.ranking import KIND_NAME, LEAST_TO_QUALIFY, may_insure, read_hand
from table_assist.games.russian_poker.settings import (
    ANTES_IN_A_BET,
    DEALER_FIVE,
    INSURANCE,
    UP,
    RussianSettings,
)
from table_assist.games.side_bets.card_group import CardGroup
from table_assist.games.side_bets.card_odds import Source, side_bet_pars
from table_assist.games.wagers.stud import ANTE
from table_assist.pieces.cards import DECK
from table_assist.pieces.pack import Piece

ROUNDS = 3_000_000
_BATCH = 250_000
_SEED = 1

Numbers = NDArray[np.int64]
Truths = NDArray[np.bool_]

# A deal is a row of positions in the deck.
HAND, DEALER, DRAWN, BOUGHT = slice(0, 5), slice(5, 10), slice(10, 15), 15
# The cards that may follow BOUGHT, where one of the discarded rank is replaced.
_MOST_REDRAWN = 3

_SOURCES = {
    "seat": Source(seat=5),
    DEALER_FIVE: Source(table=5),
    UP: Source(table=1),
    "seat_and_up_card": Source(5, 1),
}

_RANKS = np.array([RANK_OF[card] for card in DECK.pieces])
_KINDS = tuple(KIND_NAME)[::-1]
_ENDINGS = (
    *(f"{KIND_NAME[kind]} wins" for kind in _KINDS),
    "Dealer does not qualify",
    "Push rule",
    "Tie",
    "Bought card fails",
    "Dealer wins",
    "Fold",
)
_UNQUALIFIED, _PUSHED, _TIE, _FAILED, _BEATEN, _FOLD = range(len(_KINDS), len(_ENDINGS))


class BatchResults(NamedTuple):
    """The results of a batch, with one entry for each deal. `net` is in Antes, fees included."""

    ending: Numbers
    net: Numbers
    insurable: Truths
    dealer_qualified: Truths


class _ShapeCache:
    """Calls `question` once for each shape: a hand's ranks, and which are in a suit of `long_suit` cards."""

    def __init__(self, long_suit: int, question: Callable[[list[Piece]], Sequence[int]]):
        self._long_suit, self._question = long_suit, question
        self._answers: dict[int, Sequence[int]] = {}

    def ask(self, hands: Numbers) -> Numbers:
        """Return the answers: a column for each hand, and a row for each number in an answer."""
        held = (1 << hands).sum(axis=1)
        shapes = (5 ** (_RANKS - 2))[hands].sum(axis=1) << 13
        for suit in range(4):
            in_suit = held >> 13 * suit & 0x1FFF
            shapes += in_suit * (np.bitwise_count(in_suit) >= self._long_suit)
        distinct, shape_of = np.unique(shapes, return_inverse=True)
        example = np.empty(len(distinct), np.int64)
        example[shape_of] = np.arange(len(hands))
        for shape, row in zip(distinct.tolist(), example.tolist(), strict=True):
            if shape not in self._answers:
                self._answers[shape] = self._question([DECK.pieces[card] for card in hands[row]])
        return np.array([self._answers[shape] for shape in distinct.tolist()]).T[:, shape_of]


class Player:
    def __init__(self, settings: RussianSettings):
        self._settings = settings
        self._draws = _ShapeCache(3, partial(_draws, settings.fewest_exchanged))
        self._worth = _ShapeCache(5, self._read)

    def _read(self, cards: list[Piece]) -> tuple[int, ...]:
        hand = read_hand(self._settings, cards)
        first = _KINDS.index(hand.combinations[0].kind) if hand.combinations else _FOLD
        has_pair = category(hand.strength) >= Category.PAIR
        return hand.strength, hand.odds, first, has_pair, may_insure(self._settings, hand.strength)

    def play(self, deals: Numbers, *, blind: bool = False) -> BatchResults:
        up_card = _RANKS[deals[:, DEALER][:, -1]]
        pushed, seen_to_push = self._pushes(deals)
        # Such a box neither draws nor folds.
        stands = seen_to_push | blind
        held, drawn, sixth = self._draw(deals, up_card, stands)
        worth = self._worth.ask(held[:, :5])
        if sixth.any():
            worth[:, sixth] = self._worth.ask(held[sixth])
        hand, odds, first, has_pair, insurable = worth
        holds_up_card = (_RANKS[held] == up_card[:, None]).any(axis=1)
        bets = stands | (has_pair == 1) | ((hand >= LEAST_TO_QUALIFY) & holds_up_card)

        dealer = strengths(deals[:, DEALER])
        qualified = dealer >= LEAST_TO_QUALIFY
        buys = bets & ~qualified & ~pushed & (odds >= strategy.buys_from(self._settings)) & (not blind)
        dealer[buys] = strengths(self._after_purchase(deals[buys]))

        cases = [~bets, pushed, ~qualified & ~buys, dealer < LEAST_TO_QUALIFY, hand < dealer, hand == dealer]
        failed = -1 if self._settings.failed_purchase == "forfeit" else 0
        net = np.select(cases, [-1, 0, 1, failed, -1 - ANTES_IN_A_BET, 0], ANTES_IN_A_BET * odds)
        ending = np.select(cases, [_FOLD, _PUSHED, _UNQUALIFIED, _FAILED, _BEATEN, _TIE], first)
        return BatchResults(ending, net - (drawn > 0) - buys, insurable == 1, qualified)

    def _pushes(self, deals: Numbers) -> tuple[Truths, Truths]:
        """Return where a push rule fits, and where the up card alone shows that one does."""
        pushed, seen = np.zeros((2, len(deals)), np.bool_)
        if not self._settings.push_rules:
            return pushed, seen
        bits = 1 << deals[:, DEALER]
        groups = {DEALER_FIVE: CardGroup(bits.sum(axis=1), 5), UP: CardGroup(bits[:, -1], 1)}
        for _, fits in self._settings.push_rules:
            fitting = np.ones(len(deals), np.bool_)
            for subject, fit in fits.items():
                fitting &= fit.test(groups[subject])
            pushed |= fitting
            seen |= fitting & (DEALER_FIVE not in fits)
        return pushed, seen

    def _after_purchase(self, deals: Numbers) -> Numbers:
        five, rows = deals[:, DEALER].copy(), np.arange(len(deals))
        highest = _RANKS[five].argmax(axis=1)
        redrawn = 0
        if self._settings.redraw_same_rank:
            redrawn = (_RANKS[deals[:, BOUGHT:]] != _RANKS[five[rows, highest], None]).argmax(axis=1)
        five[rows, highest] = deals[rows, BOUGHT + redrawn]
        return five

    def _draw(self, deals: Numbers, up_card: Numbers, stands: Truths) -> tuple[Numbers, Numbers, Truths]:
        """Return the hands after the draw, as rows of six cards. A hand of five repeats its first card."""
        hands = deals[:, HAND]
        answers = self._draws.ask(hands)
        kept_ranks, suited_only, drawn = np.where(up_card >= KING, answers[:3], answers[3:])
        keep = (kept_ranks[:, None] >> _RANKS[hands] & 1) == 1
        # Three cards of one suit are a majority, so theirs is the middle suit of the five.
        suits = hands // 13
        keep &= (suited_only[:, None] == 0) | (suits == np.sort(suits, axis=1)[:, 2:3])
        five = np.where(keep | stands[:, None], hands, deals[:, DRAWN])
        drawn = np.where(stands, 0, drawn)
        # The strategy never exchanges one card.
        sixth = drawn == 1
        return np.column_stack([five, np.where(sixth, deals[:, DRAWN.start], five[:, 0])]), drawn, sixth


def _draws(fewest_exchanged: int, hand: list[Piece]) -> list[int]:
    """Return the ranks kept, whether in one suit only, and the number drawn: high up card, then low."""
    answer = []
    for up_card in (ACE, TEN):
        kept, drawn = strategy.draw(hand, up_card, fewest_exchanged)
        kept_ranks = {RANK_OF[card] for card in kept}
        suited_only = sum(RANK_OF[card] in kept_ranks for card in hand) > len(kept)
        answer += [sum(1 << rank for rank in kept_ranks), suited_only, drawn]
    return answer


def deal(random: np.random.Generator, rounds: int, *, redraws: bool = False) -> Numbers:
    """Return a deal for each round. Only the cards that a round can use are shuffled."""
    decks = np.tile(np.arange(52, dtype=np.uint8), (rounds, 1))
    rows, used = np.arange(rounds), BOUGHT + 1 + _MOST_REDRAWN * redraws
    for place in range(used):
        picks = random.integers(place, 52, rounds)
        decks[:, place], decks[rows, picks] = decks[rows, picks], decks[:, place].copy()
    return decks[:, :used].astype(np.int64)


def _endings(played: BatchResults) -> Counter[tuple[int, int]]:
    """Count the rounds by how they ended and their net."""
    found: Counter[tuple[int, int]] = Counter()
    for ending in range(len(_ENDINGS)):
        nets, counts = np.unique(played.net[played.ending == ending], return_counts=True)
        found.update({(ending, net): n for net, n in zip(nets.tolist(), counts.tolist(), strict=True)})
    return found


def _ante_par(endings: Counter[tuple[int, int]]) -> Par:
    in_order = sorted(endings, key=lambda outcome: (outcome[0], -outcome[1]))
    counts = {(_ENDINGS[ending], net): endings[ending, net] for ending, net in in_order}
    return par_from_counts(counts, exact=False)


def par_sheet(settings: RussianSettings, rounds: int = ROUNDS) -> dict[str, Par]:
    random, player = np.random.default_rng(_SEED), Player(settings)
    endings: Counter[tuple[int, int]] = Counter()
    insured: Counter[bool] = Counter()
    blind: Counter[tuple[int, int]] = Counter()
    for done in range(0, rounds, _BATCH):
        deals = deal(random, min(_BATCH, rounds - done), redraws=settings.redraw_same_rank)
        played = player.play(deals)
        endings += _endings(played)
        if settings.blind_boxes:
            blind += _endings(player.play(deals, blind=True))
        insured.update(played.dealer_qualified[played.insurable].tolist())

    method = f"{rounds:,} rounds of one box, with the Bet and fees counted in Antes. "
    if settings.max_payout is not None:
        method += "Stakes are taken to be too small to reach the maximum payout. "
    method += strategy.description(settings)
    marked = {BLIND: _ante_par(blind)} if blind else {}
    if marked:
        method += f" Played blind, the same deals give an edge of {marked[BLIND].edge:.1%}."
    insurance = {("Dealer does not qualify", 1): insured[False], ("Dealer qualifies", -1): insured[True]}
    insuring = f"Every {settings.insurance_from.replace('_', ' ')} or better in the same rounds is insured."
    return {
        ANTE.name: replace(_ante_par(endings), strategy=method, marked=marked),
        INSURANCE.name: par_from_counts(insurance, insuring, exact=False),
        **side_bet_pars(settings, len(DECK.pieces), _SOURCES),
    }
