"""Places on the layout, in a dealer's words."""

from table_assist.games.steps import COMMUNITY, DEALER, Place, seat_of, spot_of
from table_assist.words import Reason, because


def named(place: Place | None) -> Reason:
    if place is None:
        return because("no hand")
    if (seat := seat_of(place)) is not None:
        return because("seat {seat}", seat=seat)
    if spot_of(place) == DEALER:
        return because("the dealer's hand")
    return because("the community cards") if spot_of(place) == COMMUNITY else because("the burn")
