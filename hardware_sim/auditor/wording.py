"""The auditor's own reading of a profile's words: conditions, lists of ranks, and numbers."""

import re
import unicodedata
from collections.abc import Callable, Collection, Sequence
from typing import Any

# A test of some pieces, or of the dice.
Test = Callable[[Sequence[Any]], bool]

NUMBERS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"]
NUMBER = rf"(\d+|{'|'.join(NUMBERS)})"

# Before these words, "a" is the ace.
_AFTER_AN_ACE = ("high", "and", "with", "but", "suited", "can")


class UnreadableLine(Exception):
    """Raised when the auditor cannot read part of a profile's line."""


def tidy(text: str) -> str:
    """Return the text in lower case, with plain spaces and dashes and with no articles."""
    spaced = re.sub(r"[\u2010-\u2015\u2212]", "-", unicodedata.normalize("NFKC", text)).replace("_", " ")
    words = spaced.strip().removesuffix(".").split()
    return " ".join(word.lower() for at, word in enumerate(words) if not _is_article(words, at))


def _is_article(words: list[str], at: int) -> bool:
    if at == len(words) - 1:
        return False
    word, following = words[at], words[at + 1]
    spelt = re.match(r"[a-z]{3,}", following.lower())
    before_a_word = spelt is not None and spelt[0] not in _AFTER_AN_ACE
    if word == "A":
        return before_a_word
    if word == "a":
        return before_a_word or following[0].isdigit() or following[0].isupper()
    return word.lower() in ("an", "the")


def condition(text: str, phrase: Callable[[str], Test]) -> Test:
    """Return the test that every phrase between commas holds, or fails if it starts with "no"."""
    wanted = []
    for part in filter(None, map(tidy, re.split(r"[,;]", unicodedata.normalize("NFKC", text)))):
        words = part.removeprefix("and ").removeprefix("with ")
        denied = re.match(r"(but )?(no|not|without) ", words)
        wanted.append((phrase(words[denied.end() :] if denied else words), denied is None))
    return lambda pieces: all(test(pieces) == holds for test, holds in wanted)


def number(word: str) -> int:
    if not re.fullmatch(NUMBER, word):
        raise UnreadableLine(word)
    return int(word) if word.isdigit() else NUMBERS.index(word)


def listed(text: str, value: Callable[[str], int], every: Collection[int]) -> set[int]:
    """Return the values in a list such as `k or a`, `7-t` or `sixes or lower`."""
    text = re.sub(r" ?- ?| (?:to|thru|through) ", "-", text)
    text = re.sub(r"\+| or (higher|better|more)", "-", text)
    text = re.sub(r"(\S+) or (lower|less|fewer)", r"-\1", text)
    found = set[int]()
    for item in text.replace("/", " ").replace(" or ", " ").split():
        first, dash, last = item.partition("-")
        least = value(first) if first else min(every)
        most = least if not dash else value(last) if last else max(every)
        found |= {each for each in every if least <= each <= most}
    return found
