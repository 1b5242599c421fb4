"""What `table-assist profile` prints for a person."""

from collections.abc import Collection, Iterable, Mapping, Sequence

from rich.console import Console

from table_assist.cli.output import plain_console, plain_table
from table_assist.core import say
from table_assist.games.engine.checks import HouseWayComparison
from table_assist.games.engine.settlement import Split
from table_assist.games.profiles.check import ProfileCheck
from table_assist.games.profiles.compare import EdgeChange, SettingChange
from table_assist.games.profiles.profile import Profile

_KINDS_SHOWN = 20


def show_check(profile: Profile, found: ProfileCheck, warnings: Sequence[str]) -> None:
    console = plain_console()
    console.print(f"{say(profile.game.title)}, profile {_named(profile)}", style="bold")
    if way := found.house_way:
        console.print(f"\nThe house way sets all {way.hands:,} hands and fouls none.\n")
        rows = ((str(line.number or ""), line.when, line.front, f"{line.hands:,}") for line in way.lines)
        _print_table(console, ("Rule", "When", "Front", "Hands"), rows, figures=("Rule", "Hands"))
    console.print()
    edges = ((name, f"{par.edge:.4%}", par.method) for name, par in found.wagers.items())
    _print_table(console, ("Wager", "House edge", "Method"), edges, figures=("House edge",))
    _print_warnings(console, warnings)
    console.print("\nPassed, with warnings." if warnings else "\nPassed.", style="bold green")


def show_comparison(
    one: Profile,
    other: Profile,
    settings: Sequence[SettingChange],
    hands: HouseWayComparison | None,
    edges: Mapping[str, EdgeChange],
    simulated: Collection[str],
    warnings: Sequence[str],
) -> None:
    console = plain_console()
    console.print(f"{say(one.game.title)}: P is {_named(one)}, and Q is {_named(other)}\n", style="bold")
    if settings:
        rows = ((each.key, each.one or "-", each.other or "-") for each in settings)
        _print_table(console, ("Setting", "P", "Q"), rows)
    else:
        console.print("Every setting is the same.")
    if hands:
        share = hands.differing / hands.hands
        console.print(f"\n{hands.differing:,} of {hands.hands:,} hands ({share:.4%}) are set differently.")
    if hands and hands.kinds:
        console.print()
        kinds = ((f"{each.hands:,}", _set(each.one), _set(each.other)) for each in hands.kinds[:_KINDS_SHOWN])
        _print_table(console, ("Hands", "P", "Q"), kinds, figures=("Hands",))
        if len(hands.kinds) > _KINDS_SHOWN:
            console.print(f"--json also lists {len(hands.kinds) - _KINDS_SHOWN} rarer kinds.")
    console.print()
    changes = (
        (
            f"{name} (simulated)" if name in simulated else name,
            *("-" if edge is None else f"{edge:.4%}" for edge in (each.one, each.other)),
            "" if each.change is None else f"{each.change:+.4%}",
        )
        for name, each in edges.items()
    )
    _print_table(console, ("House edge", "P", "Q", "Change"), changes, figures=("P", "Q", "Change"))
    _print_warnings(console, warnings)


def _named(profile: Profile) -> str:
    return f"{profile.name} ({profile.digest[:12]})"


def _set(split: Split) -> str:
    return f"{' '.join(split.low)} / {' '.join(split.high)}\n{say(split.rule)}"


def _print_table(
    console: Console, headings: Sequence[str], rows: Iterable[Sequence[str]], figures: Collection[str] = ()
) -> None:
    table = plain_table()
    for heading in headings:
        figure = heading in figures
        table.add_column(heading, justify="right" if figure else "left", no_wrap=figure, overflow="fold")
    for row in rows:
        table.add_row(*row)
    console.print(table)


def _print_warnings(console: Console, warnings: Sequence[str]) -> None:
    for warning in warnings:
        console.print(f"\n{warning}", style="bold red", soft_wrap=True)
