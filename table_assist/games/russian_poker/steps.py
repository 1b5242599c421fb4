"""A round of Russian Poker at the table, step by step.

Deals follow the choices of every seat, dead or not, so that a ruling never moves a card to another place.
"""

from collections.abc import Iterator
from itertools import count
from typing import Any

from table_assist.core import Reason, because
from table_assist.core.money import MAX_STAKE
from table_assist.games.engine.steps import (
    BOUGHT,
    BURN,
    DEALER,
    UP_CARD,
    Bet,
    Choose,
    Deal,
    Mark,
    Option,
    Place,
    PublicState,
    Settle,
    Show,
    Step,
)
from table_assist.games.poker_hands.five_cards import RANK_OF, hand_name, strength
from table_assist.games.russian_poker import draw_steps as draw
from table_assist.games.russian_poker.draw_steps import BLIND
from table_assist.games.russian_poker.ranking import highest, insurance_bounds, qualifies, read_hand
from table_assist.games.russian_poker.settings import DEALER_FIVE, INSURANCE, UP, RussianSettings
from table_assist.games.wagers.stud import ANTE, EVERY_BOX, betting_problem, deal_order
from table_assist.pieces.pack import Piece

_BLIND = Mark(BLIND, because("played"), EVERY_BOX, {1: because("blind")})
_PLAYS = (
    Option("fold", because("fold")),
    Option("bet", because("bet")),
    Option("bet-and-insure", because("bet and insure")),
)
_NO_INSURANCE = Option("no-insurance", because("no insurance"))
_BOUGHT_IS_UP = because("the bought card is face up.")


def steps(settings: RussianSettings, seen: PublicState) -> Iterator[Step]:
    yield _betting(settings, seen)
    yield _deal(settings, seen)
    yield Show("up", because("your last card is face up."), (UP_CARD,), None)
    yield from draw.draw_steps(settings, seen)
    if open_boxes := draw.open_boxes(seen):
        say = because("ask each box to fold or bet twice its Ante.")
        yield Choose("play", say, dict.fromkeys(open_boxes, _PLAYS), usual="bet")

    playing = [seat for seat in open_boxes if _has_bet(seen, seat)]
    blind = [seat for seat in seen.seats if seat not in open_boxes]
    insuring = [seat for seat in playing if seen.chose("play", seat) == "bet-and-insure"]
    say = because("turn the hands to be insured.")
    yield from _show_hands(seen, insuring, "insured", say, because("turned"))
    if insuring:
        offers = {seat: _insurance_offer(settings, seen, seat) for seat in insuring}
        yield Choose("insurance", because("take the insurance."), offers)

    if playing or blind or _a_side_bet_looks_at(DEALER_FIVE, settings, seen):
        yield Show("dealer", because("turn your cards."), (DEALER,), because("dealer's cards"))
    if playing and _may_buy(settings, seen):
        yield from _purchase(settings, seen, playing)

    say = because("turn the hands from your right.")
    yield from _show_hands(seen, playing, "showdown", say, because("showdown"))
    say = because("turn the blind boxes from your right.")
    yield from _show_hands(seen, blind, "blind", say, because("turn blind boxes"))
    # Where a card could be bought, a blind box takes its Ante too.
    others = [seat for seat in reversed(seen.live) if seat in blind or seen.chose("buy", seat) == "take"]
    yield Settle(first=tuple(others) if playing and _may_buy(settings, seen) else ())


def to_round(settings: RussianSettings, seen: PublicState) -> dict[str, Any]:
    boxes = [_box(settings, seen, seat) for seat in seen.seats]
    dealer = {"hand": seen.hand(DEALER, UP_CARD)} if DEALER in seen.faces else {}
    if _a_side_bet_looks_at(UP, settings, seen) or any(rule.up_card for rule in settings.mains_push_when):
        dealer["up_card"] = seen.hand(UP_CARD)
    if bought := seen.hand(*(place for place in seen.faces if place.startswith(BOUGHT))):
        dealer["bought"] = bought
    return {"dealer": dealer, "seats": boxes} if dealer else {"seats": boxes}


def _box(settings: RussianSettings, seen: PublicState, seat: int) -> dict[str, Any]:
    box: dict[str, Any] = {"seat": seat, "bets": dict(seen.bets[seat])}
    if insurance := _insurance(seen, seat):
        box["bets"][INSURANCE.name] = insurance
    if drew := draw.draw_of(seen, seat):
        box["draw"] = drew
    if seen.mark(seat, BLIND):
        box["blind"] = True
    if not _has_bet(seen, seat):
        box["fold"] = True
    if seen.chose("buy", seat) == "buy":
        box["buys_for_dealer"] = True
    if seat in seen.dead:
        return box | {"dead": True}
    if _has_bet(seen, seat):
        box["hand"] = " ".join(draw.held(seen, seat))
    if draw.has_claimed(seen, seat):
        box["dealt"] = seen.hand(str(seat))
    elif settings.to_claim(seen.bets[seat]) and not seen.mark(seat, BLIND):
        box["unclaimed"] = True
    return box


