"""A round of tiles at the live table."""

from collections.abc import Iterator
from typing import Any

from table_assist.core import Reason, Refusal, because
from table_assist.games.engine.steps import Deal, Mark, PublicState, Set, Show, Step
from table_assist.games.pai_gow_tiles.house_ways.set_hand import players_way
from table_assist.games.pai_gow_tiles.settings import SEATS, TilesSettings
from table_assist.games.pai_gow_tiles.settle import check_prepaid
from table_assist.games.wagers import bank_rotation
from table_assist.games.wagers.banking import MAIN

PREPAID = "prepaid_commission"

_EVERY_SEAT = tuple(range(1, SEATS + 1))
_MAIN = MAIN.offered_to(_EVERY_SEAT)
_PREPAID = Mark(PREPAID, because("commission"), _EVERY_SEAT, {1: because("prepaid")})


def steps(settings: TilesSettings, seen: PublicState) -> Iterator[Step]:
    marks = (_PREPAID,) if settings.prepaid_allowed else ()
    wagers = (_MAIN, *settings.side_wagers(_EVERY_SEAT))
    yield bank_rotation.bet_step(settings, seen, SEATS, wagers, marks, _prepaid_problem(settings, seen))
    yield bank_rotation.roll_step(seen)
    yield _deal(seen)
    places = bank_rotation.showdown_places(seen)
    yield Show(
        "showdown",
        because("when every hand is set, turn the tiles, the banker's first"),
        places,
        because("turn the tiles"),
        early=tuple(map(str, seen.live)),
        split_of=players_way,
    )
    yield Set(
        because("check that each hand is set as on the felt"), places, bank_rotation.house_set_places(seen)
    )
    yield bank_rotation.settle_step(seen)


def to_round(settings: TilesSettings, seen: PublicState) -> dict[str, Any]:
    round = bank_rotation.to_round(settings, seen)
    for entry in round["seats"]:
        if seen.mark(entry["seat"], PREPAID):
            entry[PREPAID] = True
    return round | {"dice": list(seen.dice)} if seen.dice else round


def _prepaid_problem(settings: TilesSettings, seen: PublicState) -> Reason | None:
    prepaid = {seat for seat in seen.seats if seen.mark(seat, PREPAID)}
    if prepaid and bank_rotation.live_banker(seen):
        return because(
            "Seat {seat} cannot prepay commission while a player banks: hand it back and clear the mark.",
            seat=min(prepaid),
        )
    try:
        check_prepaid(settings, prepaid)
    except Refusal as refusal:
        return refusal.reason
    return None


def _deal(seen: PublicState) -> Deal:
    assert seen.dice, "the table asks for the deal only once the dice are in"
    spots = bank_rotation.dice_order(seen.dice, bank_rotation.live_banker(seen), SEATS)
    playing = {*map(str, seen.seats), *bank_rotation.showdown_places(seen)}
    empty = [bank_rotation.spot_name(spot) for spot in spots if spot not in playing]
    say = because(
        "the dice total {total}: deal the first stack to {spot} and go on to the right",
        total=sum(seen.dice),
        spot=bank_rotation.spot_name(spots[0]),
    )
    if empty:
        say = because("{deal}, then take back the tiles of {empty}", deal=say, empty=empty)
    places = tuple(spot for spot in spots for _ in range(4))
    return Deal("deal", say, places, taken_back=bank_rotation.taken_back(seen, spots))
