"""The Games page's work on profiles. Each function runs in a worker process, within the time limit."""

from collections.abc import Mapping
from pathlib import Path

from msgspec import Struct

from table_assist.core import Reason
from table_assist.core.validation import FieldPath
from table_assist.games.engine.checks import HouseWayComparison
from table_assist.games.profiles import compare, trial
from table_assist.games.profiles.check import ProfileCheck, check_profile
from table_assist.games.profiles.profile import Profile, pinned_profile, profile_from_text
from table_assist.games.profiles.reference import PhraseGroup, phrase_groups
from table_assist.pit.state import PinnedProfile
from table_assist.reports.queries.par_sheets import at_stake, sheet_of
from table_assist.service.profile_checks import time_limit

# Reading or trying a draft takes well under a second.
_MOST_SECONDS_TO_READ = 10


class Draft(Struct, frozen=True):
    """A text that reads as a profile. `lines` has the line of each key, and `entries` the hands to try."""

    digest: str
    profile: PinnedProfile
    lines: dict[FieldPath, int]
    entries: dict[str, Reason]
    phrases: list[PhraseGroup]


class Differences(Struct, frozen=True):
    """How a profile differs from the one that a table deals, whose house edges are `edges_before`."""

    settings: list[compare.SettingChange]
    hands: HouseWayComparison | None
    edges_before: dict[str, float]


def packed(profile: Profile) -> PinnedProfile:
    """Return a profile in a form that can be sent to another process."""
    return PinnedProfile(profile.game.name, profile.name, profile.flattened)


def unpacked(profile: PinnedProfile) -> Profile:
    return pinned_profile(profile.game, profile.name, profile.settings)


def read_draft(text: str) -> Draft:
    with time_limit(_MOST_SECONDS_TO_READ):
        profile = profile_from_text(text)
        assert profile.source
        lines = profile.source.lines
        return Draft(profile.digest, packed(profile), lines, trial.entries(profile), phrase_groups(profile))


def try_draft(text: str, typed: Mapping[str, str]) -> trial.Trial:
    with time_limit(_MOST_SECONDS_TO_READ):
        return trial.try_hands(profile_from_text(text), typed)


def run_check(pinned: PinnedProfile, par_sheets: Path) -> ProfileCheck:
    """Check a profile, and keep its par sheet so that the first report after its approval need not wait."""
    with time_limit():
        check = check_profile(profile := unpacked(pinned))
        sheet_of(profile, par_sheets, check.wagers)
        return check


def find_differences(dealt: PinnedProfile, proposed: PinnedProfile, par_sheets: Path) -> Differences:
    with time_limit():
        before, after = unpacked(dealt), unpacked(proposed)
        edges = {
            name: at_stake(odds, bet, before.settings.limits[name][0]).edge if bet else odds.edge
            for name, odds in sheet_of(before, par_sheets).items()
            for bet in [before.side_bets.get(name)]
        }
        return Differences(
            compare.setting_changes(before, after), compare.house_way_changes(before, after), edges
        )
