"""Tiles and hands of two, as a condition names them: `Teen/Day and H8`, `Chong 3 or better`."""

import re
from functools import cache

from table_assist.core import Refusal, quoted
from table_assist.games.conditions.ranges import NUMBER, read_number
from table_assist.games.pai_gow_tiles.conditions.tile_group import AnyOf, every_two
from table_assist.games.pai_gow_tiles.ranking import FACES, GONG, KIND_OF, PAIR, WONG, Kind, Rank, rank_of
from table_assist.pieces.tiles import NAMED

Hands = frozenset[Rank]

OR_BEYOND = r"(?:\+| or (?:better|higher|more|worse|lower|less))"
# Text that can only name hands: a bare number or "high 8" could be a tile.
RANKED = (
    r"(?:(?:under|below|over|above) .+|.+[ -]points?|(?:.+ )?(?:wong|gong|pair|zero|high[ -](?:9|nine))"
    rf"|(?:chop )?(?!high |low )[^\W\d]\w* \d){OR_BEYOND}?"
)

_NUMBER_WORDS = "two three four five six seven eight nine ten eleven twelve"
_GRADES = {"h": "high", "l": "low"}
_SCORES = {"gong": GONG, "wong": WONG, "pair": PAIR}


@cache
def _kinds_named() -> dict[str, AnyOf]:
    """Return the kinds that each name allows. A name of two words is written as one."""
    named = {name: {KIND_OF[tiles[0]]} for name, tiles in NAMED.items()}
    named |= {name: {Kind.GEE_JOON} for name in ("gee", "gj")}
    for number, word in enumerate(_NUMBER_WORDS.split(), 2):
        alike = [kind for kind, face in FACES.items() if face.counts == (number,)]
        grades = zip(_GRADES.items(), alike, strict=True) if len(alike) == 2 else ()
        for grade, kind in grades:
            named |= {f"{prefix}{each}": {kind} for prefix in grade for each in (number, word)}
        if alike:
            named |= {str(number): {*alike}, word: {*alike}}
    named |= {"any": {*Kind}, "anytile": {*Kind}}
    return {name + end: frozenset(kinds) for name, kinds in named.items() for end in ("", "s", "'s", "es")}


def read_tiles(text: str, most: int = 4) -> tuple[AnyOf, ...]:
    """Read `plain` text as a list of tiles, each of which may be a choice: `2/12 and any two of 10/11`."""
    joined = re.sub(r"\b(high|low|chop|gee(?=[ -]joon)|any(?= tile))[ -]", r"\1", text)
    choices = re.sub(r" ?/ ?| or ", "/", joined)
    # A number also names a tile, so "two 8s" would be a Day and an 8.
    if re.search(r"(?<!\S)(?:two (?!of |and |with |[+&])|[24] \S+s\b|four \S+s\b)", choices):
        raise Refusal(
            "bad_rule",
            "{text} could be a count or a tile: write it as in 'any two of 8' or '2 and 8'.",
            text=quoted(text, 60),
        )
    if re.search(r" and \S+ or \S+ and ", joined):
        raise Refusal(
            "bad_rule",
            "{text} could be one choice of tiles or two: write a choice as '7/8', or use two lines.",
            text=quoted(text, 60),
        )
    tiles: list[AnyOf] = []
    for several, words in re.findall(rf"(?:any {NUMBER} of )?([^\s+&]+)", choices):
        if words not in ("and", "with"):
            choice = frozenset(kind for word in words.split("/") for kind in _read_tile(word))
            tiles += [choice] * (read_number(several) if several else 1)
    if not 1 <= len(tiles) <= most:
        raise Refusal(
            "bad_rule",
            "{text} names {count} tiles, where there is room for 1 to {most}.",
            text=quoted(text, 60),
            count=len(tiles),
            most=most,
        )
    return tuple(tiles)


def _read_tile(word: str) -> AnyOf:
    if word in _kinds_named():
        return _kinds_named()[word]
    if re.fullmatch(r"\d+[-:]\d+", word):
        # On a printed house way 6-4 is a 6 and a 4. Everywhere else in the product it is one tile's pips.
        raise Refusal(
            "bad_rule",
            "{word} could be one tile or two: name a tile as Ping or L10, and two as '6 and 4'.",
            word=quoted(word),
        )
    raise Refusal(
        "bad_rule",
        "{word} is not a tile: write a name or a number, such as Teen, 7 or H8.",
        word=quoted(word),
    )


def read_hands(text: str) -> Hands:
    """Read `plain` text as hands of two tiles: `7-9`, `Gong or Wong`, `under Chong 3`, `8 or better`."""
    every = frozenset(every_two().values())
    if bound := re.fullmatch(r"(?:under|below) (.+)|(?:over|above) (.+)", text):
        named = _listed_hands(bound[1] or bound[2])
        found = {rank for rank in every if (rank < min(named) if bound[1] else rank > max(named))}
    elif bound := re.fullmatch(rf"(.+?)({OR_BEYOND})", text):
        named, downwards = _listed_hands(bound[1]), bound[2].endswith(("worse", "lower", "less"))
        found = {rank for rank in every if (rank <= max(named) if downwards else rank >= min(named))}
    else:
        found = {*_listed_hands(text)}
    if not found & every:
        raise Refusal("bad_rule", "no two tiles make {text}.", text=quoted(text))
    return every & found


def _listed_hands(text: str) -> list[Rank]:
    if paired := re.fullmatch(r"pair of (.+)", text):
        return [rank_of(kind, kind) for kind in read_tiles(paired[1], 1)[0]]
    return [rank for each in text.split(" or ") for rank in _read_hand(each)]


def _read_hand(text: str) -> list[Rank]:
    words = re.sub(r"[ -]points?$", "", text)
    if re.fullmatch(r"high[ -](?:9|nine)", words):
        return [Rank(9, top) for top in (Kind.TEEN, Kind.DAY)]
    if re.fullmatch(r"gee[ -]?joon", words):
        return [rank_of(Kind.GEE_JOON, Kind.GEE_JOON)]
    if scores := re.fullmatch(r"(\w+)(?:(?: ?- ?| to )(\w+))?", words):
        least, most = _read_score(scores[1], text), _read_score(scores[2] or scores[1], text)
        if least > most:
            raise Refusal("bad_rule", "{text} runs downwards: write the lower end first.", text=quoted(text))
        return [rank for rank in every_two().values() if least <= rank.score <= most]
    name, _, last = words.rpartition(" ")
    score = _read_score(last, text)
    tops = _kinds_named().get(re.sub(r"[ -]", "", name), ())
    # "7 9" is more likely to be two hands than a 9 whose top tile is a 7.
    if not tops or name.isdigit():
        raise _not_a_hand(text)
    return [rank_of(top, top) if score == PAIR else Rank(score, top if score else 0) for top in tops]


def _read_score(word: str, text: str) -> int:
    if word in _SCORES:
        return _SCORES[word]
    if not re.fullmatch(NUMBER, word) or read_number(word) > 9:
        raise _not_a_hand(text)
    return read_number(word)


def _not_a_hand(text: str) -> Refusal:
    return Refusal(
        "bad_rule",
        "{text} is not a hand of two tiles: write 0 to 9 points, Chong 3, high nine, Gong, Wong or pair.",
        text=quoted(text),
    )
