"""The demo's front page. No real casino registers it, since it signs people in with no PIN."""

from flask import Blueprint, abort, redirect, render_template, request
from werkzeug.wrappers import Response

from hardware_sim.demo import visitor
from table_assist.pit.staff import SignIn
from web.door import ANYONE
from web.guard import permit
from web.signing import open_session, set_secret

blueprint = Blueprint("demo", __name__, template_folder="templates")


@blueprint.get("/")
@permit(ANYONE)
def front() -> str:
    return render_template("demo.html", tables=visitor.TABLES, supervisor=visitor.SUPERVISOR, pin=visitor.PIN)


@blueprint.post("/demo/<role>")
@permit(ANYONE)
def become(role: str) -> Response:
    """Signs the visitor in with that role."""
    member = next((each for each in visitor.STAFF if each.role == role), None)
    table = request.form.get("table", visitor.TABLES[0].id)
    if member is None or table not in (each.id for each in visitor.TABLES):
        abort(404)
    response = redirect(f"/tables/{table}/console" if member is visitor.DEALER else "/home", 303)
    set_secret(response, open_session(member.id, SignIn("demo")))
    return response
