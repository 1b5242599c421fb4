"""What the console and the dashboard may show. A round appears only through `table.view`."""

from itertools import islice
from typing import Any

from msgspec import to_builtins

from table_assist.pit.chips import cut
from table_assist.pit.devices import trouble
from table_assist.pit.rounds import current_round, stopped
from table_assist.pit.state import Pit, Table, Totals
from table_assist.pit.tables import profile_in_force
from table_assist.table.record import Stamp
from table_assist.table.view import phase, view

# An unattended floor can gather thousands.
_ALERTS_SHOWN = 50


def summary(pit: Pit, id: str, now: int) -> dict[str, Any]:
    """A table at a glance."""
    table, round = pit.table(id), pit.round_at(id)
    profile = profile_in_force(pit, id)
    day, _ = pit.house.day_and_shift(now)
    totals = table.totals if table.totals.day == day else Totals(day)
    return {
        "id": id,
        "name": table.setup.name,
        "game": profile.game.name,
        "title": profile.game.title,
        "profile": {"name": pit.profiles[profile.digest].name, "digest": profile.digest},
        "rules": round.terms.rules if round else profile.game.rules,
        "seat_count": profile.game.seats,
        "limits": round.terms.limits if round else table.setup.limits,
        "dealer": table.dealer and {"id": table.dealer, "name": pit.staff[table.dealer].name},
        "phase": phase(round) if round else "bet",
        "playing": list(round.stakes) if round else [],
        "device": _device(table),
        "drop_estimated": table.drop,
        "today": {**to_builtins(totals), "win": totals.taken - totals.paid},
        "last": to_builtins(table.last),
    }


def console(pit: Pit, id: str, now: int) -> dict[str, Any]:
    """A table with its round, the same for every role."""
    round = current_round(pit, Stamp("", "", None, now, "", "", id))
    shown = view(round)
    step = shown["step"]
    if step["kind"] == "bet":
        step["stopped"] = stopped(pit.table(id))
    for payout in step.get("payouts", ()):
        for line in (payout, *payout["wagers"]):
            line["chips"] = cut(max(0, line["net"]), pit.house.chips)
    pack = round.profile.game.pack
    return {
        **summary(pit, id, now),
        "pack": {"kind": pack.kind, "copies": dict(pack.copies)},
        "chips": pit.house.chips,
        "round": shown,
    }


def open_alerts(pit: Pit) -> dict[str, Any]:
    """The newest first."""
    newest = islice(reversed(pit.alerts.items()), _ALERTS_SHOWN)
    return {
        "count": len(pit.alerts),
        "newest": [
            {"number": int(n), "kind": a.kind, "table": a.table, "round": a.round, "at": a.at, "say": a.say}
            for n, a in newest
        ],
    }


def _device(table: Table) -> dict[str, Any] | None:
    feed, device = table.setup.feed, table.device
    if feed is None:
        return None
    return {
        "name": feed.name,
        "protocol": feed.protocol,
        "up": bool(device.up) and not device.silent,
        "deck": device.deck and device.deck.name,
        "stopped": stopped(table) is not None,
        "trouble": trouble(table),
    }
