"""A folder of pictures that its `labels.csv` lists, and the examples that are loaded from it."""

import os
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from drivers.cli.label_pieces import parse_pieces
from drivers.vision import pictures
from drivers.vision.teaching.adjustments import shrunk
from drivers.vision.teaching.examples import Example
from drivers.vision.teaching.taught import MOST_BYTES
from drivers.vision.teaching.teach import FEWEST, MOST, kept_jpeg
from table_assist.core import Refusal, quoted
from table_assist.core.files import MEGABYTE, Row, named, parse_rows, read_text
from table_assist.core.messages import Reason
from table_assist.pieces.pack import Piece

LABELS = "labels.csv"
MOST_PIECES = 60
# The taught file keeps each picture as a JPEG, and needs some room for the lesson. Over 20 always fit.
MOST_JPEG_BYTES = MOST_BYTES - MEGABYTE
_GOLDEN_RATIO = (1 + 5**0.5) / 2

_Listing = Callable[[Path], dict[str, list[str]]]


class Label(NamedTuple):
    """One row of the list. `name` is the picture's name as it is written there, with forward slashes."""

    line: int
    place: Reason
    name: str
    path: Path
    faces: tuple[Piece, ...]


def read_labels(folder: Path, kind: str) -> list[Label]:
    """Return a label for each picture. A row that repeats another is dropped."""
    listing = cache(_listing)
    file = _found(folder, LABELS, listing) or folder / LABELS
    labels: dict[Path, Label] = {}
    for row in parse_rows(file, read_text(file), ("file", "pieces")):
        with _refusing_at(row.place):
            label = _label(folder, kind, row, listing)
            first = labels.setdefault(label.path, label)
            if first.faces != label.faces:
                raise Refusal(
                    "bad_csv",
                    "{name} has other pieces on line {line}.",
                    name=named(label.name),
                    line=first.line,
                )
    if len(labels) < FEWEST:
        raise Refusal(
            "cannot_teach", "Teaching takes at least {fewest} pictures, and {file} lists {count}.",
            fewest=FEWEST, file=named(file), count=len(labels),
        )  # fmt: skip
    return list(labels.values())


def load_examples(labels: Sequence[Label]) -> list[Example]:
    """Load as many pictures as can be learnt and kept, spread over the list and in its order."""
    loaded: dict[int, Example] = {}
    jpeg_bytes = 0
    # However many are taken from the start of this order, they lie evenly over the list.
    for n in sorted(range(len(labels)), key=lambda n: n * _GOLDEN_RATIO % 1)[:MOST]:
        label = labels[n]
        with _refusing_at(label.place):
            picture = shrunk(pictures.load(label.path))
        jpeg_bytes += len(kept_jpeg(picture))
        if jpeg_bytes > MOST_JPEG_BYTES:
            break
        loaded[n] = Example(label.name, picture, label.faces)
    return [loaded[n] for n in sorted(loaded)]


@contextmanager
def _refusing_at(place: Reason) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(refusal.code, "{place}: {why}", place=place, why=refusal.reason) from None


def _label(folder: Path, kind: str, row: Row, listing: _Listing) -> Label:
    name = row.cells["file"].replace("\\", "/")
    if not name:
        raise Refusal("bad_csv", "the picture's name is missing.")
    path = _found(folder, name, listing)
    if path is None:
        raise Refusal(
            "no_file", "there is no picture {name} in {folder}.", name=named(name), folder=named(folder)
        )
    faces = parse_pieces(kind, row.cells["pieces"])
    if not 1 <= len(faces) <= MOST_PIECES:
        raise Refusal(
            "bad_csv", "{name} has {count} {kind}: list 1 to {most}, or delete the row.",
            name=named(name), count=len(faces), kind=kind, most=MOST_PIECES,
        )  # fmt: skip
    if row.unnamed and _are_pieces(kind, row.unnamed[0]):
        raise Refusal(
            "bad_csv", "{text} is outside the pieces column: put all of a picture's {kind} in one cell.",
            text=quoted(row.unnamed[0]), kind=kind,
        )  # fmt: skip
    return Label(row.line, row.place, name, path.resolve(), tuple(sorted(faces)))


def _are_pieces(kind: str, cell: str) -> bool:
    with suppress(Refusal):
        return bool(parse_pieces(kind, cell))
    return False


def _found(folder: Path, name: str, listing: _Listing) -> Path | None:
    """Find a file as Windows and macOS would, where a name's case and the coding of its accents are free."""
    path = folder
    for part in Path(name).parts:
        alike = listing(path).get(_folded(part), [])
        path /= alike[0] if len(alike) == 1 else part
    return path if os.path.isfile(path) else None  # noqa: PTH113  (`Path.is_file` raises on a long name)


def _listing(folder: Path) -> dict[str, list[str]]:
    names: dict[str, list[str]] = {}
    with suppress(OSError):
        for each in folder.iterdir():
            names.setdefault(_folded(each.name), []).append(each.name)
    return names


def _folded(name: str) -> str:
    return unicodedata.normalize("NFC", name.casefold())
