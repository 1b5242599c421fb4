"""What a person reviews of a profile: its check, and what it would change at each table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from table_assist.core import Reason, Refusal
from table_assist.core.toml_lines import line_of
from table_assist.core.validation import FieldPath
from table_assist.games.profiles.check import Finding, ProfileCheck
from table_assist.games.profiles.compare import EdgeChange, edge_changes
from table_assist.games.profiles.profile import Profile
from table_assist.pit.games.proposals import check_tables, limits_at
from table_assist.pit.state import Limits, Pit
from table_assist.pit.tables.setup import profile_of
from table_assist.service.profile_work import Differences
from web.casino import casino


@dataclass
class Change:
    """The tables that deal one profile now. `limits` has their names, by their limits before and after."""

    dealt: Profile
    tables: list[str] = field(default_factory=list)
    limits: list[tuple[list[str], Limits, Limits]] = field(default_factory=list)
    differences: Differences | None = None
    edges: dict[str, EdgeChange] = field(default_factory=dict)

    def add(self, table: str, before: Limits, after: Limits) -> None:
        self.tables.append(table)
        alike = next((names for names, *limits in self.limits if limits == [before, after]), None)
        if alike is None:
            self.limits.append((alike := [], before, after))
        alike.append(table)


@dataclass
class Review:
    """`failure` is why the profile fails its check, and `obstacle` why these tables cannot take it."""

    profile: Profile
    lines: Mapping[FieldPath, int]
    check: ProfileCheck | None = None
    failure: Finding | None = None
    obstacle: Reason | None = None
    changes: list[Change] = field(default_factory=list)
    pending: bool = False

    @property
    def passed(self) -> bool:
        return not (self.pending or self.failure or self.obstacle)

    def line(self, finding: Finding) -> int | None:
        return line_of(self.lines, finding.key)


def review(
    pit: Pit, profile: Profile, tables: Sequence[str] = (), lines: Mapping[FieldPath, int] | None = None
) -> Review:
    """Return as much as is worked out so far, and start on the rest. `lines` has the line of each key."""
    jobs, found = casino().profile_jobs, Review(profile, lines or {})
    try:
        found.check = jobs.check(profile)
    except Refusal as refusal:
        if refusal.code == "unavailable":
            raise
        found.failure = Finding(refusal.reason, refusal.key)
        return found
    found.pending = found.check is None
    try:
        check_tables(pit, profile, tables)
    except Refusal as refusal:
        found.obstacle = refusal.reason
        return found
    changes: dict[str, Change] = {}
    for id in tables:
        setup = pit.table(id).setup
        change = changes.setdefault(setup.profile, Change(profile_of(pit, setup.profile)))
        change.add(setup.name, setup.limits, limits_at(pit, id, profile))
    found.changes = list(changes.values())
    for change in found.changes:
        if change.dealt.game.name == profile.game.name:
            _compare(change, found)
    return found


def _compare(change: Change, found: Review) -> None:
    try:
        change.differences = casino().profile_jobs.differences(change.dealt, found.profile)
    except Refusal as refusal:
        # Until the check is done, this may be a fault that the check will report with its line.
        if found.check and refusal.code != "unavailable":
            found.obstacle = refusal.reason
            return
    if change.differences and found.check:
        edges = {name: par.edge for name, par in found.check.wagers.items()}
        change.edges = edge_changes(change.differences.edges_before, edges)
    else:
        found.pending = True
