"""The tables that `simulate` opens for its `--game` and `--profile`."""

import os
from collections.abc import Sequence

from hardware_sim.auditor.wording import UnreadableLine
from hardware_sim.bots import DEALERS
from hardware_sim.casino.floor_plan import TABLES, TablePlan, tables_for, tables_of
from table_assist.core import Refusal, files, quoted
from table_assist.games import GAMES, find_game
from table_assist.games.profiles.overrides import matching_name
from table_assist.games.profiles.profile import built_in_profiles, profile_from_file
from table_assist.service.profile_checks import check_before_dealing


def chosen_tables(game: str | None, profile: str | None) -> Sequence[TablePlan]:
    """Return the tables, refusing a profile that cannot be dealt or audited before any ledger is made."""
    if profile is None:
        return TABLES if game is None else tables_of(game)
    of_each_game = [tables_for(*each) for each in _profiles_named(game, profile)]
    for first, *_ in of_each_game:
        check_before_dealing(first.profile)
        try:
            first.terms.read_every_line()
        except UnreadableLine as unread:
            raise Refusal(
                "usage",
                "The simulator's auditor cannot read {words} in {profile}.",
                words=quoted(str(unread)),
                profile=files.named(profile),
            ) from None
    # The games take turns, so that a short run has them all.
    return sorted((table for tables in of_each_game for table in tables), key=lambda table: table.id[-1])


def _profiles_named(game: str | None, profile: str) -> list[tuple[str, str]]:
    """Return each game and profile meant. A built-in name alone means every game that has it."""
    before, _, name = profile.partition("/")
    is_file = os.path.isfile(profile)  # noqa: PTH113  `Path.is_file` raises for a name that is too long.
    if name and not is_file and matching_name(before, GAMES) in GAMES:
        named = find_game(matching_name(before, GAMES)).name
        if game is None or find_game(game).name == named:
            return [(named, name)]
    if game is not None:
        return [(game, profile)]
    names = {each: built_in_profiles(each) for each in DEALERS}
    if games := [each for each in DEALERS if matching_name(profile, names[each]) in names[each]]:
        return [(each, profile) for each in games]
    if is_file:
        return [(profile_from_file(profile).game.name, profile)]
    raise Refusal(
        "unknown_profile",
        "{name} is not a profile: give a TOML file's path, or one of {names}.",
        name=files.named(profile),
        names=", ".join(sorted({name for each in names.values() for name in each})),
    )
