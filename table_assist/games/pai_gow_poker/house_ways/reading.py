"""Reading a line's `when` and `front`, however a printed card spaces and hyphenates them."""

import re
from functools import lru_cache

from table_assist.core import Refusal, quoted
from table_assist.core.typed_text import to_half_width
from table_assist.games.conditions.phrases import check_negation, plain
from table_assist.games.conditions.ranges import is_rank
from table_assist.games.pai_gow_poker.house_ways.conditions import WHEN, Test
from table_assist.games.pai_gow_poker.house_ways.fronts import FRONTS, Front

_JOINING_WORDS = {"and", "but", "no", "not", "or", "with", "without"}
_SET_SIZES = {"three", "four", "five", "3", "4", "5"}


def phrases_of(when: str) -> list[str]:
    """Return the phrases of a condition. A comma parts them, and so does "with" or "but"."""
    check_negation(when)
    spaced = " ".join(to_half_width(when).split())
    parts = re.split(r"(?i)[,;]|(?<!and) (?=with |without |but )", spaced)
    return [part.strip() for part in parts if part.strip()] or [when]


@lru_cache(maxsize=1024)
def read_phrase(text: str) -> tuple[Test, bool]:
    """Return a phrase's test, and whether a hand must pass it or fail it."""
    text = _unhyphenated(text)
    words = plain(text).split()
    nouns = [word for word in words if word not in _JOINING_WORDS]
    # This is seven different ranks, and not the opposite of "a pair", which trips would also fit.
    if nouns in (["pair"], ["pairs"]) and "no" in words:
        return WHEN.read("no pair"), True
    if nouns and all(map(is_rank, nouns)) and not (nouns[1:] and nouns[0] in _SET_SIZES):
        raise Refusal(
            "bad_rule",
            "{text} could be a single card or a pair: write it as in 'a single ace' or 'a pair of aces'.",
            text=quoted(text),
        )
    return WHEN.read_all(text)[0]


def read_front(text: str) -> Front:
    return FRONTS.read(_unhyphenated(to_half_width(text)))


def _unhyphenated(text: str) -> str:
    """Return "four-of-a-kind" as words. A dash between two ranks or two numbers is a range, and stays."""

    def spaced(found: re.Match[str]) -> str:
        ends = [end.lower() for end in found.groups()]
        return found[0] if all(is_rank(end) or end.isdigit() for end in ends) else f"{found[1]} "

    return re.sub(r"([\w']+)[-\u2010-\u2015](?=([\w']+))", spaced, text)
