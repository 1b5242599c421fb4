"""Practice rounds, dealt from a stacked pack."""

from collections import Counter
from functools import lru_cache
from random import Random
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from table_assist.core.money import MAX_STAKE
from table_assist.games.engine import steps
from table_assist.games.engine.steps import Choice, Place, PublicState
from table_assist.games.profiles.profile import Profile
from table_assist.pieces.dice import Dice
from table_assist.pieces.pack import Pack
from table_assist.trainer.play_through import ANY_DICE, Pieces, betting, meters_in_play, run_steps

_RANKS = "AKQJT98765432A"
_SUITS = "SHDC"
_LONGEST_HAND = 7
# A banker, and two seats so that the bank can run out.
MOST_SEATS = 3


class PracticeDeal(Struct, frozen=True):
    """The pack's order, the dice and two random seeds, which fix a round.

    The learner is asked about the last seat. With `highest`, every stake is at its maximum.
    """

    order: Pieces
    plays: int = 0
    stakes: int = 0
    seats: int = 1
    dice: Dice = ANY_DICE
    highest: bool = False


class Layout(NamedTuple):
    """How many pieces each hand is dealt.

    The first seat with a main wager gets the top of the pack, the community the next, and the dealer the
    bottom, with any up card last. So a search can stack each hand on its own.
    """

    seat: int
    community: int
    dealer: int


@lru_cache(maxsize=64)
def layout(profile: Profile) -> Layout:
    seen = PublicState({1: {betting(profile, PublicState()).wagers[0].name: 1}}, dice=ANY_DICE, start="1")
    deal = next(step for step in profile.game.steps(profile.settings, seen) if isinstance(step, steps.Deal))
    dealt = Counter(map(steps.spot_of, deal.places))
    return Layout(dealt["1"], dealt[steps.COMMUNITY], dealt[steps.DEALER])


@lru_cache(maxsize=64)
def fewest_seats(profile: Profile) -> int:
    """Return 2 where a seat cannot play alone, because another must bank."""
    main = betting(profile, PublicState()).wagers[0].name
    return 2 if betting(profile, PublicState({1: {main: profile.settings.limits[main][0]}})).problem else 1


def rolled(chance: Random) -> Dice:
    return chance.randint(1, 6), chance.randint(1, 6), chance.randint(1, 6)


def meter_levels(profile: Profile, deal: PracticeDeal, seen: PublicState) -> dict[str, int]:
    """Return a level for each meter in play, somewhere up to three times its seed."""
    seeds = {name: profile.meters[name].seed for name in meters_in_play(profile, seen)}
    return {name: Random(deal.stakes).randint(seed, 3 * seed) for name, seed in seeds.items()}


def stacked(pack: Pack, chance: Random) -> Pieces:
    """Return a shuffled pack with a few ranks and suits on top, which makes rare hands common."""
    order = chance.sample(pack.pieces, len(pack.pieces))
    if pack.kind != "cards" or chance.random() < 0.2:
        return tuple(order)
    layers = chance.choices((_runs, _sets, _singles), (9, 9, 2))[0](chance)
    if chance.random() < 0.4:
        layers[0].append("JK")
    mixed = chance.random() < 0.5
    depth = {card: 0 if mixed else index for index, layer in enumerate(layers) for card in layer}
    return tuple(sorted(order, key=lambda card: depth.get(card, len(layers))))


def _runs(chance: Random) -> list[list[str]]:
    length = chance.choice((5, 5, 5, 6, 7, 8))
    start = 0 if chance.random() < 0.4 else chance.randint(0, len(_RANKS) - length)
    suits = chance.sample(_SUITS, chance.choice((1, 2, 2, 4)))
    return [[rank + suit for rank in _RANKS[start : start + length]] for suit in suits]


def _singles(chance: Random) -> list[list[str]]:
    length = chance.randint(7, 9)
    start = chance.randint(0, len(_RANKS) - length)
    return [[rank + chance.choice(_SUITS) for rank in _RANKS[start : start + length]]]


def _sets(chance: Random) -> list[list[str]]:
    count = chance.randint(1, 4)
    ranks = _RANKS[:count] if chance.random() < 0.2 else chance.sample(_RANKS[:-1], count)
    return [[rank + suit for suit in _SUITS] for rank in ranks]


def with_one_swap(deal: PracticeDeal, chance: Random) -> PracticeDeal:
    """Return the deal with one piece of a hand swapped for another."""
    order = list(deal.order)
    one = chance.randrange(-_LONGEST_HAND, _LONGEST_HAND)
    other = chance.randrange(chance.choice((2 * _LONGEST_HAND, len(order))))
    order[one], order[other] = order[other], order[one]
    return replace(deal, order=tuple(order))


