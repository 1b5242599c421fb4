"""What every command's output has in common."""

import sys
from pathlib import Path

import click
import msgspec

data_option = click.option(
    "--data",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, path_type=Path),
    help="The folder that holds the casino's ledger and keys.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON only, one object a line.")


def print_json(value: object) -> None:
    """Flushed, so that a program can hold a conversation with a command through a pipe."""
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()
