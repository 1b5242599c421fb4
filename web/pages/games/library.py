"""The list of profiles and proposals, and each one's own page."""

from flask import Blueprint, render_template

from table_assist.core import Refusal, because
from table_assist.core.permits import MANAGERS
from table_assist.games import find_game
from table_assist.games.profiles.as_toml import as_toml
from table_assist.games.profiles.profile import Profile, built_in_profiles
from table_assist.pit.games.proposals import find_proposal, proposed_profile, versions_of
from table_assist.pit.state import Pit
from web.casino import casino
from web.http import WATCHERS, member, permit
from web.pages.games.review import review
from web.pages.practice.profiles import find_profile, offered

blueprint = Blueprint("games", __name__)

READERS = MANAGERS | WATCHERS


@blueprint.get("/games")
@permit(READERS, nav=because("Games"), order=72)
def library() -> str:
    pit = casino().floor.pit
    proposals = [(each, find_game(each.game).title) for each in reversed(pit.proposals.values())]
    return render_template("games/library.html", pit=pit, games=offered(), proposals=proposals, edits=edits())


@blueprint.get("/games/profiles/<digest>")
@permit(READERS)
def profile(digest: str) -> str:
    pit = casino().floor.pit
    found = known_profile(pit, digest)
    return render_template(
        "games/profile.html", pit=pit, review=review(pit, found), text=text_of(pit, found), edits=edits()
    )


@blueprint.get("/games/proposals/<int:number>")
@permit(READERS)
def proposal(number: int) -> str:
    pit = casino().floor.pit
    found = find_proposal(pit, number)
    return render_template(
        "games/proposal.html",
        pit=pit,
        proposal=found,
        review=review(pit, proposed_profile(found), () if found.decision else found.tables),
        versions=versions_of(pit, found),
        edits=edits(),
    )


def edits() -> bool:
    return member().role in MANAGERS


def known_profile(pit: Pit, digest: str) -> Profile:
    """Return a profile that is built in, pinned or proposed."""
    try:
        return find_profile(digest)
    except Refusal as refusal:
        for each in reversed(pit.proposals.values()):
            if each.digest == digest:
                return proposed_profile(each)
        raise Refusal("not_found", refusal.reason) from None


def text_of(pit: Pit, profile: Profile) -> str:
    """Return the text that the profile was proposed in, with its author's comments, or else write one."""
    same = [each for each in pit.proposals.values() if each.digest == profile.digest]
    if not same or profile.name in built_in_profiles(profile.game.name):
        return as_toml(profile)
    return max(same, key=lambda each: (each.approved, each.number)).text
