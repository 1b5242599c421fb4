"""The pit as it stands, saved with each commit so that start-up need not fold the whole chain."""

import sqlite3
from typing import Any, get_origin

import msgspec

from table_assist.pit.state import Pit

# Open rounds hold hidden cards. They are folded from their own entries, and saved nowhere else.
_FIELDS = {
    field.name: get_origin(field.type) is dict
    for field in msgspec.structs.fields(Pit)
    if field.name != "rounds"
}

# The rowid keeps the order in which keys were added, as a dict does.
SCHEMA = "CREATE TABLE standing (field TEXT, key TEXT, body TEXT, UNIQUE (field, key)) STRICT"


def save(sql: sqlite3.Connection, before: Pit, after: Pit) -> None:
    """Writes what differs. States are immutable, so what is unchanged is the same object."""
    for field, keyed in _FIELDS.items():
        old, new = getattr(before, field), getattr(after, field)
        if old is new:
            continue
        if not keyed:
            old, new = {}, {"": new}
        for key in old.keys() - new.keys():
            sql.execute("DELETE FROM standing WHERE field = ? AND key = ?", (field, key))
        for key, value in new.items():
            if key not in old or old[key] is not value:
                sql.execute(
                    "INSERT INTO standing VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET body = excluded.body",
                    (field, key, msgspec.json.encode(value).decode()),
                )


def load(sql: sqlite3.Connection) -> Pit:
    fields: dict[str, Any] = {}
    for field, key, body in sql.execute("SELECT field, key, body FROM standing ORDER BY rowid"):
        if _FIELDS[field]:
            fields.setdefault(field, {})[key] = msgspec.Raw(body)
        else:
            fields[field] = msgspec.Raw(body)
    return msgspec.json.decode(msgspec.json.encode(fields), type=Pit)
