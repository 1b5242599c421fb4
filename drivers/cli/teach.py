"""`table-assist teach`: learn one camera from a folder of labelled pictures."""

import hashlib
import os
from pathlib import Path

import click
from rich.console import Console

from drivers.cli.labels import load_examples, read_labels
from drivers.cli.taught_file import check_writable
from drivers.vision.reading import KINDS
from drivers.vision.teaching import teach as teaching
from table_assist.cli.output import PATH, json_option, print_result
from table_assist.ledger.durable import write_atomically


@click.command()
@click.argument("kind", type=click.Choice(KINDS, case_sensitive=False))
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--out", required=True, type=PATH, metavar="FILE", help="Where to write what is learnt.")
@json_option
def teach(kind: str, folder: Path, out: Path, as_json: bool) -> None:
    """Learn one camera from the pictures that FOLDER/labels.csv lists, for `see --taught FILE`.

    The list has the columns `file` and `pieces`. About 20 pictures are enough.
    """
    labels = read_labels(folder, kind)
    target = Path(os.path.realpath(out))  # a link is kept, and its file replaced
    check_writable(target)
    with Console(stderr=True, quiet=as_json).status("Loading the pictures") as status:
        examples = load_examples(labels)
        status.update(f"Learning from {len(examples)} pictures")
        taught = teaching.teach(kind, examples)
    content = taught.encoded()
    write_atomically(target, content)

    file, digest = click.format_filename(out), hashlib.sha256(content).hexdigest()
    left_out = [label for label in labels if label.name in taught.left_out]
    learnt = [each.name for each in examples if each.name not in taught.left_out]
    lines = [f"Learnt {kind} from {len(learnt)} of the {len(labels):,} pictures listed."]
    if len(examples) < len(labels):
        why = "Teaching takes" if len(examples) == teaching.MOST else "At this size, teaching takes"
        lines.append(f"{why} {len(examples)} at most, so those were spread evenly over the list.")
    if left_out:
        lines.append("These were left out, because their labels do not fit what is seen. Check them:")
        lines += [f"  line {each.line}: {each.name} ({' '.join(each.faces)})" for each in left_out]
    result = {
        "file": file,
        "sha256": digest,
        "kind": kind,
        "listed": len(labels),
        "learnt": learnt,
        "left_out": [{"file": each.name, "line": each.line} for each in left_out],
    }
    print_result(as_json, result, *lines, f"Wrote {file}, with SHA-256 {digest}.")