def play(profile: Profile, deal: PracticeDeal, *, plainly: bool = False) -> PublicState | None:
    """Play a round to its settlement. Return None if a random choice was one that the game does not allow.

    `plainly` leaves out side bets and marks, and has every hand set the house way.
    """
    chance, amounts, seen = Random(deal.plays), Random(deal.stakes), PublicState()
    offer, limits = betting(profile, seen), profile.settings.limits
    offered = [wager for wager in offer.wagers[1:] if wager.repeats and not plainly]
    for seat in range(1, deal.seats + 1):
        # With several side bets, a seat that placed most of them would make every question a long sum.
        sides = [wager for wager in offered if chance.random() < max(0.35, 0.6 / len(offered))]
        seen.bets[seat] = {
            each.name: limits[each.name][1] if deal.highest else _stake(limits[each.name], amounts)
            for each in (offer.wagers[0], *sides)
        }
        marks = [mark for mark in offer.marks if mark.repeats and not plainly and chance.random() < 0.1]
        seen.marks[seat] = {mark.name: chance.choice(list(mark.values)) for mark in marks}
    if fewest_seats(profile) > 1:
        _bank_a_card_room(offer, seen, deal.seats if plainly else chance.choice((1, deal.seats)), chance)
    elif deal.seats > 1 and chance.random() < 0.3:
        seen.carried = after_a_round(profile, MAX_STAKE)
        _take_the_bank(betting(profile, seen), seen, chance)
    first = next((seat for seat in seen.seats if offer.wagers[0].name in seen.bets[seat]), 1)
    stopped_at = run_steps(profile, seen, _RandomPlayers(deal, layout(profile), first, chance, plainly))
    return seen if isinstance(stopped_at, steps.Settle) else None


@lru_cache(maxsize=64)
def after_a_round(profile: Profile, stake: int) -> dict[str, int]:
    """Return what a table carries once every seat has played. Only such a seat is offered the bank."""
    main = betting(profile, PublicState()).wagers[0]
    seen = PublicState(bets={seat: {main.name: stake} for seat in main.seats})
    deal = PracticeDeal(profile.game.pack.pieces)
    step = run_steps(profile, seen, _RandomPlayers(deal, layout(profile), 1, Random(0), plainly=True))
    return step.carry if isinstance(step, steps.Settle) else {}


def _take_the_bank(offer: steps.Bet, seen: PublicState, chance: Random) -> None:
    """Have the last seat place the first one-off wager, if any, with either the other ones or a mark."""
    wagers = [wager.name for wager in offer.wagers if not wager.repeats]
    marks = [mark for mark in offer.marks if not mark.repeats and chance.random() < 0.4]
    if wagers:
        seat, mains = seen.seats[-1], [bets[offer.wagers[0].name] for bets in seen.bets.values()]
        seen.bets[seat] = {wagers[0]: 2 * sum(mains)} | dict.fromkeys([] if marks else wagers[1:], mains[-1])
        seen.marks[seat] = {mark.name: chance.choice(list(mark.values)) for mark in marks}


def _bank_a_card_room(offer: steps.Bet, seen: PublicState, seat: int, chance: Random) -> None:
    """Have the seat bank, often for less than the table's wagers, and give the action to another."""
    del seen.bets[seat]
    mains = {each: bets[offer.wagers[0].name] for each, bets in seen.bets.items()}
    if mains:
        short = max(100, min(mains.values()) * chance.randint(1, 4) // 400 * 100)
        bank = next(wager.name for wager in offer.wagers if not wager.repeats)
        seen.bets[seat] = {bank: chance.choice((short, min(MAX_STAKE, 2 * sum(mains.values()))))}
        seen.marks[seat] = {mark.name: chance.choice(list(mains)) for mark in offer.marks if not mark.repeats}


def _stake(limits: tuple[int, int], chance: Random) -> int:
    least, most = limits
    return most if chance.random() < 0.05 else min(most, least * chance.randint(1, 19))


class _RandomPlayers:
    """Players who decide at random, whatever they hold."""

    def __init__(self, deal: PracticeDeal, sizes: Layout, first: int, chance: Random, plainly: bool):
        self._deal, self._first, self._chance, self._plainly = deal, str(first), chance, plainly
        order, middle, bottom = list(deal.order), sizes.seat + sizes.community, len(deal.order) - sizes.dealer
        self._reserved = {steps.COMMUNITY: order[sizes.seat : middle], steps.DEALER: order[bottom:]}
        self._pack = order[: sizes.seat] + order[middle:bottom]

    def dice(self) -> Dice:
        return self._deal.dice

    def choice(self, step: steps.Choose, seat: int) -> Choice | None:
        options = step.options[seat]
        if len(options) == 1:
            # An earlier decision left no real choice. A real player would have avoided that.
            return None
        usual = [option for option in options if option.name == step.usual]
        option = self._chance.choice(usual if usual and self._chance.random() < 0.4 else options)
        least, most = option.bounds or (0, 0)
        return Choice(option.name, min(most, least * self._chance.randint(1, 4)))

    def hand(self, step: steps.Show, place: Place, size: int) -> Pieces:
        spot = steps.spot_of(place)
        pile = self._reserved.get(spot) or self._pack
        return tuple(pile.pop(0 if spot == self._first else -1) for _ in range(size))

    def low(self, step: steps.Set, place: Place, hand: Pieces) -> Pieces:
        own_way = not self._plainly and self._chance.random() < 0.05
        return tuple(self._chance.sample(hand, step.low_size)) if own_way else ()
