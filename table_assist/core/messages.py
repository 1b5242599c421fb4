"""Messages, which are put into a reader's language only when they are shown.

A message is written in English where it is used: `because("Seat {seat} won {net:money}.", seat=3, net=500)`.
One that can be stored also has an id in `message_ids.json`, and the ledger keeps that id with the arguments.
So it can be reworded, and old entries still read and translate. Format 1 stored the English in place of an
id, and `former` leads from there to the id. `python -m tools.messages` keeps that file up to date.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, get_args

from msgspec import Struct, UnsetType, json
from msgspec.structs import fields, force_setattr

_LEAVES = frozenset({str, int, bool, float, type(None), UnsetType})


class MessageIds(Struct):
    """`current` and `retired` map an id to its English, and `former` maps an earlier English to its id."""

    current: dict[str, str]
    # No longer in the source, but old entries may hold them.
    retired: dict[str, str]
    former: dict[str, str]

    def wordings(self) -> dict[str, str]:
        """Return today's English for each id, and for each earlier English that an entry may hold."""
        english = self.current | self.retired
        return english | {wording: english[id] for wording, id in self.former.items()}


IDS_FILE = Path(__file__).with_name("message_ids.json")
_KNOWN = json.decode(IDS_FILE.read_bytes(), type=MessageIds)
_ENGLISH = _KNOWN.wordings()
_IDS = {english: id for id, english in _KNOWN.current.items()}


class Reason(Struct, frozen=True):
    """A message's id and arguments. A message that is never stored has its English as its id."""

    id: str
    args: dict[str, str | int | Reason | list[Reason]] = {}

    @property
    def english(self) -> str:
        """The template, which is also the key of its translations. `{net:money}` formats cents."""
        return _ENGLISH.get(self.id, self.id)

    def __str__(self) -> str:
        return say(self)


# A message, or text that is shown as it is.
Words = Reason | str


def because(english: str, /, **args: str | int | Reason | list[Reason]) -> Reason:
    """Return a message. Give `english` as a literal: anything a user typed belongs in `args`."""
    return Reason(_IDS.get(english, english), args)


def as_typed(text: str) -> Reason:
    """Return text from a profile. It is shown as typed, unless it is a built-in text, which is translated."""
    return Reason(_IDS[text]) if text in _IDS and "{" not in text else because("{text}", text=text)


def say(reason: Reason, translate: Callable[[str], str] = str) -> str:
    text = _phrase(reason, translate)
    return text[:1].upper() + text[1:]


def worded(value: Any, translate: Callable[[str], str] = str) -> Any:
    """Return a copy of a view or JSON value, with every `Reason` in it put into words."""
    kind: type = type(value)
    if kind is Reason:
        return say(value, translate)
    if names := _text_fields(kind):
        # Patching a copy is faster than `replace`, and this runs several times for every card.
        copy = value.__copy__()
        for name in names:
            if part := getattr(value, name):
                force_setattr(copy, name, worded(part, translate))
        return copy
    if isinstance(value, (list, tuple)):
        return [each if type(each) in _LEAVES else worded(each, translate) for each in value]
    if isinstance(value, dict):
        return {
            name: each if type(each) in _LEAVES else worded(each, translate) for name, each in value.items()
        }
    return value


@cache
def _text_fields(kind: type) -> tuple[str, ...]:
    """Return the names of the fields whose type allows a `Reason` anywhere inside."""
    if not issubclass(kind, Struct):
        return ()
    return tuple(field.name for field in fields(kind) if _allows_text(field.type))


def _allows_text(kind: Any) -> bool:
    if isinstance(kind, type) and issubclass(kind, Struct):
        return kind is Reason or bool(_text_fields(kind))
    return kind not in _LEAVES if isinstance(kind, type) else any(map(_allows_text, get_args(kind)))


def money(cents: int) -> str:
    whole, part = divmod(abs(cents), 100)
    return f"{'-' if cents < 0 else ''}{whole:,}.{part:02}"


class _Number(int):
    def __format__(self, spec: str) -> str:
        return money(self) if spec == "money" else format(int(self), spec)


def _phrase(reason: Reason, translate: Callable[[str], str]) -> str:
    # `reason.english`, without the cost of a call: a full table's settlement has 80 phrases.
    template = translate(_ENGLISH.get(reason.id, reason.id))
    if not reason.args:
        return template.format()
    args: dict[str, object] = {}
    for name, value in reason.args.items():
        if type(value) is Reason:
            args[name] = _phrase(value, translate)
        elif isinstance(value, list):
            args[name] = translate(", ").join(_phrase(each, translate) for each in value)
        else:
            args[name] = _Number(value) if isinstance(value, int) else value
    return template.format_map(args)
