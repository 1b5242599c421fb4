"""What the pit keeps of a camera's teaching. A taught file is named by its SHA-256 digest."""

from typing import Annotated, Literal

from msgspec import Struct

from table_assist.core import Reason, because
from table_assist.core.field_formats import Codes, StaffId
from table_assist.pit.devices.camera_regions import spot_named

# Why a camera cannot use its taught file.
FileFault = Literal["missing", "changed", "outdated"]

DigestField = Annotated[str, because("taught file")]

FILE_FAULTS: Codes = {
    "missing": because("is missing or cannot be read"),
    "changed": because("has been changed"),
    "outdated": because("was made by another release"),
}


class Score(Struct, frozen=True):
    """How the pictures that were kept aside are read."""

    right_and_sure: int
    asks: int
    sure_and_wrong: int

    def in_words(self) -> Reason:
        return because(
            "{right} right and sure, {asks} asked, {wrong} sure and wrong",
            right=self.right_and_sure,
            asks=self.asks,
            wrong=self.sure_and_wrong,
        )


ScoreBefore = Annotated[Score, because("score before"), Score.in_words]
ScoreAfter = Annotated[Score, because("score after"), Score.in_words]


class Label(Struct, frozen=True):
    """The faces that a person gave for a spot, whose frame is named by the entry at place `entry`."""

    entry: int
    spot: str
    faces: tuple[str, ...]

    def in_words(self) -> Reason:
        return because(
            "{spot} in entry {n}: {faces}",
            spot=spot_named(self.spot),
            n=self.entry,
            faces=" ".join(self.faces),
        )


LabelField = Annotated[Label, Label.in_words]


class Misread(Struct, frozen=True):
    label: Label
    read: tuple[str, ...]

    def in_words(self) -> Reason:
        return because("{label}, read as {read}", label=self.label.in_words(), read=" ".join(self.read))


class Result(Struct, frozen=True):
    """How a new file did. `before` is the score of the file that it `replaces`, or of the untaught reader."""

    replaces: Annotated[str | None, because("in place of")]
    learnt_from: Annotated[int, because("examples learnt from")]
    before: ScoreBefore
    after: ScoreAfter
    labelled_by: Annotated[tuple[StaffId, ...], because("faces given by")] = ()
    kept_aside: Annotated[tuple[LabelField, ...], because("kept aside")] = ()
    # Examples whose faces did not fit their pictures.
    left_out: Annotated[tuple[LabelField, ...], because("left out")] = ()
    misread: Annotated[tuple[Annotated[Misread, Misread.in_words], ...], because("sure and wrong")] = ()


class Attempt(Struct, frozen=True):
    """One run of teaching, until it is approved or discarded. It ends with a file or a `failure`."""

    number: int
    by: str
    at: int
    taught: str | None = None
    result: Result | None = None
    failure: Reason | None = None

    @property
    def is_running(self) -> bool:
        return self.result is None and self.failure is None


class Change(Struct, frozen=True):
    """A change of the file in use: an approval, with its scores, or a rollback."""

    taught: str | None
    by: str
    approver: str | None
    at: int
    before: Score | None = None
    after: Score | None = None


class Rejection(Struct, frozen=True):
    label: Label
    by: str


class Teaching(Struct, frozen=True):
    """One camera's teaching of one kind of piece. `fault` is what is wrong with the file in use."""

    changes: tuple[Change, ...] = ()
    fault: FileFault | None = None
    attempts: int = 0
    attempt: Attempt | None = None
    rejections: tuple[Rejection, ...] = ()

    @property
    def in_use(self) -> str | None:
        return self.changes[-1].taught if self.changes else None

    @property
    def read_with(self) -> str | None:
        """The file that the camera's readings are really made with."""
        return None if self.fault else self.in_use
