"""For regulators and supervisors: finding a round, replaying it, and the log. All of it is from the chain."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime
from typing import NamedTuple
from urllib.parse import urlencode
from zoneinfo import ZoneInfo

from flask import Blueprint, Response, redirect, render_template, request, url_for
from werkzeug.wrappers import Response as Redirect

from table_assist.audit import log
from table_assist.audit.field_names import field_name
from table_assist.audit.replay import replay as replay_of
from table_assist.audit.search import ANY_EXCEPTION, Wanted, search
from table_assist.books.irregular import KINDS
from table_assist.books.names import natural, title_of
from table_assist.books.sql import Books, Chain
from table_assist.games.wager_names import wager_name
from table_assist.ledger.entry import utc
from table_assist.ledger.frames import frame_digest, frame_name, frame_of
from table_assist.ledger.keys import fingerprint
from table_assist.pieces.money import parse_amount
from table_assist.pit.players import player_number
from table_assist.pit.staff import SYSTEM
from table_assist.refusal import Refusal, quoted
from table_assist.table.state import DEVICE
from table_assist.words import Reason, because
from web.door import WATCHERS
from web.guard import permit
from web.watched import watched

blueprint = Blueprint("audit", __name__, url_prefix="/audit")

_LOCAL_TIME = re.compile(r"[12][0-9]{3}-[0-9]{2}-[0-9]{2}([T ][0-9]{2}:[0-9]{2}(:[0-9]{2})?)?")
_LAST_PLACE = 2**62


class _Site(NamedTuple):
    books: Books
    ledger: Chain
    id: str


@contextmanager
def _site() -> Iterator[_Site]:
    id = watched().identity.id
    with watched().open() as books:
        assert books.chain
        yield _Site(books, books.chain, id)


def asked(name: str) -> str | None:
    return request.args.get(name, "").strip()[:100] or None


def asked_day(name: str) -> date | None:
    try:
        return date.fromisoformat(typed) if (typed := asked(name)) else None
    except ValueError:
        raise Refusal("bad_value", "{day} is not a day: write 2026-03-08.", day=quoted(asked(name))) from None


blueprint.add_app_template_global(field_name)
blueprint.add_app_template_global(wager_name)


@blueprint.app_template_filter("who")
def who(actor: str) -> Reason | str:
    if actor == SYSTEM:
        return because("the server")
    if actor.startswith(DEVICE):
        return because("device {name}", name=actor.removeprefix(DEVICE))
    member = watched().pit.staff.get(actor)
    return member.name if member else actor


@blueprint.app_template_filter("told")
def told(value: Reason | str) -> Reason:
    """For `say`, which would take plain text for a message to translate."""
    return value if isinstance(value, Reason) else because("{text}", text=value)


@blueprint.app_template_global()
def has_frames() -> bool:
    return watched().folder is not None


@blueprint.context_processor
def choices() -> dict[str, object]:
    staff = (each for _, pit in watched().sites for each in pit.staff.items())
    return {
        "tables": watched().tables,
        "staff": dict(sorted(staff, key=lambda each: natural(each[1].name))),
        "kinds": KINDS,
        "title_of": title_of,
    }


@blueprint.get("")
@permit(WATCHERS, nav=because("Audit"), order=40)
def rounds() -> Redirect | tuple[str, int]:
    """Rounds by table, time, dealer, player, amount or exception."""
    page, problem = None, None
    with _site() as site:
        try:
            if typed := asked("round"):
                return redirect(url_for(".replay", id=_round_id(site, typed)))
            page = search(site.books, site.id, _wanted())
        except Refusal as refusal:
            problem = refusal.reason
    older = _older(page.older) if page else None
    shown = render_template("audit/search.html", page=page, problem=problem, older=older, any=ANY_EXCEPTION)
    return shown, 400 if problem else 200


@blueprint.get("/rounds/<id>")
@permit(WATCHERS)
def replay(id: str) -> str:
    """A round that has ended, step by step."""
    with _site() as site:
        return render_template("audit/replay.html", round=replay_of(*site, id))


@blueprint.get("/rounds/<id>/record")
@permit(WATCHERS)
def record(id: str) -> str:
    """The round on one page, to print for a dispute."""
    identity = watched().identity
    with _site() as site:
        return render_template(
            "audit/record.html",
            round=replay_of(*site, id),
            ledger=identity.id,
            key=fingerprint(identity.public_key),
            now=watched().now,
        )


@blueprint.get("/frames/<int:n>")
@permit(WATCHERS)
def frame(n: int) -> Response:
    """The picture that an entry names. It is asked for by the entry's place, so it is of no open round."""
    if (folder := watched().folder) is None:
        raise Refusal("not_found", "Camera frames stay at the site.")
    with _site() as site:
        link = next(site.ledger.links(n - 1, n), None) if n < _LAST_PLACE else None
    digest = frame_of(link.entry) if link and link.body else None
    if digest is None or not (file := folder / frame_name(digest)).is_file():
        raise Refusal("not_found", "There is no frame for that entry.")
    if frame_digest(picture := file.read_bytes()) != digest:
        raise Refusal("not_found", "The frame on disk is not the one that entry {n} names.", n=n)
    return Response(picture, mimetype="image/jpeg")


