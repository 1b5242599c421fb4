"""`table-assist verify`."""

from pathlib import Path

import click
import msgspec

from table_assist.audit import verify as checks
from table_assist.audit.checkpoints import read_kept
from table_assist.audit.verify import Verdict
from table_assist.cli.output import json_option, print_json
from table_assist.words import say

kept_option = click.option(
    "--checkpoint",
    "kept",
    metavar="FILE",
    type=click.Path(path_type=Path),
    help="A checkpoint that you kept. The record must extend it, under the key in it.",
)


@click.command()
@click.argument("path", type=click.Path(path_type=Path))
@kept_option
@json_option
def verify(path: Path, kept: Path | None, as_json: bool) -> None:
    """Check a data folder or an export, and settle every round again.

    Exits with 1, naming the first bad entry, if anything was changed, removed, reordered or cut off.
    """
    held = read_kept(kept) if kept else []
    if as_json:
        tell(checks.verify(path, held), as_json)
        return
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("Verifying")
        verdict = checks.verify(path, held, lambda done, total: bar.update(task, completed=done, total=total))
    tell(verdict, as_json)


def tell(verdict: Verdict, as_json: bool, **more: object) -> None:
    """Exits with 1 where the check failed."""
    if as_json:
        fields = msgspec.to_builtins(verdict)
        if verdict.error:
            fields["error"]["message"] = say(verdict.error.message)
        print_json(fields | more)
    elif verdict.error:
        click.echo(f"{click.style('FAILED.', fg='red', bold=True)} {say(verdict.error.message)}")
    else:
        click.echo(f"{click.style('Verified.', fg='green', bold=True)} {_summary(verdict)}")
    if verdict.error:
        raise click.exceptions.Exit(1)


def _summary(verdict: Verdict) -> str:
    unsigned = verdict.last - verdict.signed
    rounds = f"{verdict.rounds:,} settled again, {verdict.voided:,} voided"
    rows = [
        ("Ledger", f"{verdict.ledger} ({verdict.mode})"),
        ("Key", verdict.fingerprint),
        ("Rounds", rounds + f", {verdict.unverified:,} result-only" * bool(verdict.unverified)),
        ("Frames", f"{verdict.frames:,}"),
        (
            "Checkpoints",
            f"{verdict.checkpoints:,}" + f", {unsigned:,} entries not yet signed" * bool(unsigned),
        ),
        *(("Restored", f"at entry {n}, with a new id and key") for n in verdict.restores),
        (
            "Kept",
            f"it extends your checkpoint of entry {verdict.kept}"
            if verdict.kept
            else "none given: only --checkpoint shows that history was not rebuilt",
        ),
    ]
    lines = "".join(f"\n  {name:<13}{value}" for name, value in rows)
    return f"Entries {verdict.first} to {verdict.last} are sound.{lines}"
