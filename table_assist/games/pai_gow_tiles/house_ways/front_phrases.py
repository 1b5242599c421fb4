"""The phrases of a line's `front`. Each keeps some of the ways to set four tiles and drops the rest."""

import re
from collections.abc import Callable
from functools import lru_cache, reduce
from typing import Any

from table_assist.core import Refusal, because, quoted
from table_assist.games.conditions.phrases import Vocabulary
from table_assist.games.pai_gow_tiles.conditions.names import OR_BEYOND, RANKED, read_hands, read_tiles
from table_assist.games.pai_gow_tiles.conditions.tile_group import holding
from table_assist.games.pai_gow_tiles.house_ways.hand import Arrangement, Half
from table_assist.games.pai_gow_tiles.ranking import PAIR

Keep = Callable[[list[Arrangement]], list[Arrangement]]

FRONT: Vocabulary[Keep] = Vocabulary()

_PLACE = r"(in front|behind|in low hand|in high hand)"
_NAMED = r"(?:wong|gong|high[ -](?:9|nine))"


@lru_cache(maxsize=1024)
def read_front(text: str) -> Keep:
    """Read phrases that commas part. Each chooses among the arrangements that the one before it kept."""
    return _in_turn([keep if wanted else _all_but(keep) for keep, wanted in FRONT.read_all(text)])


def _in_turn(keeps: list[Keep]) -> Keep:
    return lambda ways: reduce(lambda left, keep: left and keep(left), keeps, ways)


def _all_but(keep: Keep) -> Keep:
    return lambda ways: [way for way in ways if way not in keep(ways)]


def _where(test: Callable[[Arrangement], Any]) -> Keep:
    return lambda ways: [way for way in ways if test(way)]


def _greatest(measure: Callable[[Arrangement], Any]) -> Keep:
    def keep(ways: list[Arrangement]) -> list[Arrangement]:
        most = max(map(measure, ways))
        return [way for way in ways if measure(way) == most]

    return keep


def _half(way: Arrangement, place: str) -> Half:
    return way.low if "front" in place or "low" in place else way.high


@FRONT.phrase(
    r"(.+? then .+)",
    "most points then best low",
    because("one choice after another, as a comma gives, for use before 'makes' and after 'can make'"),
)
def _then(text: str) -> Keep:
    return _in_turn([FRONT.read(each) for each in text.split(" then ")])


@FRONT.phrase(
    r"(.+? else .+)", "high nine else Gong else Wong", because("the first of these that can be made")
)
def _else(text: str) -> Keep:
    keeps = [FRONT.read(each) for each in re.split(" (?:or )?else ", text)]
    return lambda ways: next(filter(None, (keep(ways) for keep in keeps)), [])


@FRONT.phrase(
    r"(.+) if possible", "Teen behind if possible", because("that choice, unless it cannot be made")
)
def _if_possible(text: str) -> Keep:
    keep = FRONT.read(text)
    return lambda ways: keep(ways) or ways


@FRONT.phrase(r"play (.+)", "play Wong", because("'play' may lead any choice"))
def _play(text: str) -> Keep:
    return FRONT.read(text)


@FRONT.phrase(
    r"(?:best|strongest) (low|high)(?: hand)?",
    "best low",
    because("the strongest low hand; 'best high' is the strongest high hand"),
)
def _best(place: str) -> Keep:
    return _greatest(lambda way: _half(way, place).rank)


@FRONT.phrase(
    r"(?:keep pairs?(?: together)?|(split)(?: pairs?)?)",
    "keep the pair",
    because("a pair is one of the hands; with 'split the pair' or 'split', no pair is"),
)
def _pair(split: str | None) -> Keep:
    return _where(lambda way: (way.high.rank.score == PAIR) != bool(split))


