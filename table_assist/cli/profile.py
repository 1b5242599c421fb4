"""`table-assist profile`: check, compare and show."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from rich.console import Console

from table_assist.cli import profile_tables as tables
from table_assist.cli.output import json_option, print_json
from table_assist.core import Refusal, because, files, say
from table_assist.games import GAMES
from table_assist.games.engine.checks import HouseWayCheck, HouseWayComparison
from table_assist.games.profiles import compare as differences
from table_assist.games.profiles.as_toml import as_toml
from table_assist.games.profiles.check import FAILURES, Finding, check_house_way, check_profile, edge_warnings
from table_assist.games.profiles.overrides import matching_name
from table_assist.games.profiles.profile import Profile, load_profile, profile_from_file
from table_assist.service.profile_checks import time_limit


@click.group()
def profile() -> None:
    """Check, compare or print profiles. P is a TOML file's path, or GAME/NAME for a built-in profile."""


@profile.command()
@click.argument("p")
@json_option
def check(p: str, as_json: bool) -> None:
    """Set every hand by P's house way, and work out each wager's edge.

    Exits with 1 if the way fouls a hand or leaves one unset, and with 2 if P cannot be read. A warning does
    not fail the check.
    """
    loaded = _named(p)
    with _checking(loaded, as_json):
        found = check_profile(loaded)
    warnings = [_warning(loaded, each) for each in found.warnings]
    if as_json:
        way = found.house_way and _way_json(found.house_way)
        print_json(
            {"ok": True, **_about(loaded), "house_way": way, "wagers": found.wagers, "warnings": warnings}
        )
    else:
        tables.show_check(loaded, found, warnings)


@profile.command()
@click.argument("p")
@click.argument("q")
@json_option
def compare(p: str, q: str, as_json: bool) -> None:
    """Say how Q differs from P: its settings, the hands that it sets differently, and each edge.

    Exits with 0 whether or not they differ, and with 1 if either fails its check.
    """
    one, other = _named(p), _named(q)
    differences.check_same_game(one, other)
    for each in one, other:
        with _checking(each, as_json):
            check_house_way(each)
    with _checking(other, as_json):
        hands = differences.house_way_changes(one, other)
        before, after = (each.game.par_sheet(each.settings) for each in (one, other))
    settings = differences.setting_changes(one, other)
    edges = differences.edge_changes(
        *({name: par.edge for name, par in each.items()} for each in (before, after))
    )
    warnings = [_warning(other, each) for each in edge_warnings(after)]
    if as_json:
        print_json(
            {
                "ok": True,
                "one": _about(one),
                "other": _about(other),
                "same": not settings,
                "settings": settings,
                "house_way": hands and _hands_json(hands),
                "edges": edges,
                "warnings": warnings,
            }
        )
    else:
        simulated = {name for each in (before, after) for name, par in each.items() if par.method != "exact"}
        tables.show_comparison(one, other, settings, hands, edges, simulated, warnings)


@profile.command()
@click.argument("p")
@json_option
def show(p: str, as_json: bool) -> None:
    """Print every setting of P as TOML, to start a profile of your own from."""
    loaded = _named(p)
    if as_json:
        print_json({**_about(loaded), "settings": loaded.flattened, "toml": as_toml(loaded)})
    else:
        # TOML is UTF-8, whatever the terminal's encoding.
        click.echo(as_toml(loaded).encode(), nl=False)


def _named(typed: str) -> Profile:
    """Load GAME/NAME or a file. A file that names no game may be given as GAME/FILE."""
    try:
        if Path(typed).is_file():
            return profile_from_file(typed)
    except OSError:
        pass
    game, _, name = typed.partition("/")
    if (game := matching_name(game, GAMES)) in GAMES:
        return load_profile(game, name or "default")
    raise Refusal(
        "unknown_profile",
        "{name} is not a profile: give a TOML file's path, or GAME/NAME, where GAME is one of {games}.",
        name=files.named(typed),
        games=", ".join(GAMES),
    )


@contextmanager
def _checking(loaded: Profile, as_json: bool) -> Iterator[None]:
    """Show that slow work is under way, and exit with 1 if the profile fails it."""
    try:
        with Console(stderr=True, quiet=as_json).status(f"Checking {loaded.name}"), time_limit():
            yield
    except Refusal as refusal:
        failure = loaded.placed(refusal)
        if failure.code not in FAILURES:
            raise failure from None
        if as_json:
            error = {"line": failure.line, "code": failure.code, "message": str(failure)}
            print_json({"ok": False, **_about(loaded), "error": error})
        click.echo(failure, err=True)
        raise click.exceptions.Exit(1) from None


def _about(loaded: Profile) -> dict[str, str]:
    return {"game": loaded.game.name, "profile": loaded.name, "digest": loaded.digest}


def _warning(loaded: Profile, finding: Finding) -> str:
    line = loaded.source and loaded.source.line_of(finding.key)
    return say(because("warning: {say}", say=finding.say)) + (f" See line {line}." if line else "")


def _way_json(way: HouseWayCheck) -> dict[str, Any]:
    lines = [
        {
            "number": line.number,
            "when": line.when,
            "front": line.front,
            "say": say(line.say),
            "hands": line.hands,
            "example": line.example and line.example.to_json(),
        }
        for line in way.lines
    ]
    return {"hands": way.hands, "lines": lines}


def _hands_json(found: HouseWayComparison) -> dict[str, Any]:
    kinds = [
        {"hands": each.hands, "one": each.one.to_json(), "other": each.other.to_json()}
        for each in found.kinds
    ]
    return {"hands": found.hands, "differing": found.differing, "kinds": kinds}
