"""Proposing a profile for some tables, and approving, rejecting or withdrawing it.

Only the server sends `ProposeProfile`, once the profile has passed its check. A proposal never changes, and
its profile is pinned only when it is approved, so until then no table can be given it.
"""

from collections.abc import Iterable
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from table_assist.core import Event, Reason, Refusal, Stamp, because, quoted
from table_assist.core.field_formats import Lookup, StaffId
from table_assist.core.permits import MANAGERS, Permit
from table_assist.core.records import Note
from table_assist.core.validation import located
from table_assist.games.profiles.overrides import matching_name
from table_assist.games.profiles.profile import Profile, built_in_profiles, pinned_profile, profile_digest
from table_assist.pit import log_groups as groups
from table_assist.pit.declarations import PitCommand, PitEvent
from table_assist.pit.games.approvals import limits_after
from table_assist.pit.games.models import Decision, Proposal, Verdict
from table_assist.pit.house.settings import Label
from table_assist.pit.meters.terms import check_meters
from table_assist.pit.state import Limits, Pit
from table_assist.pit.tables.setup import (
    ProfilePinned,
    change_by_hand,
    check_change,
    profile_of,
)
from table_assist.rounds.commands import Name

MOST_WAITING = 20

TableIds = Annotated[tuple[Name, ...], Meta(min_length=1, max_length=500)]
Number = Annotated[int, because("proposal")]


class ProposeProfile(PitCommand, frozen=True, tag="propose_profile"):
    PERMIT = Permit(MANAGERS, by_api=False)
    name: Label
    game: str
    settings: dict[str, Any]
    text: str
    tables: TableIds
    note: str = ""

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        digest, tables = profile_digest(self.game, self.settings), tuple(dict.fromkeys(self.tables))
        waiting = [each for each in pit.proposals.values() if each.decision is None]
        if len(waiting) >= MOST_WAITING:
            raise Refusal("not_now", "{most} proposals are waiting. Decide on one first.", most=MOST_WAITING)
        for same in (each for each in waiting if each.digest == digest and {*tables} <= {*each.tables}):
            raise Refusal("taken", "That is waiting already, as proposal {number}.", number=same.number)
        built_in = built_in_profiles(self.game)
        if matching_name(self.name, built_in) in built_in:
            raise Refusal(
                "taken", "{name} is a built-in profile. Choose another name.", name=quoted(self.name)
            )
        check_tables(pit, pinned_profile(self.game, self.name, self.settings), tables)
        number = len(pit.proposals) + 1
        return [
            ProfileProposed(number, self.name, self.game, digest, self.settings, self.text, tables, self.note)
        ]


class ApproveProfile(PitCommand, frozen=True, tag="approve_profile"):
    """Approves another person's proposal. Each of its tables deals the profile from its next round.

    `digest` and `versions`, the set-up version of each of its tables in order, are those that were reviewed.
    """

    PERMIT = Permit(MANAGERS)
    proposal: int
    digest: Annotated[str, Meta(max_length=64)]
    versions: tuple[int, ...]

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        proposal = _waiting(pit, self.proposal)
        if stamp.actor == proposal.by:
            raise Refusal("forbidden", "Nobody approves their own action.")
        if self.digest != proposal.digest:
            raise Refusal("stale", "That is not the profile of proposal {number}.", number=self.proposal)
        if self.versions != versions_of(pit, proposal):
            raise Refusal("stale", "The table has been changed since you looked. Look at it again.")
        check_tables(pit, proposed_profile(proposal), proposal.tables)
        pinned = ProfilePinned(proposal.digest, proposal.game, proposal.name, proposal.settings)
        approved = ProfileApproved(proposal.number, proposal.digest, proposal.tables, proposal.by)
        return [approved] if proposal.digest in pit.profiles else [pinned, approved]

    def then_at_tables(self, pit: Pit) -> dict[str, PitCommand]:
        return dict.fromkeys(pit.proposals[str(self.proposal)].tables, DealApproved(self.digest))


class DealApproved(PitCommand, frozen=True, tag="deal_approved"):
    """One table's part of `ApproveProfile`. Nobody may send it."""

    PERMIT = Permit(frozenset(), by_api=False)
    digest: str

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        profile = profile_of(pit, self.digest)
        return change_by_hand(pit, stamp, profile, limits_at(pit, stamp.table, profile))


class RejectProfile(PitCommand, frozen=True, tag="reject_profile"):
    """Turns down a proposed profile."""

    PERMIT = Permit(MANAGERS)
    proposal: int
    reason: Note

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        return [ProfileRejected(_waiting(pit, self.proposal).number, self.reason)]


