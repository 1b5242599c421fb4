"""A day's reports in a short ledger and a long one, and how far seats win and lose together.

The long books are one simulated day's rows, copied to other days. Times are this process's CPU time.
"""

import random
import sqlite3
import statistics
import tempfile
import time
from datetime import date, timedelta
from pathlib import Path

from hardware_sim.simulation import play
from table_assist.books.reports import REPORTS, make_report
from table_assist.books.scope import Scope
from table_assist.books.sql import Books, books_in
from table_assist.games.profiles import load_profile

ROUNDS_A_DAY = 500
DAY = date(2026, 1, 5)
DEALS = 10_000
SEATS = 4


def lengthened(books: Books, days: int, file: Path) -> Books:
    [(site, head)] = books.sites.items()
    sql = sqlite3.connect(file)
    books.connection.backup(sql)
    for model in ("rounds", "seats", "wagers", "chips", "exceptions"):
        columns = [row[1] for row in sql.execute(f"PRAGMA table_info({model})")]
        moved = {"n": "n + :by", "day": ":day", "id": "id || :day", "round_id": "round_id || :day"}
        copy = ", ".join(moved.get(column, column) for column in columns)
        for later in range(1, days):
            sql.execute(
                f"INSERT INTO {model} SELECT {copy} FROM {model} WHERE site = :site AND n <= :head",
                {"by": later * head, "day": str(DAY + timedelta(later)), "site": site, "head": head},
            )
    sql.commit()
    return Books(sql, {site: days * head})


def milliseconds(books: Books, name: str, scope: Scope, repeats: int = 9) -> float:
    times = []
    for _ in range(repeats):
        began = time.process_time()
        make_report(books, name, scope)
        times.append(1000 * (time.process_time() - began))
    return statistics.median(times)


def growth() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        play(folder / "day", ROUNDS_A_DAY, seed=1, faults=True)
        with books_in(folder / "day") as books:
            short, long = (lengthened(books, days, folder / f"{days}.db") for days in (20, 200))
        day = str(DAY + timedelta(10))
        print(f"{'A day, in ms':<14}{'10,000 rounds':>15}{'100,000':>10}")
        for report in REPORTS:
            times = [milliseconds(each, report, Scope(day, day)) for each in (short, long)]
            print(f"{report:<14}{times[0]:>15.1f}{times[1]:>10.1f}")
        print(f"By table, over all 100,000 rounds: {milliseconds(long, 'tables', Scope(), 1):.0f} ms")


def together() -> None:
    """Every seat stays in, with the least raise and no draw."""
    plays = {
        "pai-gow-poker": (7, 7, {"bets": {"main": 100}}),
        "pai-gow-tiles": (4, 4, {"bets": {"main": 100}}),
        "big-raise-stud": (3, 2, {"bets": {"ante": 100}, "raise": 1}),
        "russian-poker": (5, 5, {"bets": {"ante": 100}}),
    }
    for game, (size, shared, seat) in plays.items():
        profile, chance, nets = load_profile(game), random.Random(1), []
        for _ in range(DEALS):
            pieces = chance.sample(profile.game.pack.pieces, SEATS * size + shared)
            hands = [" ".join(pieces[at * size : (at + 1) * size]) for at in range(SEATS + 1)]
            round = {"community": hands[-1]} if shared == 2 else {"dealer": {"hand": hands[-1]}}
            round["seats"] = [seat | {"seat": at + 1, "hand": hands[at]} for at in range(SEATS)]
            nets.append([each.net for each in profile.settle(round).seats])
        one, table = (
            statistics.variance(net for each in nets for net in each),
            statistics.variance(map(sum, nets)),
        )
        print(f"{game}: correlation between seats {(table / (SEATS * one) - 1) / (SEATS - 1):.2f}")


if __name__ == "__main__":
    together()
    growth()