@FRONT.phrase(
    rf"(most|fewest) points(?: {_PLACE})?",
    "most points in front",
    because(
        "also 'fewest' and 'behind'. With no place, both hands are added. Gong is 10, Wong 11, a pair 12"
    ),
)
def _points(end: str, place: str | None) -> Keep:
    sign = 1 if end == "most" else -1
    return _greatest(lambda way: sign * sum(h.rank.score for h in ([_half(way, place)] if place else way)))


@FRONT.phrase(
    rf"(?:highest|top|high) tile {_PLACE}",
    "highest tile behind",
    because("that hand gets the highest tile that it can; also 'in front'"),
)
def _highest_tile(place: str) -> Keep:
    return _greatest(lambda way: _half(way, place).tiles[0])


@FRONT.phrase(
    r"two (?:highest|top) tiles (apart|together)",
    "two highest tiles apart",
    because("one of them is in each hand; also 'together'"),
)
def _two_highest(how: str) -> Keep:
    def together(way: Arrangement) -> bool:
        return way.low.tiles[1] > way.high.tiles[0] or way.high.tiles[1] > way.low.tiles[0]

    return _where(lambda way: together(way) == (how == "together"))


@FRONT.phrase(
    r"(.+?) together(?: making (.+))?",
    "any two of 4/5/GJ together making 7-9",
    because("two tiles that make up either hand, with its score if 'making' gives one"),
)
def _together(tiles: str, score: str | None) -> Keep:
    holds, hands = holding(read_tiles(tiles, 2)), score and read_hands(score)
    return _where(lambda way: any(holds(half.group) and (not hands or half.rank in hands) for half in way))


@FRONT.phrase(
    rf"({RANKED}|\d{OR_BEYOND}) {_PLACE}",
    "Chong 3 or better in front",
    because("the rank of one hand; also '7 points behind' and 'under 2 in front'"),
)
def _ranked(text: str, place: str) -> Keep:
    hands = read_hands(text)
    return _where(lambda way: _half(way, place).rank in hands)


@FRONT.phrase(rf"(.+) {_PLACE}", "Teen/Day and L8 behind", because("one or two tiles of that hand"))
def _placed(tiles: str, place: str) -> Keep:
    if re.fullmatch(r"\d", tiles):
        raise Refusal(
            "bad_rule",
            "{text} could be a tile or a score: write '{number} tile' or '{number} points'.",
            text=quoted(f"{tiles} {place}"),
            number=tiles,
        )
    holds = holding(read_tiles(re.sub(r"(?<!any) tile$", "", tiles), 2))
    return _where(lambda way: holds(_half(way, place).group))


@FRONT.phrase(r"(.+ (?:and|with) .+)", "H4 and L8", because("the two tiles of the low hand"))
def _in_front(tiles: str) -> Keep:
    return _placed(tiles, "in front")


@FRONT.phrase(
    rf"([^/]+?) ?/ ?([^/]+?)({OR_BEYOND})?",
    "6/8 or better",
    because("the low hand, then the high hand: '7/9', '3/Gong', '7/high nine'. 'or better' is for both"),
)
def _scores(low: str, high: str, beyond: str | None) -> Keep:
    # Some cards write the high hand first. Read as it stands, "8/6 or better" would be 8/8.
    if min(read_hands(low)) > max(read_hands(high)):
        raise Refusal(
            "bad_rule", "{text} runs downwards: write the lower end first.", text=quoted(f"{low}/{high}")
        )
    lows, highs = (read_hands(each + (beyond or "")) for each in (low, high))
    return _where(lambda way: way.low.rank in lows and way.high.rank in highs)


@FRONT.phrase(
    rf"((?:teen |day )?{_NAMED}(?: or {_NAMED})*{OR_BEYOND}?)",
    "high nine",
    because("either hand is that; also 'Gong', 'Wong' and 'high nine or better'"),
)
def _named(text: str) -> Keep:
    hands = read_hands(text)
    return _where(lambda way: way.low.rank in hands or way.high.rank in hands)
