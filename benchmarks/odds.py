"""Time and peak memory of `table-assist odds`, for every game and built-in profile.

Run it as `python benchmarks/odds.py`. Each sheet is worked out in a process of its own, start-up included.
CPU time is given beside the time on the clock, which also counts waiting on a busy machine.
"""

import json
import os
import subprocess
import sys
import time

from rich.console import Console
from rich.table import Table

from table_assist.games import GAMES
from table_assist.games.profiles import built_in_profiles

MOST_SECONDS = 30
MOST_MEGABYTES = 1000

# getrusage counts kibibytes on Linux and bytes on macOS.
RSS_UNIT = 1 if sys.platform == "darwin" else 1024


def measure(game: str, profile: str) -> list[str]:
    command = [sys.executable, "-m", "table_assist", "odds", game, "--profile", profile, "--json"]
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        assert process.stdout
        sheet = process.stdout.read()
        _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - start
    if status:
        sys.exit(f"odds failed for {game}, profile {profile}.")
    megabytes = usage.ru_maxrss * RSS_UNIT / 1e6
    edges = [f"{name} {par['edge']:.4%}" for name, par in json.loads(sheet)["wagers"].items()]
    met = seconds <= MOST_SECONDS and megabytes <= MOST_MEGABYTES
    figures = f"{seconds:.1f}", f"{usage.ru_utime + usage.ru_stime:.1f}", f"{megabytes:.0f}"
    return [game, profile, "\n".join(edges), *figures, "met" if met else "MISSED"]


def main() -> None:
    table = Table(
        "Game", "Profile", "House edge", title=f"odds: at most {MOST_SECONDS} s and {MOST_MEGABYTES} MB"
    )
    for heading in ("Clock s", "CPU s", "Peak MB", "Target"):
        table.add_column(heading, justify="right")
    for game in GAMES:
        for profile in built_in_profiles(game):
            table.add_row(*measure(game, profile))
    Console().print(table)


if __name__ == "__main__":
    main()
