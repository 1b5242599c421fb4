"""The speed of `verify`, the size of a round, and a search of 100,000 rounds against one of 10,000.

    python -m benchmarks.audit

Times are CPU time, so that a busy machine changes them little.
"""

import random
import sqlite3
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from table_assist.audit.export import export
from table_assist.audit.search import Wanted, search
from table_assist.audit.verify import verify
from table_assist.books.sql import Books
from table_assist.floor.service import wall_clock
from table_assist.ledger.entry import utc
from table_assist.pieces.cards import DECK_WITH_JOKER
from tests.casino import Dealer, staffed_floor

ROUNDS = 200
SEARCHES = {
    "newest": Wanted(),
    "table": Wanted(table="T7"),
    "an hour at a table": Wanted(table="T7", since=utc(30_000_000), until=utc(33_600_000)),
    "dealer": Wanted(dealer="d7"),
    "player": Wanted(player="p70"),
    "amount": Wanted(amount=25_000),
    "a rare amount or more": Wanted(amount=5_000_000, or_more=True),
    "a common amount or more": Wanted(amount=25_000, or_more=True),
    "exception": Wanted(exception="void"),
}


def seconds(work: Callable[[], object], tries: int) -> float:
    def once() -> float:
        start = time.process_time()
        work()
        return time.process_time() - start

    return min(once() for _ in range(tries))


def play(folder: Path) -> None:
    """Pai Gow Poker from a shoe, with six seats that each have a bonus bet."""
    chance = random.Random(1)
    with staffed_floor(folder) as floor:
        dealer = Dealer(floor)
        for _ in range(ROUNDS):
            bets = {seat: {"main": 500 * chance.randint(2, 50), "bonus": 500} for seat in range(1, 7)}
            dealer.play(bets, chance.sample(DECK_WITH_JOKER.pieces, 53))


def pad(sql: sqlite3.Connection, site: str, first: int, last: int) -> None:
    """Adds rows to the books alone, which is all that a search reads: 16 tables, a round every 8 seconds."""
    chance = random.Random(first)
    for n in range(first, last):
        key, table = (site, n), f"T{n % 16}"
        sql.execute(
            "INSERT INTO rounds (site, n, first_n, id, at, table_id, actor) VALUES (?, ?, ?, ?, ?, ?, ?)",
            (*key, n, f"{table}-{n}", utc(n * 8000), table, f"d{n % 40}"),
        )
        for seat in (1, 2, 3):
            stake = 9_000_000 if n % 5000 == 0 else 500 * chance.randint(2, 60)
            sql.execute(
                "INSERT INTO seats (site, n, seat, player, wagered, net) VALUES (?, ?, ?, ?, ?, ?)",
                (*key, seat, f"p{chance.randrange(300)}", stake, stake * chance.randint(-1, 1)),
            )
        kind = "hand_entry" if n % 100 else "void"
        sql.execute(
            "INSERT INTO exceptions (site, n, part, kind, round_id) VALUES (?, ?, 0, ?, ?)",
            (*key, kind, f"{table}-{n}"),
        )


def main(scratch: Path) -> None:
    folder, zipped = scratch / "casino", scratch / "export.zip"
    play(folder)
    size = (folder / "ledger.db").stat().st_size
    site = export(folder, zipped, wall_clock()).end.ledger
    print(f"A full round: {size / ROUNDS:,.0f} bytes live, {zipped.stat().st_size / ROUNDS:,.0f} zipped")
    for path in (folder, zipped):
        assert verify(path).rounds == ROUNDS
        print(f"verify {path.name}: {ROUNDS / seconds(partial(verify, path), 5):,.0f} rounds a second")

    with closing(sqlite3.connect(folder / "ledger.db")) as sql:
        for model in ("rounds", "seats", "exceptions"):
            sql.execute(f"DELETE FROM {model}")
        times = []
        for first, last in ((0, 10_000), (10_000, 100_000)):
            pad(sql, site, first, last)
            books = Books(sql, {site: last})
            assert all(search(books, site, each).rows for each in SEARCHES.values())
            times.append([seconds(partial(search, books, site, each), 5) for each in SEARCHES.values()])
    print(f"{'Search, ms':<26}{'10,000':>8}{'100,000':>9}")
    for name, small, large in zip(SEARCHES, *times, strict=True):
        print(f"{name:<26}{small * 1000:>8.1f}{large * 1000:>9.1f}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
