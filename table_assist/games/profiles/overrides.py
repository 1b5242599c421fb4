"""Merging the settings that a person typed into a profile's settings."""

from collections.abc import Collection, Iterable, Mapping
from types import NoneType
from typing import Any, Literal, get_args, get_origin

import msgspec

from table_assist.core import Refusal, quoted
from table_assist.core.typed_text import folded
from table_assist.core.validation import FieldPath, is_struct, plain_type, unknown_field

# A list of hands is replaced whole, while a pay table is changed line by line.
EXCEPTIONS = "house_way_exceptions"


def matching_name(name: object, names: Iterable[object]) -> Any:
    """Return the one of `names` that matches, ignoring case, spaces and hyphens. If none does, `name`."""
    if not isinstance(name, str):
        return name
    plain = folded(name)
    return next((each for each in names if isinstance(each, str) and folded(each) == plain), name)


def with_matching_keys(table: Mapping[Any, Any], names: Collection[object]) -> dict[Any, Any]:
    found: dict[Any, Any] = {}
    by_spelling: dict[str, str] = {}
    for typed, value in table.items():
        key = typed
        if typed not in names and isinstance(typed, str):
            by_spelling = by_spelling or {folded(each): each for each in names if isinstance(each, str)}
            key = by_spelling.get(folded(typed), typed)
        if key in found:
            raise Refusal("repeated_key", "{key} is given twice.", key=quoted(key))
        found[key] = value
    return found


def overlay(base: Any, change: Any, kind: Any, within: str = "") -> Any:
    """Return `base` with `change`, spelled as in `kind`. Values are checked later, by `convert`."""
    return _overlay(base, change, kind, tuple(within.split(".")) if within else ())


def _overlay(base: Any, change: Any, kind: Any, within: FieldPath) -> Any:
    plain = plain_type(kind, change)
    origin, args = get_origin(plain), get_args(plain)
    if origin is Literal and matching_name(change, args) in args:
        return matching_name(change, args)
    # TOML has no null.
    if NoneType in get_args(kind) and matching_name(change, ["none"]) == "none":
        return None
    if origin in (list, tuple) and isinstance(change, list | tuple) and is_struct(args[0]):
        return [_overlay(None, each, args[0], (*within, at)) for at, each in enumerate(change)]
    if not isinstance(change, Mapping):
        return change
    merged = dict(base) if isinstance(base, Mapping) and within != (EXCEPTIONS,) else {}
    if is_struct(plain):
        kinds = {field.encode_name: field.type for field in msgspec.structs.fields(plain)}
    elif origin is dict and get_origin(args[0]) is Literal:
        kinds = dict.fromkeys(get_args(args[0]), args[1])
    elif origin is dict and merged:
        # A misspelt line of a pay table would otherwise be a new line, and the old one would go on paying.
        kinds = dict.fromkeys(merged, args[1])
    else:
        return change
    for key, value in with_matching_keys(change, kinds).items():
        if key not in kinds:
            raise unknown_field(key, kinds, within)
        merged[key] = _overlay(merged.get(key), value, kinds[key], (*within, key))
    return merged
