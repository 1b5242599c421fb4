"""The two things to print of a profile: the house-way card, and the rules to file with a regulator."""

from typing import Any

from flask import Blueprint, render_template

from table_assist.core import Refusal
from table_assist.games.house_ways.rule_sheet import house_way_section
from table_assist.games.profiles.as_toml import as_toml
from table_assist.games.profiles.profile import Profile
from table_assist.pit.state import Pit
from web.casino import casino
from web.http import permit
from web.pages.games.editor import CHECKED_DRAFTS
from web.pages.games.library import READERS, edits, known_profile
from web.pages.games.review import review

blueprint = Blueprint("game_prints", __name__)


@blueprint.get("/games/profiles/<digest>/card")
@permit(READERS)
def card(digest: str) -> str:
    pit = casino().floor.pit
    profile = _printable(pit, digest)
    if profile.game.house_way is None:
        raise Refusal(
            "not_found", "there is no house way in {game}: its hands are not set.", game=profile.game.title
        )
    title = house_way_section(profile.settings).title
    [section] = (each for each in profile.game.rule_sheet(profile.settings) if each.title == title)
    return render_template("games/card.html", section=section, **_heading(pit, profile))


@blueprint.get("/games/profiles/<digest>/rules")
@permit(READERS)
def rules(digest: str) -> str:
    pit = casino().floor.pit
    profile = _printable(pit, digest)
    return render_template(
        "games/rules.html",
        review=review(pit, profile),
        sections=profile.game.rule_sheet(profile.settings),
        text=as_toml(profile),
        **_heading(pit, profile),
    )


def _printable(pit: Pit, digest: str) -> Profile:
    try:
        return known_profile(pit, digest)
    except Refusal:
        if edits() and (draft := CHECKED_DRAFTS.get(digest)):
            return draft
        raise


def _heading(pit: Pit, profile: Profile) -> dict[str, Any]:
    proposals = [each for each in pit.proposals.values() if each.digest == profile.digest]
    is_draft = profile is CHECKED_DRAFTS.get(profile.digest)
    return {
        "is_draft": is_draft,
        "pit": pit,
        "profile": profile,
        "now": casino().floor.clock(),
        "approvals": [each for each in proposals if each.approved],
        "unapproved": is_draft or (bool(proposals) and profile.digest not in pit.profiles),
        "dealing": [table.setup for table in pit.tables.values() if table.setup.profile == profile.digest],
    }
