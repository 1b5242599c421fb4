"""`rounds`: each settled round of a ledger."""

from pathlib import Path

import click

from table_assist.books.rounds import settled_rounds
from table_assist.cli.output import data_option, json_option, print_json
from table_assist.ledger.reader import Reader
from table_assist.words import money

_ROW = "{:<14} {:<19} {:<15} {:>12}  {}"


@click.command()
@data_option
@json_option
def rounds(data: Path, as_json: bool) -> None:
    """List the settled rounds, oldest first."""
    with Reader.open(data) as ledger:
        if not as_json:
            # Row by row, since a ledger may hold millions.
            click.secho(_ROW.format("Round", "Ended (UTC)", "Game", "House net", "Seats"), bold=True)
        for entry, settled in settled_rounds(ledger):
            if as_json:
                print_json(settled)
                continue
            result = settled["settlement"]
            seats = "  ".join(f"{seat['seat']}: {money(seat['net'])}" for seat in result["seats"])
            ended = entry.at[:19].replace("T", " ")
            click.echo(_ROW.format(settled["id"], ended, result["game"], money(result["house_net"]), seats))
