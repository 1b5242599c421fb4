"""The commands that copy or sign the record: `checkpoint`, `export`, `backup` and `restore`."""

import json
from contextlib import suppress
from datetime import date
from pathlib import Path

import click
import msgspec

from table_assist.audit.archive import backup as backups
from table_assist.audit.archive import export as exports
from table_assist.audit.integrity.checkpoints import make_checkpoint, read_kept
from table_assist.audit.integrity.rollback import check_folder
from table_assist.cli.output import PATH, data_option, day_options, json_option, print_result
from table_assist.cli.verify import kept_option, print_verdict
from table_assist.core import Refusal
from table_assist.core.files import named
from table_assist.ledger.durable import open_durable
from table_assist.ledger.keys import fingerprint
from table_assist.pit.house.settings import House
from table_assist.service import site_file
from table_assist.service.certificate import make_certificate
from table_assist.service.floor import Floor, wall_clock


@click.command()
@data_option
@click.argument("out", required=False, type=PATH)
@json_option
def checkpoint(data: Path, out: Path | None, as_json: bool) -> None:
    """Sign the ledger up to its last entry, and print the checkpoint or write it to the file OUT."""
    if out and out.exists():
        raise Refusal("exists", "{path} already exists, and is never replaced.", path=named(out))
    check_folder(data)
    made = make_checkpoint(data, wall_clock())
    if out:
        with open_durable(out) as stream:
            stream.write(made.line)
    text = f"Signed entry {made.n} with the key {fingerprint(made.public_key)}. Keep {out} elsewhere."
    print_result(as_json or not out, made, text)


@click.command()
@data_option
@click.argument("out", type=PATH)
@day_options
@json_option
def export(data: Path, out: Path, first: date | None, last: date | None, as_json: bool) -> None:
    """Write the chain, with all that is needed to verify it, to the folder OUT or to a .zip file."""
    lost: list[int] = []
    manifest = exports.export(data, out, wall_clock(), first, last, lost=lost.append)
    start, end = manifest.start.n + 1 if manifest.start else 1, manifest.end
    lines = [f"Wrote entries {start} to {end.n}. Check them with: table-assist verify {out}"]
    if lost:
        lines.append(f"Frames or taught files lost or damaged: {len(lost):,}, the first at entry {lost[0]}.")
    result = {"path": str(out), "first": start, "last": end.n, "checkpoint": end, "frames_lost": len(lost)}
    print_result(as_json, result, *lines)


@click.command()
@data_option
@click.argument("out", type=PATH)
@json_option
def backup(data: Path, out: Path, as_json: bool) -> None:
    """Copy the chain, frames and settings files to OUT while tables deal, and verify the copy.

    OUT is a new folder, or a zip if it ends in .zip. It holds no open round, PIN or private key.
    """
    print_verdict(backups.backup(data, out, wall_clock()), as_json, path=str(out))
    if not as_json:
        click.echo(f"Backed up to {out}.")


@click.command()
@data_option
@click.argument("source", metavar="BACKUP", type=PATH)
@kept_option
@click.option(
    "--accept-loss",
    is_flag=True,
    help="Go on though later entries are lost. The loss is recorded, and round numbers skip ahead.",
)
@json_option
def restore(data: Path, source: Path, kept: Path | None, accept_loss: bool, as_json: bool) -> None:
    """Verify BACKUP and make a new data folder from it, with a new id and key."""
    verdict = backups.restore(source, data, wall_clock(), read_kept(kept) if kept else [], accept_loss)
    if verdict.error:
        if verdict.error.code in ("cut_off", "unsigned", "rewritten") and not (accept_loss or as_json):
            click.echo("If no later copy can be found, --accept-loss goes on from what is left.", err=True)
        print_verdict(verdict, as_json)
    with Floor(data, None) as floor:
        identity, pit = floor.identity, floor.pit
    config = data / site_file.FILE
    if not config.exists():
        config.write_text(_house_section(pit.house), encoding="utf-8")
    # A bad settings file does not undo the restore: `serve` will report it.
    with suppress(Refusal):
        make_certificate(data, list(site_file.read_site(config).server.hosts))
    key = fingerprint(identity.public_key)
    print_verdict(verdict, as_json, restored={"ledger": identity.id, "fingerprint": key})
    if not as_json:
        admin = next((id for id, each in pit.staff.items() if each.role == "admin" and each.active), "MEMBER")
        click.echo(
            f"Restored to {data} as ledger {identity.id}. Tell your regulator the new key: {key}.\n"
            f"No account has a PIN. Give an admin one with: table-assist pin --data {data} {admin}\n"
            f"Check {config}, then run: table-assist serve --data {data}"
        )


def _house_section(house: House) -> str:
    """Return the settings for a restored export, which has none. The defaults would move the gaming day."""
    settings = msgspec.to_builtins(house).items()
    lines = [f"{name} = {_toml(value)}\n" for name, value in settings if value is not None]
    return "[casino]\n" + "".join(lines)


def _toml(value: object) -> str:
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{_toml(str(key))} = {_toml(each)}" for key, each in value.items()) + " }"
    return json.dumps(value, ensure_ascii=False)
