"""Side bets and push rules, read and ready to settle."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from table_assist.core import Reason, Refusal
from table_assist.core.messages import as_typed
from table_assist.core.validation import FieldPath, faults_at
from table_assist.games.engine.game import WagerKind
from table_assist.games.side_bets.definition import BONUS, Conditions, SideBet, SideBetLine
from table_assist.games.side_bets.pays import Pays, fixed_sum, read_pays
from table_assist.games.side_bets.subjects import SEAT, Fit, Subject, parts_of, read_condition


class Line(NamedTuple):
    label: Reason
    fits: Mapping[str, Fit]
    pays: Pays
    envy: int


@dataclass(frozen=True)
class OfferedSideBet:
    """A side bet that a profile offers. Its lines are read on first use, to keep start-up short."""

    name: str
    definition: SideBet
    subjects: Mapping[str, Subject]

    @cached_property
    def kind(self) -> WagerKind:
        return WagerKind(self.name, as_typed(self.definition.title or self.name.replace("_", " ")))

    @cached_property
    def lines(self) -> tuple[Line, ...]:
        typed = enumerate(self.definition.lines)
        return tuple(self._read(line, ("side_bets", self.name, "lines", at)) for at, line in typed)

    @cached_property
    def looks_at(self) -> frozenset[str]:
        return frozenset(subject for line in self.definition.lines for subject in line.by_subject)

    @cached_property
    def pays_envy(self) -> bool:
        return any(line.envy for line in self.definition.lines)

    def line_for(self, groups: Mapping[str, Any]) -> Line | None:
        """Return the first line that fits."""
        for line in self.lines:
            for subject, fit in line.fits.items():
                if not fit.test(groups[subject]):
                    break
            else:
                return line
        return None

    def check(self) -> None:
        """Refuse a side bet that cannot be read or paid."""
        with faults_at("side_bets", self.name):
            # A bonus may have every line switched off.
            if not self.lines and self.name != BONUS:
                raise Refusal("bad_rule", "a side bet needs 'lines'.")
        for at, line in enumerate(self.lines[:-1]):
            with faults_at("side_bets", self.name, "lines", at):
                if not line.fits:
                    raise Refusal(
                        "bad_rule",
                        "this line has no condition, such as 'seat', so it fits every hand: put it last.",
                    )
        if meter := self.definition.meter:
            with faults_at("side_bets", self.name, "meter"):
                check_name(meter.name)
                if round(meter.gains_percent, 4) != meter.gains_percent:
                    raise Refusal("bad_rule", "'gains_percent' may have at most four decimal places.")
                if not any(line.pays.kind == "share" for line in self.lines):
                    raise Refusal("bad_rule", "no line pays a share of the meter.")

    def _read(self, line: SideBetLine, key: FieldPath) -> Line:
        fits = read_fits(line, self.subjects, key)
        with faults_at(*key):
            if (line.pays != "") == bool(line.pays_sum):
                raise Refusal("bad_rule", "a line needs either 'pays' or 'pays_sum'.")
            if line.envy and not any(SEAT in parts_of(subject) for subject in fits):
                raise Refusal(
                    "bad_rule", "envy is paid for another seat's hand, so the line must look at one."
                )
        with faults_at(*key, "pays"):
            pays = fixed_sum(line.pays_sum) if line.pays_sum else read_pays(line.pays)
            if self.definition.meter and pays.kind in ("to", "push"):
                raise Refusal(
                    "bad_rule", "a progressive stake is never returned, so write odds as '75 for 1'."
                )
            if not self.definition.meter and pays.kind == "share":
                raise Refusal("bad_rule", "this side bet has no 'meter' to pay a share of.")
        return Line(line.label, fits, pays, line.envy)


def read_fits(conditions: Conditions, subjects: Mapping[str, Subject], key: FieldPath) -> dict[str, Fit]:
    fits = {}
    for subject, text in conditions.by_subject.items():
        with faults_at(*key, subject):
            if subject not in subjects:
                raise Refusal("bad_rule", "here a line may look only at {names}.", names=", ".join(subjects))
            fits[subject] = read_condition(subjects[subject], text)
    return fits


def check_name(name: str) -> None:
    if not re.fullmatch(r"[a-z][a-z0-9_]{0,23}", name):
        raise Refusal(
            "bad_rule", "a name is up to 24 small letters, digits and underscores, and starts with a letter."
        )
