"""The phrases for the three dice."""

from collections import Counter

from table_assist.core import because
from table_assist.games.conditions.phrases import Vocabulary
from table_assist.games.conditions.ranges import read_numbers
from table_assist.games.side_bets.subjects import Fit, Subject

WORDS: Vocabulary[Fit] = Vocabulary()
DICE = Subject(WORDS, tuple)

_FACES, _TOTALS = range(1, 7), range(3, 19)


@WORDS.phrase(
    r"(?:any )?(triple|double)(?: (?:of )?(.+))?",
    "triple 6",
    because("three dice alike, of any number or of those named; 'double' is at least two alike"),
)
def _alike(kind: str, numbers: str | None) -> Fit:
    faces, least = read_numbers(numbers, _FACES) if numbers else _FACES, 3 if kind == "triple" else 2
    return Fit(lambda dice: any(dice.count(face) >= least for face in faces))


@WORDS.phrase(r"(odd|even)(?: total)?", "odd total", because("also 'even total'"))
def _parity(kind: str) -> Fit:
    return Fit(lambda dice: sum(dice) % 2 == (kind == "odd"))


@WORDS.phrase(r"total (?:of )?(.+)", "total 4-10", because("the three dice add up to one of these"))
def _total(numbers: str) -> Fit:
    totals = read_numbers(numbers, _TOTALS)
    return Fit(lambda dice: sum(dice) in totals)


@WORDS.phrase(r"shows ([1-6](?: [1-6]){0,2})", "shows 1 2 3", because("a die for each of these numbers"))
def _shows(numbers: str) -> Fit:
    wanted = Counter(map(int, numbers.split()))
    return Fit(lambda dice: wanted <= Counter(dice))
