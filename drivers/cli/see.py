"""`table-assist see`: read the pieces in picture files."""

from pathlib import Path

import click

from drivers.cli.taught_file import read_taught
from drivers.vision.marks import marked, save_marked
from drivers.vision.pictures import load
from drivers.vision.reading import KINDS, Reading, Recogniser, recogniser
from drivers.vision.teaching.teach import taught_recogniser
from table_assist.cli.output import PATH, json_option, print_json
from table_assist.core import Refusal


@click.command()
@click.argument("kind", type=click.Choice(KINDS, case_sensitive=False))
@click.argument("images", metavar="IMAGE...", nargs=-1, required=True)
@click.option(
    "--expect", type=click.IntRange(min=1), metavar="N", help="Be sure only of a picture with N pieces."
)
@click.option(
    "--mark",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="DIR",
    help="Write each picture into this folder, marked with what was read.",
)
@click.option("--taught", type=PATH, metavar="FILE", help="Read as `teach` learnt to for this camera.")
@json_option
def see(
    kind: str,
    images: tuple[str, ...],
    expect: int | None,
    mark: Path | None,
    taught: Path | None,
    as_json: bool,
) -> None:
    """Read the dice, tiles or cards in each picture, and say where a person must look."""
    read = recogniser(kind) if taught is None else _taught_by(taught, kind)
    refused = False
    for name in images:
        try:
            picture = load(Path(name))
        except Refusal as refusal:
            click.echo(click.format_filename(str(refusal)), err=True)
            refused = True
            continue
        reading = read(picture, expect)
        shown = click.format_filename(name)
        line = {"file": shown, "sure": reading.sure, "pieces": reading.faces}
        if mark is not None:
            saved = save_marked(marked(picture, reading), mark, Path(name).stem)
            line["marked"] = click.format_filename(saved)
        if as_json:
            print_json(line)
        else:
            click.echo(f"{shown}: {_in_words(reading, kind, expect)}")
    if refused:
        raise click.exceptions.Exit(2)


def _taught_by(file: Path, kind: str) -> Recogniser:
    taught = read_taught(file, kind)
    if not taught.is_current:
        click.echo(
            f"{click.format_filename(file)} was made for another version of the reader, so its pictures are"
            " learnt again first. To save this wait, run teach again.",
            err=True,
        )
    return taught_recogniser(taught)


def _in_words(reading: Reading, kind: str, expect: int | None) -> str:
    faces = " ".join(piece.face + ("" if piece.sure else "?") for piece in reading.pieces)
    if reading.sure:
        return f"{faces}  {click.style('sure', fg='green')}"
    found = len(reading.pieces)
    why = f": found {found}, expected {expect}" if expect not in (None, found) else ""
    return f"{faces or f'no {kind} found'}  {click.style(f'please check{why}', fg='yellow')}"
