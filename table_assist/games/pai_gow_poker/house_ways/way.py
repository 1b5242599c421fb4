"""A house way's lines, made quick to apply.

A hand's shape, and whether it has a run, rule out most lines. For the lines that are left, each feature of
the hand is looked up in a table that gives the lines which its value fits, as the bits of a number. The
lowest bit that all the tables agree on is the first line that fits. Lines are read and tables are filled
as hands need them, so a long way starts and runs about as quickly as a short one.
"""

from collections.abc import Hashable
from functools import lru_cache

from table_assist.core import Reason, Refusal, because, quoted
from table_assist.core.validation import at_key, faults_at
from table_assist.games.house_ways.library import Lines
from table_assist.games.house_ways.lines import LINES
from table_assist.games.pai_gow_poker.house_ways.conditions import (
    Feature,
    Shape,
    Test,
)
from table_assist.games.pai_gow_poker.house_ways.fronts import Front, as_without_run
from table_assist.games.pai_gow_poker.house_ways.hand import PokerHand, TwoCards
from table_assist.games.pai_gow_poker.house_ways.reading import phrases_of, read_front, read_phrase

# It bounds the work of filling the tables.
MOST_PHRASES = 200


class _LinesByValue(dict[Hashable, int]):
    """For each value of one feature, the lines that it does not rule out."""

    def __init__(self) -> None:
        self.tests: dict[tuple[Test, bool], int] = {}
        self.lines = 0

    def add(self, test: Test, wanted: bool, line: int) -> None:
        self.tests[test, wanted] = self.tests.get((test, wanted), 0) | line
        self.lines |= line

    def __missing__(self, value: Hashable) -> int:
        fits = -1
        for (test, wanted), lines in self.tests.items():
            if test.accepts(value) != wanted:
                fits &= ~lines
        self[value] = fits
        return fits


_Candidates = tuple[int, list[tuple[Feature, _LinesByValue]]]


class Way:
    def __init__(self, lines: Lines):
        self.lines = lines
        self._candidates: dict[tuple[int, int, bool], _Candidates] = {}
        self._plays: dict[int, tuple[Front, Reason]] = {}

    def check(self) -> None:
        """Refuse a line that cannot be read."""
        seen: set[str] = set()
        for at, line in enumerate(self.lines):
            self._play(at)
            with faults_at(LINES, at, "when"):
                for phrase in phrases_of(line.when):
                    read_phrase(phrase)
                    seen.add(phrase)
                if len(seen) > MOST_PHRASES:
                    raise Refusal(
                        "bad_rule", "a house way has at most {most} different phrases.", most=MOST_PHRASES
                    )

    def front(self, hand: PokerHand) -> tuple[int, TwoCards, Reason]:
        """Return the place of the line that sets the hand, the front and the sentence."""
        at = self._first_line(hand, hand.has_run)
        front, sentence = self._plays.get(at) or self._play(at)
        chosen_by = at
        if front is as_without_run and hand.has_run:
            chosen_by = self._first_line(hand, False)
            front, rule = self._play(chosen_by)
            if not self.lines[at].say:
                sentence = because("{rule}, ahead of the straight or flush", rule=rule)
        cards = front(hand)
        if cards is None:
            problem = Refusal(
                "unset_hand",
                "{hand} fits this line, but does not have the front {front}.",
                hand=" ".join(hand.cards),
                front=quoted(self.lines[chosen_by].front, 60),
            )
            raise at_key((LINES, chosen_by), problem)
        if hand.fouls(cards):
            split = hand.split(cards, sentence)
            problem = Refusal(
                "foul_house_way",
                "it fouls {hand}, with {low} in front of {high}.",
                hand=" ".join(hand.cards),
                low=" ".join(split.low),
                high=" ".join(split.high),
            )
            raise at_key((LINES, chosen_by), problem)
        return at, cards, sentence

    def _first_line(self, hand: PokerHand, has_run: bool) -> int:
        kind = (len(hand.singles), len(hand.pairs), has_run)
        fits, tables = self._candidates.get(kind) or self._lines_for(kind)
        for feature, table in tables:
            if fits & table.lines:
                fits &= table[feature(hand)]
        if not fits:
            problem = Refusal("unset_hand", "no line sets {hand}.", hand=" ".join(hand.cards))
            raise at_key((LINES,), problem)
        return (fits & -fits).bit_length() - 1

    def _lines_for(self, kind: tuple[int, int, bool]) -> _Candidates:
        fits, tables = 0, dict[Feature, _LinesByValue]()
        for at in range(len(self.lines)):
            tests = self._open_tests(at, kind[:2], kind[2])
            if tests is None:
                continue
            fits |= 1 << at
            for feature, test, wanted in tests:
                tables.setdefault(feature, _LinesByValue()).add(test, wanted, 1 << at)
            if not tests:
                break
        found = self._candidates[kind] = (fits, list(tables.items()))
        return found

    def _open_tests(self, at: int, shape: Shape, has_run: bool) -> list[tuple[Feature, Test, bool]] | None:
        """Return the tests of a line that shape and run leave open, or None if they rule it out."""
        tests = []
        with faults_at(LINES, at, "when"):
            for phrase in phrases_of(self.lines[at].when):
                test, wanted = read_phrase(phrase)
                possible = shape in test.shapes and (has_run or not test.needs_run)
                if possible and test.feature:
                    tests.append((test.feature, test, wanted))
                elif possible != wanted:
                    return None
        return tests

    def _play(self, at: int) -> tuple[Front, Reason]:
        if at not in self._plays:
            with faults_at(LINES, at, "front"):
                self._plays[at] = read_front(self.lines[at].front), self.lines[at].sentence
        return self._plays[at]


@lru_cache(maxsize=16)
def way_of(lines: Lines) -> Way:
    """Return the one `Way` for these lines, so that the profiles which have them share its tables."""
    return Way(lines)
