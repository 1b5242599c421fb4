"""Editing a draft, trying hands against it, reviewing it and proposing it. Only the last records anything."""

from functools import lru_cache
from typing import Annotated
from weakref import WeakValueDictionary

from flask import Blueprint, Response, render_template
from msgspec import Meta

from table_assist.core import Refusal
from table_assist.core.permits import MANAGERS
from table_assist.games import find_game
from table_assist.games.profiles.profile import Profile
from table_assist.pit.games.proposals import ProposeProfile, TableIds
from table_assist.pit.house.settings import Label
from table_assist.rounds.commands import Name
from table_assist.service.profile_work import unpacked
from table_assist.service.requests import Request
from web.casino import casino
from web.http import Body, Typed, answer, body, member, permit
from web.pages.games.library import known_profile, text_of
from web.pages.games.review import review

blueprint = Blueprint("game_editor", __name__)

# The drafts that passed lately, by digest, so that they can be printed. `_profile`'s cache keeps them.
CHECKED_DRAFTS: WeakValueDictionary[str, Profile] = WeakValueDictionary()


class DraftText(Body, frozen=True):
    text: str


class HandsToTry(DraftText, frozen=True):
    hands: Annotated[dict[Name, Typed], Meta(max_length=8)]


class DraftForTables(DraftText, frozen=True):
    tables: Annotated[tuple[Name, ...], Meta(max_length=500)]


class DraftProposed(DraftText, frozen=True):
    """`digest` is that of the profile that was reviewed."""

    id: Annotated[str, Meta(pattern=r"^[A-Za-z0-9_-]{8,64}$")]
    digest: Name
    name: Label
    tables: TableIds
    note: Annotated[str, Meta(max_length=500)] = ""


@blueprint.get("/games/profiles/<digest>/copy")
@permit(MANAGERS)
def page(digest: str) -> str:
    pit = casino().floor.pit
    profile = known_profile(pit, digest)
    tables = [
        {
            "id": id,
            "name": table.setup.name,
            "game": table.setup.game,
            "deals": pit.profiles[table.setup.profile].name,
        }
        for id, table in pit.tables.items()
    ]
    start = {"text": text_of(pit, profile), "digest": digest, "game": profile.game.name, "tables": tables}
    return render_template("games/editor.html", profile=profile, start=start)


@blueprint.post("/api/games/read")
@permit(MANAGERS)
def read() -> Response:
    """Read a draft, and give its digest or what is wrong with it."""
    text = body(DraftText).text
    try:
        draft = casino().profile_jobs.read(text)
    except Refusal as refusal:
        if refusal.code == "unavailable":
            raise
        return answer({"problem": refusal.reason, "line": refusal.line})
    game = find_game(draft.profile.game)
    aids = {"kind": game.pack.kind, "entries": draft.entries, "phrases": draft.phrases}
    return answer({"digest": draft.digest, "game": game.name, **aids})


@blueprint.post("/api/games/try")
@permit(MANAGERS)
def try_hands() -> Response:
    given = body(HandsToTry)
    return answer(casino().profile_jobs.try_hands(given.text, given.hands))


@blueprint.post("/api/games/review")
@permit(MANAGERS)
def review_draft() -> Response:
    """Give as much of a draft's review as is ready. While it is `pending`, ask again."""
    given, here = body(DraftForTables), casino()
    draft = here.profile_jobs.read(given.text)
    found = review(here.floor.pit, _profile(given.text), tuple(dict.fromkeys(given.tables)), draft.lines)
    if found.check:
        CHECKED_DRAFTS[draft.digest] = found.profile
    return answer(
        {
            "digest": draft.digest,
            "pending": found.pending,
            "passed": found.passed,
            "problem": found.failure and found.failure.say,
            "line": found.failure and found.line(found.failure),
            "html": render_template("games/review.html", review=found, is_draft=True),
        }
    )


@blueprint.post("/api/games/proposals")
@permit(MANAGERS)
def propose() -> Response:
    """Propose a draft that has passed its check. This is the only way to a proposal."""
    given, here = body(DraftProposed), casino()
    profile = _profile(given.text)
    if profile.digest != given.digest:
        raise Refusal("stale", "The profile has changed since it was checked. Check it again.")
    if here.profile_jobs.check(profile) is None:
        raise Refusal("not_now", "The profile is still being checked. Try again shortly.")
    name, note = given.name.strip(), given.note.strip()
    command = ProposeProfile(name, profile.game.name, profile.flattened, given.text, given.tables, note)
    done = here.floor.submit(Request(given.id, command, member().id)).result()
    mine = (member().id, done.at, profile.digest)
    proposals = here.floor.pit.proposals.values()
    return answer(
        {"number": max(each.number for each in proposals if (each.by, each.at, each.digest) == mine)}
    )


@lru_cache(maxsize=8)
def _profile(text: str) -> Profile:
    return unpacked(casino().profile_jobs.read(text).profile)
