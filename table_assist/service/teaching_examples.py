"""Finding the examples to teach a camera from, and choosing those to learn from and those to score on.

Every third round or commissioning picture is kept aside, whole. Its number decides that, so trying again
never gives an easier test, and the file in use has not learnt from the pictures that it is compared on.
"""

from bisect import bisect
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple, TypeVar

from table_assist.audit.history.ended_round import EndedRounds
from table_assist.core import Event
from table_assist.ledger.entry import Entry
from table_assist.ledger.frames import frame_name, frame_of
from table_assist.pit.devices.camera import CameraCalibrated
from table_assist.pit.devices.camera_commissioning import SampleChecked, SampleTaken
from table_assist.pit.devices.camera_regions import Region
from table_assist.pit.disputes.claims_and_rulings import DisputeRuled
from table_assist.pit.disputes.correct_paid_round import RoundCorrected
from table_assist.pit.disputes.void_paid_round import PaidRoundVoided
from table_assist.pit.teaching.models import Label
from table_assist.projections.event_types import event_of
from table_assist.reports.queries.sql import ReportDatabase, ResultRow, open_site_database
from table_assist.rounds import events as e
from table_assist.rounds.inputs.camera_messages import CheckedReading, Kind
from table_assist.rounds.inputs.labelled_frames import labelled_frames
from table_assist.rounds.state import DEVICE

FEWEST_LEARNT, MOST_LEARNT = 10, 60
FEWEST_ASIDE, MOST_ASIDE = 5, 40
LATEST_ROUNDS = 300

_ASIDE_EVERY = 3
# Often the dealer typed because the pieces were not in their box, and teaching fails if half are like that.
_MOST_FAVOURED = MOST_LEARNT // 3
# Whatever was put right afterwards, the faces of such a round are in doubt.
_AMENDMENTS = (PaidRoundVoided.TYPE, RoundCorrected.TYPE, DisputeRuled.TYPE)
_GIVES_FACES = tuple(
    each.TYPE for each in (e.DiceRolled, e.PiecesEntered, e.SightsConfirmed, e.HandsConfirmed, e.RoundSettled)
)

E = TypeVar("E", bound=Event)


class StoredExample(NamedTuple):
    """A spot in a stored frame, with the faces that the people in `by` gave for it."""

    kind: Kind
    label: Label
    frame: str
    region: Region
    corrected: bool
    by: frozenset[str]
    is_aside: bool


class Choice(NamedTuple):
    learnt: list[StoredExample]
    aside: list[StoredExample]

    @property
    def is_enough(self) -> bool:
        return len(self.learnt) >= FEWEST_LEARNT and len(self.aside) >= FEWEST_ASIDE


class Counts(NamedTuple):
    stored: int
    corrected: int
    learnt: int
    aside: int
    is_enough: bool


def stored_examples(folder: Path, table: str) -> list[StoredExample]:
    """Return the examples from the latest paid rounds, and any commissioning no older, newest first."""
    with open_site_database(folder) as db:
        history = _TableHistory(db, table)
        rounds = history.latest_rounds()
        since = rounds[-1]["first_n"] if len(rounds) == LATEST_ROUNDS else 0
        samples = (each for each in history.from_commissioning() if each.label.entry > since)
        found = [*history.from_rounds(rounds), *samples]
    usable = (each for each in found if (folder / frame_name(each.frame)).is_file())
    return sorted(usable, key=lambda each: -each.label.entry)


def choose(examples: list[StoredExample], kind: Kind, rejected: Collection[Label] = ()) -> Choice:
    """Choose among examples that come newest first. Corrections are favoured only for learning."""
    usable = [each for each in examples if each.kind == kind and each.label not in rejected]
    aside, others = [each for each in usable if each.is_aside], [each for each in usable if not each.is_aside]
    favoured = [each for each in others if each.corrected][:_MOST_FAVOURED]
    learnt = favoured + [each for each in others if each not in favoured]
    return Choice(learnt[:MOST_LEARNT], aside[:MOST_ASIDE])


