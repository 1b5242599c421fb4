"""The pages that find a round, replay it and show the log, for regulators and supervisors."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import NamedTuple
from urllib.parse import urlencode

from flask import Blueprint, Response, redirect, render_template, request, url_for
from werkzeug.wrappers import Response as Redirect

from table_assist.audit.history import log
from table_assist.audit.history.details import as_reason
from table_assist.audit.history.local_times import period
from table_assist.audit.history.replay import replay as replay_of
from table_assist.audit.history.search import ANY_EXCEPTION, RoundFilter, search
from table_assist.core import Reason, Refusal, because, quoted
from table_assist.core.money import parse_amount
from table_assist.core.typed_text import to_half_width
from table_assist.ledger.frames import frame_digest, frame_name, frame_of
from table_assist.ledger.keys import fingerprint
from table_assist.pit.players.cash_totals import player_number
from table_assist.pit.registry import registry
from table_assist.projections.models.exceptions import KINDS
from table_assist.reports.queries.names import machine_named, natural, title_of
from table_assist.reports.queries.sql import Chain, ReportDatabase
from table_assist.rounds.events import PROTOCOLS
from table_assist.rounds.exception_kinds import WITHHELD
from web.http import WATCHERS, permit
from web.site_selection import selected_sites

blueprint = Blueprint("audit", __name__, url_prefix="/audit")

_SEATS = range(1, 8)
_LAST_PLACE = 2**62


class _Site(NamedTuple):
    db: ReportDatabase
    chain: Chain
    id: str


@contextmanager
def _site() -> Iterator[_Site]:
    id = selected_sites().identity.id
    with selected_sites().open() as db:
        assert db.chain
        yield _Site(db, db.chain, id)


def query_text(name: str) -> str | None:
    return request.args.get(name, "").strip()[:100] or None


def query_day(name: str) -> date | None:
    try:
        return date.fromisoformat(typed) if (typed := query_text(name)) else None
    except ValueError:
        raise Refusal("bad_value", "{day} is not a day: write 2026-03-08.", day=quoted(typed)) from None


# `told` wraps plain text, which the `say` filter would otherwise try to translate.
blueprint.add_app_template_filter(as_reason, "as_message")
blueprint.add_app_template_filter(lambda name: PROTOCOLS.get(name, name), "protocol_named")
blueprint.add_app_template_filter(lambda name: WITHHELD[name].title, "withheld_as")


@blueprint.app_template_filter()
def who(actor: str) -> Reason | str:
    member = selected_sites().pit.staff.get(actor)
    return member.name if member else machine_named(actor) or actor


@blueprint.app_template_filter()
def table_named(id: str) -> str:
    return next((pit.tables[id].setup.name for _, pit in selected_sites().sites if id in pit.tables), id)


@blueprint.app_template_global()
def has_frames() -> bool:
    return selected_sites().folder is not None


@blueprint.context_processor
def filter_choices() -> dict[str, object]:
    staff = (each for _, pit in selected_sites().sites for each in pit.staff.items())
    return {
        "tables": selected_sites().tables,
        "staff": dict(sorted(staff, key=lambda each: natural(each[1].name))),
        "kinds": KINDS,
        "title_of": title_of,
    }


@blueprint.get("")
@permit(WATCHERS, nav=because("Audit"), order=40)
def rounds() -> Redirect | tuple[str, int]:
    """Search rounds by table, time, dealer, seat, player, amount or exception."""
    page, problem = None, None
    with _site() as site:
        try:
            if typed := query_text("round"):
                return redirect(url_for(".replay", id=_round_id(site, typed)))
            page = search(site.db, site.id, _round_filter())
        except Refusal as refusal:
            problem = refusal.reason
    older = _older_url(page.older) if page else None
    shown = render_template(
        "audit/search.html", page=page, problem=problem, older=older, any=ANY_EXCEPTION, seats=_SEATS
    )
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
    key, now = fingerprint(selected_sites().identity.public_key), selected_sites().now
    with _site() as site:
        round = replay_of(*site, id)
        return render_template("audit/record.html", round=round, ledger=site.id, key=key, now=now)


@blueprint.get("/frames/<int:n>")
@permit(WATCHERS)
def frame(n: int) -> Response:
    """The picture that an entry names. The entry must be on the chain, so its round has ended."""
    if (folder := selected_sites().folder) is None:
        raise Refusal("not_found", "Camera frames stay at the site.")
    with _site() as site:
        link = next(site.chain.links(n - 1, n), None) if n < _LAST_PLACE else None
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
    groups = registry().log_groups
    group, day, table = _one_of("group", *groups), query_day("day"), query_text("table")
    filter = log.LogFilter(group, table, query_text("who"), str(day) if day else None, before=_before())
    with _site() as site:
        lines, older = log.lines(*site, filter)
    return render_template("audit/log.html", lines=lines, older=_older_url(older), groups=groups)


def _round_filter() -> RoundFilter:
    amount, player = query_text("amount"), query_text("player")
    zone = selected_sites().pit.house.zone
    since, until, skipped = period(query_text("at"), query_text("since"), query_text("until"), zone)
    seat = _one_of("seat", *map(str, _SEATS))
    return RoundFilter(
        table=query_text("table"),
        since=since,
        until=until,
        skipped=skipped,
        dealer=query_text("dealer"),
        seat=int(seat) if seat else None,
        player=player and player_number(player),
        amount=parse_amount(to_half_width(amount).lstrip("+-−")) if amount else None,
        or_more=query_text("match") == "more",
        exception=_one_of("exception", ANY_EXCEPTION, *KINDS),
        before=_before(),
    )


def _round_id(site: _Site, typed: str) -> str:
    """Return the id of the round that was typed, with its table's id in any letter case."""
    table, _, number = to_half_width(typed).replace(" ", "-").rpartition("-")
    known = (each for each in selected_sites().pit.tables if each.casefold() == table.casefold())
    id = f"{next(known, table)}-{number}"
    if not site.db.select("SELECT 1 FROM rounds WHERE site = :site AND id = :id", site=site.id, id=id):
        raise Refusal(
            "no_round", "No round {id} has ended. Write a table and a number: T1-12.", id=quoted(typed)
        )
    return id


def _one_of(name: str, *offered: str) -> str | None:
    if (typed := query_text(name)) and typed not in offered:
        raise Refusal(
            "bad_value", "{typed} is not among the choices for {name}.", typed=quoted(typed), name=name
        )
    return typed


def _before() -> int:
    return min(max(request.args.get("before", _LAST_PLACE, type=int), 0), _LAST_PLACE)


def _older_url(before: int | None) -> str | None:
    return f"{request.path}?{urlencode(request.args.to_dict() | {'before': str(before)})}" if before else None
