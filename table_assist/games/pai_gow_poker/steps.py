"""A round of Pai Gow Poker as the table plays it."""

from collections.abc import Iterator

from table_assist.core import because
from table_assist.games.engine.steps import DEALER, Deal, PublicState, Set, Show, Step
from table_assist.games.pai_gow_poker.settings import SEATS, PokerSettings
from table_assist.games.wagers import bank_rotation
from table_assist.games.wagers.banking import MAIN

_EVERY_SEAT = tuple(range(1, SEATS + 1))
_MAIN = MAIN.offered_to(_EVERY_SEAT)


def steps(settings: PokerSettings, seen: PublicState) -> Iterator[Step]:
    yield bank_rotation.bet_step(settings, seen, SEATS, (_MAIN, *settings.side_wagers(_EVERY_SEAT)))
    if settings.start == "dice":
        yield bank_rotation.roll_step(seen)
    yield _deal(settings, seen)
    places = bank_rotation.showdown_places(seen)
    say = because("players set their hands; then turn the cards")
    yield Show("showdown", say, places, because("showdown"), early=tuple(map(str, seen.live)))
    yield Set(because("check how each hand is set"), places, bank_rotation.house_set_places(seen))
    yield bank_rotation.settle_step(seen)


def _deal(settings: PokerSettings, seen: PublicState) -> Deal:
    """Return the deal. Every spot gets a hand, empty or not, so that four cards remain."""
    if settings.start == "dice" and seen.dice:
        spots = bank_rotation.dice_order(seen.dice, bank_rotation.live_banker(seen), SEATS)
        start = because("start at {spot} and go to the right", spot=bank_rotation.spot_name(spots[0]))
    else:
        spots = (*map(str, _EVERY_SEAT), DEALER)
        start = because("start at seat 1 and end with the dealer")
    if settings.dealing == "packets":
        say = because("deal seven packets of seven: {start}", start=start)
        places = tuple(spot for spot in spots for _ in range(7))
    else:
        say, places = because("deal seven hands, one card at a time: {start}", start=start), spots * 7
    return Deal("deal", say, places, counts_stub=True, taken_back=bank_rotation.taken_back(seen, spots))
