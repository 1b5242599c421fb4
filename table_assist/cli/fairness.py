"""`table-assist fairness`."""

from datetime import date
from pathlib import Path

import click

from table_assist.audit import fairness as figures
from table_assist.audit.fairness import FALSE_ALARMS, TITLES, Fairness
from table_assist.books.names import title_of
from table_assist.books.scope import Scope, days_of
from table_assist.cli.export import day_options
from table_assist.cli.output import data_option, json_option, print_json


@click.command()
@data_option
@click.option("--table", metavar="ID", help="Only this table, with every count.")
@day_options
@json_option
def fairness(data: Path, table: str | None, first: date | None, last: date | None, as_json: bool) -> None:
    """Test each table's cards, tiles, dice and hands against their exact distributions.

    Exits with 1 if a table is flagged.
    """
    found = figures.fairness(data, Scope(*days_of(f"{first or date.min}..{last or date.max}"), table=table))
    if as_json:
        for each in found:
            print_json(each)
    else:
        _tell(found, in_full=table is not None)
    if any(each.flagged for each in found):
        raise click.exceptions.Exit(1)


def _tell(found: list[Fairness], in_full: bool) -> None:
    from rich.console import Console
    from rich.table import Column, Table

    console = Console(markup=False, highlight=False)
    tables = Table("Table", "Game", Column("Rounds", justify="right"), "Finding", box=None)
    numbers = (Column(name, justify="right") for name in ("Seen", "Expected", "Evidence"))
    counts = Table("Table", "Of", "Count", *numbers, "", box=None)
    for each in found:
        finding = "FLAGGED" if each.flagged else "nothing found" if each.counts else "no fair sample"
        tables.add_row(
            each.table, str(title_of(each.game)), f"{each.rounds:,}", finding, style="red" * each.flagged
        )
        for count in (count for count in each.counts if in_full or count.flagged):
            cells = (
                f"{count.seen:,}",
                f"{count.expected:,.1f}",
                f"{count.evidence:.1f}",
                "FLAGGED" * count.flagged,
            )
            counts.add_row(
                each.table, str(TITLES[count.family]), str(count.label), *cells, style="red" * count.flagged
            )
    console.print(tables if found else "No round has ended in that time.")
    if counts.rows:
        console.print("", counts)
    console.print(f"\nThe chance of ever flagging a fair table is at most 1 in {1 / FALSE_ALARMS:,.0f}.")
