"""The page on which a supervisor teaches a table's camera, approves the result and rolls it back."""

from flask import Blueprint, Response, render_template
from msgspec.structs import asdict

from table_assist.core.permits import SUPERVISOR
from table_assist.pit.devices.camera_fields import KINDS
from table_assist.pit.devices.camera_regions import spot_named
from table_assist.pit.state import Pit
from table_assist.pit.teaching.approval import fault_in_words, objection
from table_assist.pit.teaching.attempts import kinds_read, running
from table_assist.pit.teaching.models import Label, Result, Teaching
from table_assist.rounds.inputs.camera_messages import Kind
from table_assist.service import teaching_examples as examples
from web.casino import casino
from web.http import answer, permit

blueprint = Blueprint("teaching", __name__)


@blueprint.get("/pit/tables/<table>/teaching")
@permit(SUPERVISOR)
def page(table: str) -> str:
    pit = casino().floor.pit
    kinds_read(pit, table)
    return render_template("teaching.html", table=table, name=pit.table(table).setup.name)


@blueprint.get("/api/tables/<table>/camera/teaching")
@permit(SUPERVISOR)
def state(table: str) -> Response:
    """The file in use, attempt and history for each kind of piece. `busy` is a table being taught."""
    pit = casino().floor.pit
    kinds, busy = [_kind_view(pit, table, kind) for kind in kinds_read(pit, table)], running(pit)
    return answer(
        {"kinds": kinds, "busy": busy and pit.table(busy[0]).setup.name, "rounds": pit.table(table).rounds}
    )


@blueprint.get("/api/tables/<table>/camera/teaching/examples")
@permit(SUPERVISOR)
def counts(table: str) -> Response:
    """How many examples of each kind are stored, and how many teaching would use."""
    here, pit = casino(), casino().floor.pit
    kinds = kinds_read(pit, table)
    rejected = [each.label for kind in kinds for each in pit.teaching_at(table, kind).rejections]
    counted = here.workers.run(examples.count_examples, here.floor.folder, table, kinds, rejected)
    fewest = {"fewest_learnt": examples.FEWEST_LEARNT, "fewest_aside": examples.FEWEST_ASIDE}
    return answer({kind: each._asdict() | fewest for kind, each in counted.items()})


@blueprint.get("/api/tables/<table>/camera/teaching/regions/<int:n>")
@permit(SUPERVISOR)
def regions(table: str, n: int) -> Response:
    """The calibration under which the frame of entry `n` was taken."""
    kinds_read(casino().floor.pit, table)
    return answer(examples.regions_at(casino().floor.folder, table, n))


def _kind_view(pit: Pit, table: str, kind: Kind) -> dict[str, object]:
    teaching = pit.teaching_at(table, kind)
    attempt = teaching.attempt
    history = [
        asdict(each) | {"by": [pit.staff[who].name for who in (each.by, each.approver) if who]}
        for each in reversed(teaching.changes)
    ]
    return {
        "kind": kind,
        "name": KINDS[kind],
        "in_use": teaching.in_use,
        "fault": teaching.fault and fault_in_words(kind, teaching.fault),
        "history": history,
        "rejections": len(teaching.rejections),
        "attempt": attempt
        and asdict(attempt)
        | {
            "by": pit.staff[attempt.by].name,
            "result": attempt.result and _result_view(teaching, attempt.result),
        },
    }


def _result_view(teaching: Teaching, result: Result) -> dict[str, object]:
    rejected = [each.label for each in teaching.rejections]
    return {
        "before": result.before,
        "after": result.after,
        "learnt_from": result.learnt_from,
        "kept_aside": len(result.kept_aside),
        "objection": objection(teaching, result),
        "left_out": list(map(_label_view, result.left_out)),
        "misread": [
            _label_view(each.label) | {"read": each.read, "rejected": each.label in rejected}
            for each in result.misread
        ],
    }


def _label_view(label: Label) -> dict[str, object]:
    return asdict(label) | {"name": spot_named(label.spot)}
