"""`table-assist odds`."""

import click
from rich.console import Console
from rich.table import Table

from table_assist.cli.output import json_option, plain_console, plain_table, print_json, profile_option
from table_assist.core import Refusal, because, say
from table_assist.games import GAMES
from table_assist.games.engine.sheets import Par
from table_assist.games.profiles.check import edge_warnings
from table_assist.games.profiles.profile import Profile, load_profile


@click.command(epilog=f"GAME is one of {', '.join(GAMES)}.")
@click.argument("game")
@profile_option
@json_option
def odds(game: str, profile: str, as_json: bool) -> None:
    """Print the par sheet of GAME: each line's probability and return, the edge and standard deviation."""
    loaded = load_profile(game, profile)
    if not as_json:
        _show(loaded)
        return
    wagers = _par_sheet(loaded)
    warnings = warnings_of(wagers)
    sheet = {"game": game, "profile": loaded.name, "digest": loaded.digest, "wagers": wagers}
    print_json(sheet | {"warnings": warnings})
    for warning in warnings:
        click.echo(warning, err=True)


def warnings_of(wagers: dict[str, Par]) -> list[str]:
    return [say(because("warning: {say}", say=each.say)) for each in edge_warnings(wagers)]


def _par_sheet(profile: Profile) -> dict[str, Par]:
    try:
        return profile.game.par_sheet(profile.settings)
    except Refusal as refusal:
        raise profile.placed(refusal) from None


def _show(profile: Profile) -> None:
    with Console(stderr=True).status("Working out the odds"):
        wagers = _par_sheet(profile)
    console = plain_console()
    console.print(f"{say(profile.game.title)}, profile {profile.name} ({profile.digest[:12]})", style="bold")
    for name, par in wagers.items():
        console.print(f"\n{name.replace('_', ' ').capitalize()} ({par.method})", style="bold")
        console.print(_outcomes(par))
        error = f" (standard error {par.standard_error:.4%})" if par.standard_error is not None else ""
        console.print(f"House edge {par.edge:.4%}{error}", style="bold")
        console.print(f"Standard deviation {par.standard_deviation:.4f} stakes")
        if par.strategy:
            console.print(f"Strategy: {par.strategy}")
    for warning in warnings_of(wagers):
        console.print(f"\n{warning}", style="bold red", soft_wrap=True)


def _outcomes(par: Par) -> Table:
    table = plain_table()
    table.add_column("Outcome", overflow="fold")
    for heading in ("Pays", "Count", "Probability", "Return"):
        table.add_column(heading, justify="right", no_wrap=True)
    for line in par.outcomes:
        pays = f"{line.pays:,.4f}".rstrip("0").removesuffix(".")
        table.add_row(line.name, pays, f"{line.count:,}", f"{line.probability:.9f}", f"{line.returns:+.6f}")
    return table
