"""The names by which a dealer knows the places on the layout."""

from table_assist.core import Reason, because
from table_assist.games.engine.steps import BOUGHT, COMMUNITY, DEALER, UP_CARD, Place, seat_of, spot_of

_HOUSE_PLACES = {
    DEALER: because("the dealer's hand"),
    UP_CARD: because("the dealer's up card"),
    BOUGHT: because("the card bought for the dealer"),
    COMMUNITY: because("the community cards"),
}


def named(place: Place | None) -> Reason:
    if place is None:
        return because("no hand")
    if (seat := seat_of(place)) is None:
        # A card that replaces another has a further suffix, and the same name.
        first = ":".join(place.split(":")[:2])
        return _HOUSE_PLACES.get(first) or _HOUSE_PLACES.get(spot_of(place)) or because("the burn")
    if place != spot_of(place):
        return because("seat {seat}'s draw", seat=seat)
    return because("seat {seat}", seat=seat)