class WithdrawProfile(PitCommand, frozen=True, tag="withdraw_profile"):
    """Takes back one's own proposal."""

    PERMIT = Permit(MANAGERS)
    proposal: int

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        if _waiting(pit, self.proposal).by != stamp.actor:
            raise Refusal("forbidden", "Only the person who proposed it may withdraw it. You may reject it.")
        return [ProfileWithdrawn(self.proposal)]


def _shortened(digest: str) -> str:
    return digest[:12]


def _on_the_games_page(_: object) -> Reason:
    return because("shown on the Games page")


Tables = Annotated[tuple[Annotated[str, Lookup.TABLE], ...], because("tables")]


class ProfileProposed(PitEvent, frozen=True):
    """A profile that passed its check was proposed. `settings` is flattened, and `text` as typed."""

    TYPE = "profile_proposed"
    TITLE = groups.SETTINGS.titled(because("profile proposed"))
    proposal: Number
    name: Annotated[str, because("name")]
    game: Annotated[str, because("game"), Lookup.GAME]
    digest: Annotated[str, because("digest"), _shortened]
    settings: Annotated[dict[str, Any], because("settings"), _on_the_games_page]
    text: Annotated[str, because("text"), _on_the_games_page]
    tables: Tables
    note: Annotated[str, because("note")] = ""

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        about = (self.name, self.game, self.digest, self.settings, self.text, self.tables, self.note)
        proposal = Proposal(self.proposal, *about, stamp.actor, stamp.at)
        return replace(pit, proposals=pit.proposals | {str(self.proposal): proposal})


class ProfileApproved(PitEvent, frozen=True):
    TYPE = "profile_approved"
    TITLE = groups.SETTINGS.titled(because("profile approved"))
    proposal: Number
    digest: Annotated[str, because("profile"), Lookup.PROFILE]
    tables: Tables
    proposed_by: Annotated[StaffId, because("proposed by")]

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        return _decided(pit, self.proposal, "approved", stamp)


class ProfileRejected(PitEvent, frozen=True):
    TYPE = "profile_rejected"
    TITLE = groups.SETTINGS.titled(because("profile rejected"))
    proposal: Number
    reason: Annotated[str, because("reason")]

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        return _decided(pit, self.proposal, "rejected", stamp, self.reason)


class ProfileWithdrawn(PitEvent, frozen=True):
    TYPE = "profile_withdrawn"
    TITLE = groups.SETTINGS.titled(because("proposal withdrawn"))
    proposal: Number

    def evolve(self, pit: Pit, stamp: Stamp) -> Pit:
        return _decided(pit, self.proposal, "withdrawn", stamp)


def find_proposal(pit: Pit, number: int) -> Proposal:
    if str(number) not in pit.proposals:
        raise Refusal("not_found", "There is no proposal {number}.", number=number)
    return pit.proposals[str(number)]


_PROPOSED: dict[tuple[str, str], Profile] = {}


def proposed_profile(proposal: Proposal) -> Profile:
    if (key := (proposal.digest, proposal.name)) not in _PROPOSED:
        _PROPOSED[key] = pinned_profile(proposal.game, proposal.name, proposal.settings)
    return _PROPOSED[key]


def versions_of(pit: Pit, proposal: Proposal) -> tuple[int, ...]:
    return tuple(pit.table(id).changes for id in proposal.tables)


def limits_at(pit: Pit, table: str | None, profile: Profile) -> Limits:
    setup = pit.table(table).setup
    return limits_after(setup.limits, profile_of(pit, setup.profile), profile)


def check_tables(pit: Pit, profile: Profile, tables: Iterable[str]) -> None:
    """Refuse a profile that one of the tables cannot deal, naming that table."""
    for id in tables:
        table = pit.table(id)
        try:
            check_change(table, profile, limits_at(pit, id, profile))
            check_meters(pit, id, profile)
        except Refusal as refusal:
            raise located(because("{name}", name=table.setup.name), refusal) from None


def _waiting(pit: Pit, number: int) -> Proposal:
    proposal = find_proposal(pit, number)
    if proposal.decision:
        raise Refusal("stale", "Proposal {number} has been decided already.", number=number)
    return proposal


def _decided(pit: Pit, number: int, verdict: Verdict, stamp: Stamp, reason: str = "") -> Pit:
    decided = replace(pit.proposals[str(number)], decision=Decision(verdict, stamp.actor, stamp.at, reason))
    return replace(pit, proposals=pit.proposals | {str(number): decided})
