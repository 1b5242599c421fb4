"""A vocabulary: the phrases that a condition may be made of, and what each means."""

import re
from collections.abc import Callable
from typing import Annotated, Generic, NamedTuple, TypeVar

from msgspec import Meta

from table_assist.core import Reason, Refusal, quoted
from table_assist.core.typed_text import to_half_width
from table_assist.core.validation import nearest

T = TypeVar("T")

# A condition, a name or a sentence in a profile.
Text = Annotated[str, Meta(max_length=200)]

# "holds a 7" and "holds a king" have an article. "holds A 7", "holds a k" and "a or k" have an ace.
_ARTICLE = re.compile(
    r"(?<!\S)(?:(?i:an|the) |a (?=[0-9A-Z])"
    r"|(?:a|^A|(?<=OF )A) (?!(?i:high|and|with|but|suited)\b)(?=[A-Za-z]{3}))"
)
_DASH = re.compile(r"[\u2010-\u2015\u2212]")
_NEGATION = re.compile(r"(?:but )?(?:not|no|without) (.+)")


class Phrase(NamedTuple, Generic[T]):
    """One phrase. `pattern` matches `plain` text, and `build` takes its groups. The rest is for people."""

    pattern: str
    example: str
    meaning: Reason
    build: Callable[..., T]


class Vocabulary(Generic[T]):
    """Phrases, in the order in which they are tried."""

    def __init__(self) -> None:
        self.phrases: list[Phrase[T]] = []

    def phrase(
        self, pattern: str, example: str, meaning: Reason
    ) -> Callable[[Callable[..., T]], Callable[..., T]]:
        """Return a decorator that adds a phrase."""

        def add(build: Callable[..., T]) -> Callable[..., T]:
            self.phrases.append(Phrase(pattern, example, meaning, build))
            return build

        return add

    def read(self, text: str) -> T:
        """Read one phrase."""
        return self.read_plain(plain(text))

    def read_plain(self, words: str) -> T:
        """Read one phrase that is already `plain`. Made plain twice, "A 7" would lose its ace."""
        for phrase in self.phrases:
            if found := re.fullmatch(phrase.pattern, words):
                return phrase.build(*found.groups())
        if like := self._respelt(words) or nearest(words, (phrase.example for phrase in self.phrases)):
            raise Refusal(
                "bad_rule",
                "{text} is not a known phrase; the nearest is {nearest}.",
                text=quoted(words, 60),
                nearest=quoted(like, 60),
            )
        raise Refusal("bad_rule", "{text} is not a known phrase.", text=quoted(words, 60))

    def _respelt(self, words: str) -> str | None:
        """Return the phrase with its misspelt words put right, if that makes it a known one."""
        known = {word for phrase in self.phrases for word in re.findall(r"[a-z]{3,}", phrase.pattern)}
        fixed = re.sub(r"[a-z]{3,}", lambda word: nearest(word[0], known) or word[0], words)
        return fixed if any(re.fullmatch(phrase.pattern, fixed) for phrase in self.phrases) else None

    def read_all(self, condition: str) -> list[tuple[T, bool]]:
        """Read phrases that commas part. Each comes with False if "no", "not" or "without" leads it."""
        found = []
        for part in filter(None, map(plain, re.split(r"[,;]", to_half_width(condition)))):
            words = re.sub(r"^(?:and )?(?:with )?", "", part)
            negated = _NEGATION.fullmatch(words)
            found.append((self.read_plain(negated[1] if negated else words), not negated))
        if not found:
            raise Refusal("bad_rule", "{text} is not a known phrase.", text=quoted(condition))
        return found


def plain(text: str) -> str:
    """Return text in lower case, with single spaces, plain hyphens, and no articles or full stop."""
    spaced = " ".join(_DASH.sub("-", to_half_width(text)).replace("_", " ").split()).removesuffix(".")
    return _ARTICLE.sub("", spaced).lower()
