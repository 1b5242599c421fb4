import csv
import json
from contextlib import closing

from tests.support.cli import run
from tests.support.client import Client, serving
from tests.support.pit.meters import two_days
from tests.support.simulated import report

FIGURES = ("opening", "seeds", "gains", "taken_back", "adjustments", "shares_paid", "closing")


def figures(rows):
    return [tuple(row[name] for name in FIGURES) for row in rows]


def test_a_meter_is_rolled_forward_by_day(floor, clock):
    two_days(floor, clock)
    rows = report(floor.folder, "meters")
    assert figures(rows) == [
        (0, 1_000_000, 80, 20, 1_500_000, 0, 2_500_060),
        (2_500_060, 1_000_000, 41, 0, 0, 2_500_101, 1_000_000),
    ]
    exact = [(row["exact_gains"], row["exact_taken_back"], row["exact_closing"]) for row in rows]
    assert exact == [("81", "20.25", "2500060.75"), ("40.5", "0", "1000000.25")]
    assert report(floor.folder, "meters", "--period", rows[1]["day"]) == rows[1:]


def test_one_table_has_its_changes_and_no_balance(floor, clock):
    two_days(floor, clock)
    assert figures(report(floor.folder, "meters", "--table", "T2"))[1] == (
        None,
        1_000_000,
        40,
        0,
        0,
        2_500_101,
        None,
    )


def test_the_report_is_on_the_page_in_csv_and_at_the_terminal(floor, clock):
    two_days(floor, clock)
    day = json.loads(run("report", "meters", "--data", floor.folder, "--json").stdout.splitlines()[1])["day"]
    with serving(floor) as server, closing(Client(server.url, "regulator")) as regulator:
        page, sheet = (regulator.get(f"/reports/meters{kind}?period={day}").text for kind in ("", ".csv"))
    assert "25,001.01" in page
    [row] = csv.DictReader(sheet.splitlines())
    assert (row["meter"], row["shares_paid"]) == ("progressive", "25001.01")
    assert "25,001.01" in run("report", "meters", "--data", floor.folder).output
