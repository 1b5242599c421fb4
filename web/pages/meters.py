"""The page of the progressive meters, where supervisors also adjust them."""

from flask import Blueprint, Response, render_template

from table_assist.core import because
from table_assist.pit.meters.view import meter_views
from web.casino import casino
from web.http import WATCHERS, answer, member, permit

blueprint = Blueprint("meters", __name__)


@blueprint.get("/meters")
@permit(WATCHERS, nav=because("Meters"), order=25)
def page() -> str:
    return render_template("pit/meters.html", idle_minutes=casino().serving.idle_minutes)


@blueprint.get("/meters/now")
@permit(WATCHERS)
def now() -> Response:
    """Part of a page: every meter, with its terms, its tables and the shares that are not yet paid."""
    return answer({"meters": meter_views(casino().floor.pit), "may_adjust": member().role == "supervisor"})
