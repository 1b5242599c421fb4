"""Checking a profile: its house way over every hand, and each wager's odds. It takes seconds."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from msgspec import Struct

from table_assist.core import Reason, Refusal, because, quoted
from table_assist.core.validation import FieldPath, keyed
from table_assist.games.engine.checks import HouseWayCheck
from table_assist.games.engine.sheets import Par
from table_assist.games.house_ways.lines import LINES
from table_assist.games.profiles.profile import Profile
from table_assist.games.profiles.side_bets import SIDE_BETS

# The codes of a check that a profile fails. Any other refusal is of a profile that cannot be read.
FAILURES = ("foul_house_way", "unset_hand")
_DOLLAR = 100


class Finding(Struct, frozen=True):
    """A warning, and the key of the profile that it is about, if there is one."""

    say: Reason
    key: FieldPath = ()


class ProfileCheck(Struct, frozen=True):
    """What a profile that passes is found to do. `house_way` is None in a game that has none."""

    house_way: HouseWayCheck | None
    wagers: dict[str, Par]
    warnings: tuple[Finding, ...]


def check_profile(profile: Profile) -> ProfileCheck:
    """Check a profile. A refusal has a `key` but no place, which `Profile.placed` adds."""
    way = check_house_way(profile)
    wagers = profile.game.par_sheet(profile.settings)
    idle = (*_idle_way_lines(way), *_idle_side_bet_lines(profile, wagers), *_idle_cap(profile))
    costly = (*edge_warnings(wagers), *_generous_seeds(profile, wagers))
    return ProfileCheck(way, wagers, (*amount_warnings(profile), *costly, *idle))


def check_house_way(profile: Profile) -> HouseWayCheck | None:
    if profile.game.check_house_way is None:
        return None
    try:
        return profile.game.check_house_way(profile.settings)
    except Refusal as refusal:
        raise keyed((LINES,), refusal) from None


def has_own_way(profile: Profile) -> bool:
    """Whether it has a house way that is not built in, and so must be checked before a table deals it."""
    return profile.game.house_way is not None and not profile.settings.way_is_built_in


def edge_warnings(wagers: Mapping[str, Par]) -> Iterator[Finding]:
    for name, par in wagers.items():
        edge, margin = f"{par.edge:.4%}", 2 * (par.standard_error or 0)
        if par.edge - margin < 0:
            say = because(
                "the {wager} wager favours the player, with a house edge of {edge}."
                if par.edge + margin < 0
                else "the {wager} wager may favour the player: {edge} is too close to call.",
                wager=name,
                edge=edge,
            )
            yield Finding(say, (SIDE_BETS, name))


def _generous_seeds(profile: Profile, wagers: Mapping[str, Par]) -> Iterator[Finding]:
    """Warn of a progressive that the house wins only in the long run, once players have drained its seed."""
    for name, bet in profile.side_bets.items():
        if (meter := bet.definition.meter) and wagers[name].edge >= 0:
            stake, seed = profile.settings.limits[name][0], Fraction(meter.seed)
            lines = zip(bet.lines, wagers[name].outcomes, strict=False)
            edge = 1 - sum(
                (line.pays.per_stake(stake, True, seed) + 1) * each.probability for line, each in lines
            )
            if edge < 0:
                say = because(
                    "the {wager} wager favours the player at its seed, with a house edge of {edge}.",
                    wager=name,
                    edge=f"{edge:.4%}",
                )
                yield Finding(say, (SIDE_BETS, name, "meter"))


def amount_warnings(profile: Profile) -> Iterator[Finding]:
    """Warn of each amount so small that it was probably written in dollars."""
    for key, cents, least in _amounts(profile):
        if cents and cents < least:
            say = because(
                "{key} is only {amount:money}. Amounts are in cents: for {meant:money}, write {cents}.",
                key=quoted(".".join(step for step in key if isinstance(step, str)), 80),
                amount=cents,
                meant=cents * 100,
                cents=str(cents * 100),
            )
            yield Finding(say, key)


def _amounts(profile: Profile) -> Iterator[tuple[FieldPath, int | None, int]]:
    """Yield each amount's key and value, and the least that is likely to be meant."""
    limits = profile.settings.limits
    for wager, (minimum, _) in limits.items():
        yield ("limits", wager), minimum, _DOLLAR
    largest = max((limits[name][1] for name in profile.side_bets), default=0)
    yield ("table_max_payout",), getattr(profile.settings, "table_max_payout", None), largest
    for name, bet in profile.side_bets.items():
        terms, (minimum, maximum) = bet.definition, limits[name]
        yield (SIDE_BETS, name, "max_payout"), terms.max_payout, maximum
        yield (SIDE_BETS, name, "envy_minimum"), terms.envy_minimum, _DOLLAR
        yield (SIDE_BETS, name, "meter", "seed"), terms.meter.seed if terms.meter else None, 100 * minimum
        for at, line in enumerate(terms.lines):
            yield (SIDE_BETS, name, "lines", at, "pays_sum"), line.pays_sum, max(minimum, _DOLLAR)
            yield (SIDE_BETS, name, "lines", at, "envy"), line.envy, _DOLLAR


def _idle_cap(profile: Profile) -> Iterator[Finding]:
    progressive = [bet.definition.meter for bet in profile.side_bets.values()]
    if getattr(profile.settings, "table_max_payout", None) and all(progressive):
        say = because("'table_max_payout' caps only side bets that pay odds, and this profile has none.")
        yield Finding(say, ("table_max_payout",))


def _idle_way_lines(way: HouseWayCheck | None) -> Iterator[Finding]:
    for line in way.lines if way else ():
        if line.number and not line.hands:
            say = because(
                "rule {number} of the house way ({when}) never fires: no hand reaches it and fits it.",
                number=line.number,
                when=line.when,
            )
            yield Finding(say, (LINES, line.number - 1))


def _idle_side_bet_lines(profile: Profile, wagers: Mapping[str, Par]) -> Iterator[Finding]:
    for name, bet in profile.side_bets.items():
        par = wagers[name]
        for at, (line, outcome) in enumerate(zip(bet.lines, par.outcomes, strict=False)):
            if not outcome.count:
                say = because(
                    "the line “{line}” of {wager} never fires: no deal reaches it and fits it."
                    if par.method == "exact"
                    else "the line “{line}” of {wager} never fired in the simulation.",
                    line=line.label,
                    wager=name,
                )
                yield Finding(say, (SIDE_BETS, name, "lines", at))
