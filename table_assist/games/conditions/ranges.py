"""Ranks and numbers, as a condition lists them: `K or A`, `7-T`, `jacks to kings`, `sixes or lower`."""

import re
from collections.abc import Callable, Collection, Sequence
from itertools import pairwise

from table_assist.core import Refusal, quoted
from table_assist.pieces.cards import RANKS

_NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
_RANK_WORDS = dict(enumerate([*_NUMBERS[2:], "jack", "queen", "king", "ace"], 2))
_RANK_OF = (
    {name: rank for rank, word in _RANK_WORDS.items() for name in (word, f"{word}s")}
    | {letter + end: rank for rank, letter in enumerate(RANKS.lower(), 2) for end in ("", "'s")}
    | {f"{rank}s": rank for rank in range(2, 11)}
    | {"10": 10, "10's": 10, "sixes": 6, "deuce": 2, "deuces": 2}
)
_ITEM = re.compile(
    r"([^\s/+-]+)(?:(?: ?- ?| (?:to|thru|through) )([^\s/]+)"
    r"|(\+| or (?:higher|better|more))|( or (?:lower|less|fewer)))?"
    r"(?: or | ?/ ?| |$)"
)

EVERY_RANK = range(2, 15)
# Matches a small number in digits or in words, for `read_number`.
NUMBER = rf"(\d\d?|{'|'.join(_NUMBERS)})"


def is_rank(word: str) -> bool:
    return word in _RANK_OF


def read_rank(word: str) -> int:
    if word not in _RANK_OF:
        raise Refusal("bad_rule", "{word} is not a rank: write 2 to 9, T, J, Q, K or A.", word=quoted(word))
    return _RANK_OF[word]


def is_plural(word: str) -> bool:
    """Whether it is a rank in the plural, as in "kings" and "7s"."""
    return word in _RANK_OF and word.endswith("s")


def read_each_rank(words: Sequence[str]) -> list[int]:
    """Read one card's rank from each word. "two aces" is refused, since it is not a two and an ace."""
    text = quoted(" ".join(words))
    if any(map(is_plural, words)):
        raise Refusal(
            "bad_rule",
            "{text} could mean one card or several: name each card, as in 'K K', or write 'a pair of kings'.",
            text=text,
        )
    if any(word == "a" and len(after) > 2 for word, after in pairwise(words)):
        raise Refusal("bad_rule", "in {text}, 'A' could be an ace: write 'ace', or leave it out.", text=text)
    return [read_rank(word) for word in words]


def read_number(word: str) -> int:
    if word in _NUMBERS:
        return _NUMBERS.index(word)
    if not re.fullmatch(r"[0-9]{1,3}", word):
        raise Refusal("bad_rule", "{word} is not a number.", word=quoted(word))
    return int(word)


def read_ranks(text: str) -> frozenset[int]:
    """Read `plain` text as ranks, from 2 to 14."""
    ranks = read_range(text, read_rank, EVERY_RANK)
    # "ace king high" and "holds A K or A Q" mean two cards together, and a list means any one of them.
    if any(item[0].endswith(" ") and not item[0].endswith((" or ", "/ ")) for item in _ITEM.finditer(text)):
        raise Refusal(
            "bad_rule",
            "{text} could mean all of these ranks or any one: put 'or' between them, or give each a phrase.",
            text=quoted(text),
        )
    return ranks


def read_numbers(text: str, possible: range) -> frozenset[int]:
    def read(word: str) -> int:
        if (number := read_number(word)) not in possible:
            raise Refusal(
                "bad_rule",
                "{number} cannot occur here: the range is {least} to {most}.",
                number=number,
                least=possible[0],
                most=possible[-1],
            )
        return number

    return read_range(text, read, possible)


def read_range(text: str, read: Callable[[str], int], every: Collection[int]) -> frozenset[int]:
    """Read a list of values and ranges. `read` gives the value of one word, or refuses it."""
    found: set[int] = set()
    at = 0
    while at < len(text):
        item = _ITEM.match(text, at)
        if item is None:
            raise Refusal("bad_rule", "{text} is not a list such as 'K or A' or '7-T'.", text=quoted(text))
        first, last, upwards, downwards = item.groups()
        least = min(every) if downwards else read(first)
        most = max(every) if upwards else read(last or first)
        if least > most:
            raise Refusal("bad_rule", "{text} runs downwards: write the lower end first.", text=quoted(text))
        found.update(value for value in every if least <= value <= most)
        at = item.end()
    return frozenset(found)
