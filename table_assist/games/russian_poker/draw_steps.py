"""The draw at the table, with the claims of side bets that come before it.

A claim is one of a box's options at the draw, so a round in which nobody claims takes no extra tap. A box
that claims turns its five cards and is then asked about its draw. Its discards are face up, so the dealer
names them at once. Any other box discards face down, and the dealer enters what it kept at the showdown.
"""

from collections.abc import Iterator

from table_assist.core import because
from table_assist.games.engine.steps import Choose, Deal, Option, Place, PublicState, Show, Step
from table_assist.games.russian_poker.settings import RussianSettings
from table_assist.pieces.pack import Piece

BLIND = "blind"

_STAND = Option("stand", because("no draw"))
_SIXTH = Option("sixth", because("sixth card"))
_CLAIM = Option("claim", because("show and claim"))
_EXCHANGES = {
    count: Option(f"exchange-{count}", because("exchange {count}", count=count)) for count in range(1, 6)
}
_EXCHANGED = {option.name: count for count, option in _EXCHANGES.items()}


def draw_steps(settings: RussianSettings, seen: PublicState) -> Iterator[Step]:
    draws = (_STAND, _SIXTH, *(_EXCHANGES[count] for count in range(settings.fewest_exchanged, 6)))
    # Another box's envy is paid on this one's cards, so this one may show them even with no side bet.
    envied = any(bet.pays_envy for seat in seen.seats for bet in settings.to_claim(seen.bets[seat]))
    options = {
        seat: (*draws, _CLAIM) if envied or settings.to_claim(seen.bets[seat]) else draws
        for seat in open_boxes(seen)
    }
    if not options:
        return
    say = because("ask each box from your left whether it draws, for a fee of one Ante.")
    if any(_CLAIM in offered for offered in options.values()):
        say = because("{say} A box claims a side bet by showing its cards first.", say=say)
    yield Choose("draw", say, options, usual=_STAND.name, draws_wait=True)

    if claiming := [seat for seat in options if has_claimed(seen, seat)]:
        yield from _claims(seen, claiming, draws)
    if places := tuple(f"{seat}:drawn" for seat in options for _ in range(_drawn(seen, seat))):
        face_up = {str(seat): cards for seat in claiming if (cards := _discards_up(seen, seat))}
        face_down = {str(seat): count for seat in options if (count := hidden_discards(seen, seat))}
        say = because("deal the draws from your left, with no burn.")
        yield Deal("drawn", say, places, discards=face_down, discards_up=face_up)


def _claims(seen: PublicState, claiming: list[int], draws: tuple[Option, ...]) -> Iterator[Step]:
    if places := tuple(str(seat) for seat in claiming if seat not in seen.dead):
        say = because("turn the hands that claim. They stay face up.")
        yield Show("claimed", say, places, because("turned"), draws_wait=True)
    say = because("ask each box that claimed whether it draws, for a fee of one Ante.")
    yield Choose("claimed-draw", say, dict.fromkeys(claiming, draws), usual=_STAND.name, draws_wait=True)
    for number in range(1, 5):
        options = {
            seat: tuple(Option(card, because("discard {card}", card=card)) for card in _kept(seen, seat))
            for seat in claiming
            if seat not in seen.dead and number <= _exchanged(seen, seat) < 5
        }
        if options:
            say = because("tap each card that the box discards.")
            yield Choose(f"discard-{number}", say, options, draws_wait=True)


def open_boxes(seen: PublicState) -> list[int]:
    """Return the boxes that look at their cards, dead or not."""
    return [seat for seat in seen.seats if not seen.mark(seat, BLIND)]


def has_claimed(seen: PublicState, seat: int) -> bool:
    return seen.chose("draw", seat) == _CLAIM.name


def draw_of(seen: PublicState, seat: int) -> str | None:
    """Return the box's `draw` as `resolve` takes it, or None if it drew nothing."""
    if _exchanged(seen, seat):
        return "exchange"
    return "sixth" if _drawn(seen, seat) else None


def places_of(seen: PublicState, seat: int) -> tuple[Place, ...]:
    return (str(seat), f"{seat}:drawn") if _drawn(seen, seat) else (str(seat),)


def held(seen: PublicState, seat: int) -> tuple[Piece, ...]:
    """Return the face-up cards that the box holds now."""
    return (*_kept(seen, seat), *seen.faces.get(f"{seat}:drawn", ()))


def hidden_discards(seen: PublicState, seat: int) -> int:
    """Return how many cards the box discarded that the round has not seen."""
    return 0 if has_claimed(seen, seat) and seat not in seen.dead else _exchanged(seen, seat)


def _kept(seen: PublicState, seat: int) -> list[Piece]:
    gone = _discards_up(seen, seat)
    return [card for card in seen.faces.get(str(seat), ()) if card not in gone]


def _discards_up(seen: PublicState, seat: int) -> tuple[Piece, ...]:
    if has_claimed(seen, seat) and _exchanged(seen, seat) == 5:
        return seen.faces.get(str(seat), ())
    return tuple(filter(None, (seen.chose(f"discard-{number}", seat) for number in range(1, 5))))


def _choice(seen: PublicState, seat: int) -> str:
    return seen.chose("claimed-draw", seat) or seen.chose("draw", seat) or _STAND.name


def _exchanged(seen: PublicState, seat: int) -> int:
    return _EXCHANGED.get(_choice(seen, seat), 0)


def _drawn(seen: PublicState, seat: int) -> int:
    return 1 if _choice(seen, seat) == _SIXTH.name else _exchanged(seen, seat)
