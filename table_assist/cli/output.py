"""What every command's output has in common."""

import sys

import click
import msgspec

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON only, one object a line.")


def print_json(value: object) -> None:
    """Flushed, so that a program can hold a conversation with a command through a pipe."""
    sys.stdout.buffer.write(msgspec.json.encode(value) + b"\n")
    sys.stdout.buffer.flush()
