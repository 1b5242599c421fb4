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

_RANK_WORD = r"(?i:two|three|four|five|six|seven|eight|nine|ten|jack|queen|king|ace)\b(?![- ](?i:card|of))"
# "holds a 7", "holds a king" and "With A Pair" have an article. "holds A 7", "holds a k" and "a or k" have
# an ace. "holds A king" could be either, so it keeps its "a", for `read_each_rank` to refuse.
_ARTICLE = re.compile(
    r"(?<!\S)(?:(?i:an|the) |a (?=[0-9A-Z])"
    rf"|(?:a|^A|(?<!\b\w )A(?! {_RANK_WORD}))"
    r" (?!(?i:high|and|with|but|suited|can)\b)(?=[A-Za-z]{3}))"
)
_DASH = re.compile(r"[\u2010-\u2015\u2212]")
_NEGATION = re.compile(r"(?:but )?(?:not|no|without) (.+)")
_NONE_OF_A_LIST = (
    r"(?i)\b(?:no|not|without) [^,;]+[,;] ?(\w+ or (?!better|higher|more|worse|lower|less)\w+) ?(?:[,;.]|$)"
)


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
        if len(choices := words.split(" or ")) > 1 and all(map(self._knows, choices)):
            raise Refusal(
                "bad_rule", "{text} is a choice: give each a line of its own.", text=quoted(words, 60)
            )
        examples = (phrase.example for phrase in self.phrases)
        if like := self._parted(words) or self._respelt(words) or nearest(words, examples):
            raise Refusal(
                "bad_rule",
                "{text} is not a known phrase; the nearest is {nearest}.",
                text=quoted(words, 60),
                nearest=quoted(like, 60),
            )
        raise Refusal("bad_rule", "{text} is not a known phrase.", text=quoted(words, 60))

    def _knows(self, words: str) -> bool:
        return any(re.fullmatch(phrase.pattern, words) for phrase in self.phrases)

    def _parted(self, words: str) -> str | None:
        """Return the words with commas, if they are known phrases that "with" or "and" joins."""
        parts = re.split(r" (?:and|with|but) | (?=without )", words)
        known = all(self._knows(re.sub(r"^(?:not|no|without) ", "", part)) for part in parts)
        return ", ".join(parts) if known and len(parts) > 1 else None

    def _respelt(self, words: str) -> str | None:
        """Return the phrase with its misspelt words put right, if that makes it a known one."""
        known = {word for phrase in self.phrases for word in re.findall(r"[a-z]{3,}", phrase.pattern)}
        fixed = re.sub(r"[a-z]{3,}", lambda word: nearest(word[0], known) or word[0], words)
        return fixed if self._knows(fixed) else None

    def read_all(self, condition: str) -> list[tuple[T, bool]]:
        """Read phrases that commas part. Each comes with False if "no", "not" or "without" leads it."""
        check_negation(condition)
        found = []
        for part in filter(None, map(plain, re.split(r"[,;]", to_half_width(condition)))):
            words = re.sub(r"^(?:and )?(?:with )?", "", part)
            negated = _NEGATION.fullmatch(words)
            found.append((self.read_plain(negated[1] if negated else words), not negated))
        if not found:
            raise Refusal("bad_rule", "{text} is not a known phrase.", text=quoted(condition))
        return found


def check_negation(condition: str) -> None:
    """Refuse "no pair, straight or flush". In English the "no" covers all three, and here only the first."""
    if " or " in (text := " ".join(to_half_width(condition).lower().split())) and (
        found := re.search(_NONE_OF_A_LIST, text)
    ):
        raise Refusal(
            "bad_rule",
            "it is not clear whether 'no' also covers {text}: put 'no' or 'with' before it.",
            text=quoted(found[1]),
        )


def plain(text: str) -> str:
    """Return text in lower case, with single spaces, plain hyphens, and no articles or full stop."""
    spaced = " ".join(_DASH.sub("-", to_half_width(text)).replace("_", " ").split()).removesuffix(".")
    return _ARTICLE.sub("", spaced).lower()