@blueprint.get("/log")
@permit(WATCHERS)
def entries() -> str:
    """Every slip, count, alert, sign-in and change of settings."""
    group, day = _one_of("group", *log.GROUPS), asked_day("day")
    sought = log.Sought(group, asked("table"), asked("who"), str(day) if day else None, before=_before())
    with _site() as site:
        lines, older = log.lines(*site, sought)
    return render_template("audit/log.html", lines=lines, older=_older(older), groups=log.GROUPS)


def _wanted() -> Wanted:
    amount, player = asked("amount"), asked("player")
    return Wanted(
        table=asked("table"),
        since=_time("since", end=False),
        until=_time("until", end=True),
        dealer=asked("dealer"),
        player=player and player_number(player),
        amount=parse_amount(amount.lstrip("+-−")) if amount else None,
        or_more=asked("match") == "more",
        exception=_one_of("exception", ANY_EXCEPTION, *KINDS),
        before=_before(),
    )


def _round_id(site: _Site, typed: str) -> str:
    """A table's id in any letter case."""
    table, _, number = typed.replace(" ", "-").rpartition("-")
    known = (each for each in watched().pit.tables if each.casefold() == table.casefold())
    id = f"{next(known, table)}-{number}"
    if not site.books.select("SELECT 1 FROM rounds WHERE site = :site AND id = :id", site=site.id, id=id):
        raise Refusal(
            "no_round", "No round {id} has ended. Write a table and a number: T1-12.", id=quoted(typed)
        )
    return id


def _time(name: str, end: bool) -> str | None:
    """From the casino's local time. The end takes in the whole of its day, minute or second."""
    if (typed := asked(name)) is None:
        return None
    form = _LOCAL_TIME.fullmatch(typed)
    try:
        if form is None:
            raise ValueError
        whole = typed + ("" if not end else ".999" if form[2] else ":59.999" if form[1] else "T23:59:59.999")
        # An hour that the clocks repeat is taken in both times.
        zone = ZoneInfo(watched().pit.house.timezone)
        local = datetime.fromisoformat(whole).replace(tzinfo=zone, fold=end)
    except ValueError:
        raise Refusal(
            "bad_value", "{time} is not a time: write 2026-03-08 21:30.", time=quoted(typed)
        ) from None
    return utc(round(local.timestamp() * 1000))


def _one_of(name: str, *offered: str) -> str | None:
    if (typed := asked(name)) and typed not in offered:
        raise Refusal(
            "bad_value", "{typed} is not among the choices for {name}.", typed=quoted(typed), name=name
        )
    return typed


def _before() -> int:
    return min(max(request.args.get("before", _LAST_PLACE, type=int), 0), _LAST_PLACE)


def _older(before: int | None) -> str | None:
    return f"{request.path}?{urlencode(request.args.to_dict() | {'before': str(before)})}" if before else None
