"""Where the cup and each spot lie in a camera's picture."""

from collections.abc import Iterator
from itertools import combinations
from typing import Annotated, Literal

from msgspec import Meta, Struct

from table_assist.core import Reason, Refusal, because, quoted
from table_assist.games.engine.steps import COMMUNITY, DEALER
from table_assist.rounds.inputs.camera_messages import CUP
from table_assist.rounds.places import named

SPOTS = (CUP, DEALER, COMMUNITY, *"1234567")

# A share of the picture's width or height, so that a change of resolution moves nothing.
Share = Annotated[float, Meta(ge=0, le=1)]
Corner = tuple[Share, Share]
Health = Literal["opening", "up", "no_picture", "frozen"]

_LEAST_AREA = 0.001


class Region(Struct, frozen=True, forbid_unknown_fields=True):
    """Where a spot is in the picture. The low hand lies by the edge from corner `low_edge` to the next."""

    corners: tuple[Corner, Corner, Corner, Corner]
    low_edge: Annotated[int, Meta(ge=0, le=3)] = 3

    def in_words(self) -> Reason:
        across, down = ([round(100 * share) for share in axis] for axis in zip(*self.corners, strict=True))
        return because(
            "{left}% to {right}% across, {top}% to {bottom}% down",
            left=min(across),
            right=max(across),
            top=min(down),
            bottom=max(down),
        )


def spot_named(spot: str) -> Reason:
    return because("the dice cup") if spot == CUP else named(spot)


def check_regions(regions: dict[str, Region]) -> None:
    """Refuse a bad region, or an overlap, which could let a face-up spot show part of a hidden one."""
    for spot, region in regions.items():
        if spot not in SPOTS:
            raise Refusal("bad_value", "A table has no spot {name}.", name=quoted(spot))
        turns = [_turn(*edge, region.corners[(n + 2) % 4]) for n, edge in enumerate(_edges(region))]
        if min(turns) * max(turns) <= 0 or abs(sum(turns)) / 4 < _LEAST_AREA:
            raise Refusal(
                "bad_value",
                "The box for {spot} is too small or twisted: draw it again.",
                spot=spot_named(spot),
            )
    for (spot, region), (other, its_region) in combinations(regions.items(), 2):
        if not _has_edge_between(region, its_region) and not _has_edge_between(its_region, region):
            raise Refusal(
                "bad_value",
                "The boxes for {one} and {other} overlap: move them apart.",
                one=spot_named(spot),
                other=spot_named(other),
            )


def _edges(region: Region) -> Iterator[tuple[Corner, Corner]]:
    return zip(region.corners, (*region.corners[1:], region.corners[0]), strict=True)


def _turn(start: Corner, end: Corner, point: Corner) -> float:
    """Return a number whose sign says on which side of the edge the point is."""
    return (end[0] - start[0]) * (point[1] - start[1]) - (end[1] - start[1]) * (point[0] - start[0])


def _has_edge_between(region: Region, other: Region) -> bool:
    inwards = _turn(*region.corners[:3])
    return any(
        all(_turn(*edge, corner) * inwards <= 0 for corner in other.corners) for edge in _edges(region)
    )
