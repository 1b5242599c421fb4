"""Which tables a profile is approved for, and the limits that a table has under it."""

from table_assist.games.profiles.profile import Profile
from table_assist.pit.state import Limits, Pit


def approved_for(pit: Pit, digest: str) -> set[str]:
    proposals = (each for each in pit.proposals.values() if each.digest == digest and each.approved)
    return {table for each in proposals for table in each.tables}


def may_deal(pit: Pit, id: str, digest: str) -> bool:
    """Whether one supervisor may give the table this pinned profile. An approval is for some tables only."""
    approved = approved_for(pit, digest)
    filed = any(table.filed and table.filed.profile == digest for table in pit.tables.values())
    return not approved or id in approved or filed or pit.table(id).setup.profile == digest


def limits_after(own: Limits, before: Profile, after: Profile) -> Limits:
    """Return a table's limits under another profile. It keeps its `own` where the two limit a wager alike."""
    alike = before.settings.limits if before.game.name == after.game.name else {}
    return {
        name: own.get(name, usual) if alike.get(name) == usual else usual
        for name, usual in after.settings.limits.items()
    }
