"""What one camera taught a recogniser, and the file that keeps it."""

import hashlib
from functools import cache
from pathlib import Path
from typing import Annotated, Literal, Self

import msgspec
import numpy as np
from msgspec import Meta, Struct

from drivers.vision.network import WEIGHTS, Network
from drivers.vision.reading import Array
from table_assist.core import Refusal

MOST_BYTES = 64_000_000


class Correction(Struct, frozen=True, forbid_unknown_fields=True):
    """A network's `correction`: a matrix of little-endian 32-bit floats, row by row."""

    columns: Annotated[int, Meta(ge=1)]
    values: bytes

    @classmethod
    def of(cls, matrix: Array) -> Self:
        return cls(matrix.shape[1], matrix.astype("<f4").tobytes())

    @property
    def matrix(self) -> Array:
        return np.frombuffer(self.values, "<f4").reshape(-1, self.columns)


class Lesson(Struct, frozen=True, forbid_unknown_fields=True):
    """How a recogniser differs for one camera. With the defaults it does not."""

    adjustments: tuple[str, ...] = ()  # made to each picture before it is read
    detector: Correction | None = None
    classifier: Correction | None = None
    width: Annotated[float, Meta(ge=2)] | None = None  # of a piece, in pixels, once it is adjusted
    count: int | None = None  # of pieces, if every picture had the same
    trusted: bool = False  # whether the examples showed every face, and each was read well without itself

    def network(self, kind: str, role: Literal["detector", "classifier"], folder: Path = WEIGHTS) -> Network:
        correction = getattr(self, role)
        return Network(folder / f"{kind}-{role}.onnx", correction and correction.matrix)


class KeptExample(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    jpeg: bytes
    faces: tuple[str, ...]


class Taught(Struct, frozen=True, forbid_unknown_fields=True):
    """A lesson fits only the networks whose digest is `weights`. The examples are kept for later ones."""

    format: Literal[1]
    kind: str
    weights: str
    lesson: Lesson
    examples: tuple[KeptExample, ...]
    left_out: tuple[str, ...]  # the examples that were not learnt from, since their labels did not fit

    @property
    def is_current(self) -> bool:
        return self.weights == weights_digest(self.kind)

    def encoded(self) -> bytes:
        """Return the file: MessagePack, then its SHA-256, so that damage is never read as a lesson."""
        packed = msgspec.msgpack.encode(self)
        return packed + hashlib.sha256(packed).digest()

    @classmethod
    def decoded(cls, raw: bytes, file: str) -> Self:
        packed, digest = raw[:-32], raw[-32:]
        try:
            if hashlib.sha256(packed).digest() == digest:
                return msgspec.msgpack.decode(packed, type=cls)
        except msgspec.DecodeError:
            pass
        raise Refusal("bad_taught", "The file {file} is damaged, or was not made by teach.", file=file)


@cache
def weights_digest(kind: str) -> str:
    files = (WEIGHTS / f"{kind}-{role}.onnx" for role in ("detector", "classifier"))
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()