def _betting(settings: RussianSettings, seen: PublicState) -> Bet:
    say = because("take the Antes.")
    if settings.max_payout is not None:
        say = because("take the Antes. A Bet wins at most {cap:money}.", cap=settings.max_payout)
    problems = (betting_problem(settings, seat, seen.bets[seat]) for seat in seen.seats)
    problem = next(filter(None, problems), None)
    if not problem and len(seen.seats) > settings.max_boxes:
        problem = because(
            "{count} boxes have an Ante, and at most {most} may play.",
            count=len(seen.seats),
            most=settings.max_boxes,
        )
    wagers = (ANTE.offered_to(EVERY_BOX), *settings.side_wagers(EVERY_BOX))
    return Bet(say, wagers, (_BLIND,) if settings.blind_boxes else (), problem)


def _deal(settings: RussianSettings, seen: PublicState) -> Deal:
    places = deal_order(settings.dealing, [*map(str, seen.seats), DEALER], 5)
    if settings.dealing == "packets":
        say = because("deal a packet of five to each box and to yourself, your last card face up.")
    else:
        say = because("deal five cards to each box and to yourself, one at a time, your last face up.")
    return Deal("deal", say, (*places[:-1], UP_CARD))


def _show_hands(seen: PublicState, seats: list[int], key: str, say: Reason, button: Reason) -> Iterator[Show]:
    """Yield a step that turns whatever these boxes still hold face down."""
    live = [seat for seat in reversed(seats) if seat not in seen.dead]
    if places := tuple(
        each for seat in live for each in draw.places_of(seen, seat) if each not in seen.faces
    ):
        gone = {str(seat): draw.hidden_discards(seen, seat) for seat in live}
        yield Show(key, say, places, button, {place: 5 - gone[place] for place in places if gone.get(place)})


def _a_side_bet_looks_at(subject: str, settings: RussianSettings, seen: PublicState) -> bool:
    return any(subject in settings.looked_at(seen.bets[seat], not _has_bet(seen, seat)) for seat in seen.live)


def _insurance_offer(settings: RussianSettings, seen: PublicState, seat: int) -> tuple[Option, ...]:
    # A dead hand is not read, but insurance that it placed while live must still be returned.
    bounds: tuple[int, int] | None = (1, MAX_STAKE)
    if seat not in seen.dead:
        hand = read_hand(settings, draw.held(seen, seat))
        bounds = insurance_bounds(settings, seen.bets[seat][ANTE.name], hand)
    if bounds is None:
        return (_NO_INSURANCE,)
    return Option("insure", because("insure"), (bounds[0], min(bounds[1], MAX_STAKE))), _NO_INSURANCE


def _may_buy(settings: RussianSettings, seen: PublicState) -> bool:
    five = _dealers_five(seen)
    pushes = settings.pushing_rule({DEALER_FIVE: five, UP: seen.faces[UP_CARD]})
    return not pushes and not qualifies(strength(five))


def _purchase(settings: RussianSettings, seen: PublicState, playing: list[int]) -> Iterator[Step]:
    dealer = _dealers_five(seen)
    say = because(
        "{hand} does not qualify. Each box takes its Ante, paid 1 to 1, or buys you a card for one Ante.",
        hand=hand_name(strength(dealer)),
    )
    insured = [
        because("seat {seat} wins {amount:money}", seat=seat, amount=_insurance(seen, seat))
        for seat in reversed(seen.live)
        if _insurance(seen, seat)
    ]
    if insured:
        say = because("{say} Insurance pays either way: {insured}.", say=say, insured=insured)
    offers = {seat: _purchase_offer(seen.bets[seat][ANTE.name]) for seat in playing}
    yield Choose("buy", say, offers, usual="take", draws_wait=True)
    if any(seen.chose("buy", seat) == "buy" for seat in playing):
        yield from _bought_cards(settings, seen, highest(dealer))


def _bought_cards(settings: RussianSettings, seen: PublicState, discarded: Piece) -> Iterator[Step]:
    held_at = DEALER if discarded in seen.faces[DEALER] else UP_CARD
    say = because("discard {card}, burn one card and draw one face up.", card=discarded)
    yield Deal("purchase", say, (BURN, BOUGHT), discards_up={held_at: (discarded,)})
    place: Place = BOUGHT
    yield Show("bought", _BOUGHT_IS_UP, (place,), None)
    # Three cards at most are redrawn. With no burn for them, four boxes leave two cards in the deck.
    for number in count(2):
        (card,) = seen.faces[place]
        if not settings.redraw_same_rank or RANK_OF[card] != RANK_OF[discarded]:
            return
        say = because(
            "{card} has the same rank: discard it and draw another face up, with no burn.", card=card
        )
        last, place = place, f"{BOUGHT}:{number}"
        yield Deal(f"purchase-{number}", say, (place,), discards_up={last: (card,)})
        yield Show(f"bought-{number}", _BOUGHT_IS_UP, (place,), None)


def _purchase_offer(ante: int) -> tuple[Option, ...]:
    return (
        Option("take", because("take the Ante: wins {ante:money}", ante=ante)),
        Option("buy", because("buy a card: costs {ante:money}", ante=ante)),
    )


def _dealers_five(seen: PublicState) -> tuple[Piece, ...]:
    return seen.faces[DEALER] + seen.faces[UP_CARD]


def _has_bet(seen: PublicState, seat: int) -> bool:
    return bool(seen.mark(seat, BLIND)) or seen.chose("play", seat) in ("bet", "bet-and-insure")


def _insurance(seen: PublicState, seat: int) -> int:
    choice = seen.choice("insurance", seat)
    return choice.amount if choice and choice.option == "insure" else 0
