"""A profile's text, and the line in it that a refusal is about."""

from bisect import bisect_left
from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from table_assist.core import Refusal, because, files, quoted
from table_assist.core.validation import FieldPath, keyed, located
from table_assist.games.profiles.overrides import matching_name

_MOST_KEYS_TRIED = 40


@dataclass(frozen=True)
class Source:
    """A profile as it was typed. `file` is None for text that came from no file."""

    file: str | None
    text: str

    @cached_property
    def lines(self) -> dict[FieldPath, int]:
        from table_assist.core.toml_lines import key_lines

        return key_lines(self.text)

    def line_of(self, key: FieldPath) -> int | None:
        from table_assist.core.toml_lines import line_of

        # A side bet's limits may be written with it, and are checked with every other wager's.
        if (
            key[:1] == ("limits",)
            and len(key) > 1
            and line_of(self.lines, key) == line_of(self.lines, key[:1])
        ):
            return line_of(self.lines, ("side_bets", key[1], "limits")) or line_of(self.lines, key)
        return line_of(self.lines, key)

    def placed(self, refusal: Refusal) -> Refusal:
        """Return the refusal with the file and the line of its key in front."""
        line = self.line_of(refusal.key)
        if self.file is not None:
            refusal = located(files.named(self.file, line), refusal)
        elif line:
            refusal = located(because("line {line}", line=line), refusal)
        refusal.line = line
        return refusal


def misplaced(refusal: Refusal, settings: Collection[str]) -> Refusal | None:
    """Return a clearer refusal for a setting that TOML takes for part of the [table] above it."""
    key = refusal.key
    foreign = refusal.code == "unknown_field" or (refusal.code, key[:-1]) == ("bad_value", ("side_bets",))
    if (
        not foreign
        or len(key) < 2
        or int in map(type, key)
        or matching_name(key[-1], settings) not in settings
    ):
        return None
    moved = Refusal(
        "unknown_field",
        "{key} is not a known key of [{table}]: move it above the first line that starts with '['.",
        key=quoted(key[-1]),
        table=".".join(map(str, key[:-1])),
    )
    return keyed(key, moved)


def key_at_fault(typed: Any, refusal: Refusal, load: Callable[[Any], object]) -> FieldPath:
    """Return the key without which `load` does not give this refusal, for a check that names no key."""

    def outcome(changed: Any) -> str:
        try:
            load(changed)
        except Refusal as other:
            return "same" if other.reason == refusal.reason else "other"
        return "loads"

    if isinstance(typed, list):
        last = bisect_left(range(len(typed)), True, key=lambda last: outcome(typed[: last + 1]) == "same")
        return (last,) if last < len(typed) else ()
    if not isinstance(typed, Mapping):
        return ()
    without: dict[str, str] = {}
    # Lists go first, as the likeliest cause. The base goes last: without it, any clash with it is gone too.
    keys = sorted(typed, key=lambda key: (not isinstance(typed[key], list), key.lower() in ("game", "base")))
    for key in keys[:_MOST_KEYS_TRIED]:
        without.setdefault(outcome({name: each for name, each in typed.items() if name != key}), key)
        if "loads" in without:
            break
    if (found := without.get("loads", without.get("other"))) is None:
        return ()
    return (found, *key_at_fault(typed[found], refusal, lambda part: load({**typed, found: part})))