def count_examples(
    folder: Path, table: str, kinds: Collection[Kind], rejected: Collection[Label]
) -> dict[Kind, Counts]:
    examples, counts = stored_examples(folder, table), {}
    for kind in kinds:
        corrected = [each.corrected for each in examples if each.kind == kind]
        choice = choose(examples, kind, rejected)
        learnt, aside = map(len, choice)
        counts[kind] = Counts(len(corrected), sum(corrected), learnt, aside, choice.is_enough)
    return counts


def regions_at(folder: Path, table: str, n: int) -> dict[str, Region]:
    """Return a table's calibration as it was at a place on the chain."""
    with open_site_database(folder) as db:
        return _TableHistory(db, table).regions_at(n)


class _TableHistory:
    def __init__(self, db: ReportDatabase, table: str):
        assert db.chain is not None
        self._db, self._table, self._rounds = db, table, EndedRounds(db, db.chain)
        self._calibrations = [(n, event.regions) for n, _, event in self._logged(CameraCalibrated)]

    def regions_at(self, n: int) -> dict[str, Region]:
        earlier = bisect(self._calibrations, n, key=lambda each: each[0])
        return self._calibrations[earlier - 1][1] if earlier else {}

    def latest_rounds(self) -> list[ResultRow]:
        sql = (
            "SELECT number, first_n, n, (SELECT group_concat(type, ' ') FROM log WHERE site = m.site "
            "AND round_id = m.id) AS later FROM rounds m WHERE {site} AND table_id = :table "
            "AND status = 'settled' ORDER BY n DESC LIMIT :most"
        )
        return list(self._db.per_site(sql, table=self._table, most=LATEST_ROUNDS))

    def from_rounds(self, rounds: list[ResultRow]) -> Iterator[StoredExample]:
        for row in rounds:
            if any(type in _AMENDMENTS for type in (row["later"] or "").split()):
                continue
            entries = self._rounds.entries(row["first_n"], row["n"])
            named = enumerate(map(frame_of, entries), row["first_n"])
            if places := {frame: n for n, frame in named if frame}:
                by = _people(each for each in entries if each.type in _GIVES_FACES)
                for reading in labelled_frames(self._rounds.progress(entries)).values():
                    yield from self._example(reading, places[reading.frame], by, row["number"])

    def from_commissioning(self) -> Iterator[StoredExample]:
        places = {event.frame: n for n, _, event in self._logged(SampleTaken)}
        # A later entry for a frame corrects an earlier one.
        checked = {event.readings[0].frame: (entry, event) for _, entry, event in self._logged(SampleChecked)}
        for number, (frame, (entry, event)) in enumerate(checked.items(), 1):
            for reading in event.readings:
                yield from self._example(reading, places[frame], _people([entry]), number)

    def _example(
        self, reading: CheckedReading, n: int, by: frozenset[str], number: int
    ) -> Iterator[StoredExample]:
        # A round joins the chain when it ends, but nobody can calibrate between its frames and its end.
        if region := self.regions_at(n).get(reading.spot):
            label, is_aside = Label(n, reading.spot, reading.confirmed), number % _ASIDE_EVERY == 0
            yield StoredExample(reading.kind, label, reading.frame, region, reading.corrected, by, is_aside)

    def _logged(self, kind: type[E]) -> Iterator[tuple[int, Entry, E]]:
        # Only the type is written so that it can use an index, since a table has far more entries.
        sql = "SELECT n FROM log WHERE {site} AND type = :type AND table_id || '' = :table ORDER BY n"
        for row in list(self._db.per_site(sql, type=kind.TYPE, table=self._table)):
            [entry] = self._rounds.entries(row["n"], row["n"])
            event = event_of(entry)
            assert isinstance(event, kind)
            yield row["n"], entry, event


def _people(entries: Iterable[Entry]) -> frozenset[str]:
    named = (who for each in entries for who in (each.actor, each.approver))
    return frozenset(who for who in named if who and not who.startswith(DEVICE))
