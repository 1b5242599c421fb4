"""Finding the line on which a key of a TOML file is written. `tomllib` keeps no places."""

import re
import tomllib
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress

from table_assist.core.typed_text import folded
from table_assist.core.validation import FieldPath

_TOKEN = re.compile(
    r'''"""(?:[^"\\]|\\.|"(?!""))*+"{3,5}'''
    r"""|'''(?:[^']|'(?!''))*+'{3,5}"""
    r"""|"(?:[^"\\]|\\.)*+"|'[^']*+'|#[^\n]*+|[][{}=,.\n]|[^][{}=,.\s"'#]++""",
    re.DOTALL,
)


def key_lines(text: str) -> dict[FieldPath, int]:
    """Return the first line of every key and list item of valid TOML. Keys are `folded`."""
    scanner = _Scanner(text)
    # The text ends when the tokens run out.
    with suppress(IndexError):
        scanner.document()
    return scanner.lines


def line_of(lines: Mapping[FieldPath, int], key: FieldPath) -> int | None:
    """Return the line of the key, or else of the nearest key that holds it."""
    path = tuple(folded(step) if isinstance(step, str) else step for step in key)
    return next((lines[path[:end]] for end in range(len(path), 0, -1) if path[:end] in lines), None)


class _Scanner:
    def __init__(self, text: str):
        self.lines: dict[FieldPath, int] = {}
        # How many tables each [[array]] has had so far.
        self._tables: Counter[FieldPath] = Counter()
        self._tokens: list[tuple[str, int]] = []
        line = 1
        for token in _TOKEN.findall(text):
            if token[0] != "#":
                self._tokens.append((token, line))
            line += token.count("\n")
        self._tokens.reverse()

    def document(self) -> None:
        table: FieldPath = ()
        while True:
            if self._take("["):
                table = self._header()
            elif not self._take("\n"):
                self._pair(table)

    def _header(self) -> FieldPath:
        of_array, line = self._take("["), self._line
        path = self._key(())
        if of_array:
            self._tables[path] += 1
            path = (*path, self._tables[path] - 1)
            self.lines[path] = line
        while self._take("]"):
            pass
        return path

    def _key(self, path: FieldPath) -> FieldPath:
        while True:
            name, line = self._tokens.pop()
            path = (*path, folded(tomllib.loads(f"key = {name}")["key"] if name[0] in "\"'" else name))
            self.lines.setdefault(path, line)
            if not self._take("."):
                return path
            if self._tables[path]:
                path = (*path, self._tables[path] - 1)

    def _pair(self, table: FieldPath) -> None:
        path = self._key(table)
        self._take("=")
        self._value(path)

    def _value(self, path: FieldPath) -> None:
        if self._take("["):
            count = 0
            while self._more_before("]"):
                self.lines[*path, count] = self._line
                self._value((*path, count))
                count += 1
        elif self._take("{"):
            while self._more_before("}"):
                self._pair(path)
        else:
            self._tokens.pop()
            while self._tokens[-1][0] not in (",", "]", "}", "\n"):
                self._tokens.pop()

    def _more_before(self, closing: str) -> bool:
        while self._take(",") or self._take("\n"):
            pass
        return not self._take(closing)

    def _take(self, token: str) -> bool:
        return self._tokens[-1][0] == token and bool(self._tokens.pop())

    @property
    def _line(self) -> int:
        return self._tokens[-1][1]
