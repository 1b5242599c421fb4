"""The fairness page, which a site and a hub share."""

from datetime import date, timedelta

from flask import render_template

from table_assist.audit.fairness import FALSE_ALARMS, TITLES, fairness_in
from table_assist.books.scope import Scope, days_of
from web.reporting import from_books
from web.routes.audit import asked, asked_day
from web.watched import watched


def fairness_page() -> str:
    site, table = watched().identity.id, asked("table")
    first, last = asked_day("from"), asked_day("to")
    if not (first or last):
        with watched().open() as books:
            [found] = books.select("SELECT max(day) AS day FROM rounds WHERE site = :site", site=site)
        if latest := found["day"]:
            first = (day := date.fromisoformat(latest)) - timedelta(day.weekday())
    scope = Scope(*days_of(f"{first or date.min}..{last or date.max}"), table=table)
    return render_template(
        "audit/fairness.html",
        found=from_books(fairness_in, scope),
        table=table,
        days={"from": first or "", "to": last or ""},
        families=TITLES,
        odds=round(1 / FALSE_ALARMS),
    )
