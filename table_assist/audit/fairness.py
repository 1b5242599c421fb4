"""Each table's pieces, dice and hands against their exact distributions."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from math import log
from pathlib import Path
from typing import Literal

from msgspec import Struct

from table_assist.audit import evidence
from table_assist.audit.categories import NAMES, categories, chances
from table_assist.audit.evidence import Law
from table_assist.audit.played import Played
from table_assist.audit.sample import sample_of
from table_assist.books.names import Names, natural
from table_assist.books.scope import Scope
from table_assist.books.sql import Books, books_in
from table_assist.pieces.pack import Piece
from table_assist.refusal import Refusal, quoted
from table_assist.table.progress import Progress
from table_assist.words import Reason, because

# The most that the chance can be of ever flagging one fair table, however often its figures are looked at.
FALSE_ALARMS = 0.001

Family = Literal["pieces", "dice", "dealer", "seats"]
TITLES: dict[Family, Reason] = {
    "pieces": because("Cards or tiles dealt"),
    "dice": because("Dice"),
    "dealer": because("The dealer's hands, as dealt"),
    "seats": because("The seats' hands, as dealt"),
}


class Count(Struct, frozen=True):
    """`evidence` is in powers of ten against fair play. At or below 0 there is none."""

    family: Family
    name: str
    seen: int
    expected: float
    evidence: float
    flagged: bool

    @property
    def label(self) -> Reason | str:
        return NAMES.get(self.name, self.name)


class Fairness(Struct, frozen=True):
    table: str
    game: str
    rounds: int
    flagged: bool
    false_alarm_rate: float
    counts: list[Count]


class _Cell:
    def __init__(self) -> None:
        self.seen, self.expected = 0, 0.0
        # What is tested: `seen`, but that a round's hands share one vote, since they share one pack.
        self.votes = 0.0
        self.rounds: Counter[Law] = Counter()


class Tally:
    """One game at one table."""

    def __init__(self) -> None:
        self.rounds = 0
        self._pieces: Counter[Piece] = Counter()
        self._samples: Counter[tuple[tuple[Piece, ...], int]] = Counter()
        self._dice: Counter[int] = Counter()
        self._rolls: Counter[Law] = Counter()
        self._hands: defaultdict[tuple[Family, str], _Cell] = defaultdict(_Cell)

    def add_round(self, now: Progress) -> None:
        sample = sample_of(now)
        self.rounds += 1
        self.add_pieces(sample.pack, sample.pieces)
        self.add_hands("dealer", sample.pack, sample.dealer)
        self.add_hands("seats", sample.pack, sample.seats)
        if now.round.dice:
            self.add_dice(now.round.dice)

    def add_pieces(self, pack: tuple[Piece, ...], pieces: list[Piece]) -> None:
        if pieces:
            self._pieces.update(pieces)
            self._samples[pack, len(pieces)] += 1

    def add_dice(self, dice: tuple[int, ...]) -> None:
        self._dice.update(dice)
        self._rolls[evidence.rolled(len(dice))] += 1

    def add_hands(self, family: Family, pack: tuple[Piece, ...], hands: list[list[Piece]]) -> None:
        if hands:
            seen = Counter(name for hand in hands for name in categories(hand))
            for name, exact in chances(pack, len(hands[0])).items():
                cell, chance = self._hands[family, name], float(exact)
                cell.seen += seen[name]
                cell.expected += chance * len(hands)
                cell.votes += seen[name] / len(hands)
                cell.rounds[1 - chance, chance] += 1

    def counts(self, rate: float = FALSE_ALARMS) -> list[Count]:
        """Each family has an equal share of the rate, and each of its counts an equal share of that."""
        cells = dict(self._cells())
        sizes = Counter(family for family, _ in cells)
        found = []
        for (family, name), cell in cells.items():
            against = evidence.log_evidence(cell.votes, cell.rounds)
            flagged = evidence.is_alarming(against, rate / len(TITLES), sizes[family])
            found.append(
                Count(family, name, cell.seen, round(cell.expected, 2), round(against / log(10), 2), flagged)
            )
        return sorted(found, key=lambda count: list(TITLES).index(count.family))

    def _cells(self) -> Iterator[tuple[tuple[Family, str], _Cell]]:
        laws: defaultdict[Piece, Counter[Law]] = defaultdict(Counter)
        for (pack, taken), rounds in self._samples.items():
            for piece, copies in Counter(pack).items():
                laws[piece][evidence.drawn(copies, len(pack), taken)] += rounds
        for piece, its_laws in laws.items():
            yield ("pieces", piece), _counted(self._pieces[piece], its_laws)
        for face in range(1, 7) if self._rolls else ():
            yield ("dice", str(face)), _counted(self._dice[face], self._rolls)
        yield from self._hands.items()


def _counted(seen: int, rounds: Counter[Law]) -> _Cell:
    cell = _Cell()
    cell.seen, cell.votes, cell.rounds, cell.expected = seen, seen, rounds, evidence.expected(rounds)
    return cell


def fairness(folder: Path, scope: Scope) -> list[Fairness]:
    with books_in(folder) as books:
        return fairness_in(books, scope)


def fairness_in(books: Books, scope: Scope) -> list[Fairness]:
    """One for each game that each table has played. A void counts too: it might have hidden a bad deal."""
    tallies: defaultdict[tuple[str, str], Tally] = defaultdict(Tally)
    if scope.table and scope.table not in Names(books).tables:
        raise Refusal("no_table", "There is no table {id}.", id=quoted(scope.table))
    assert books.chain
    played = Played(books, books.chain)
    for row in books.per_day(scope, "SELECT table_id, game, first_n, n FROM rounds m WHERE {scope}"):
        now = played.progress(played.entries(row["first_n"], row["n"]))
        tallies[row["table_id"], row["game"]].add_round(now)
    found = []
    for (table, game), tally in sorted(tallies.items(), key=lambda each: natural(each[0][0])):
        counts = tally.counts()
        found.append(
            Fairness(table, game, tally.rounds, any(c.flagged for c in counts), FALSE_ALARMS, counts)
        )
    return found
