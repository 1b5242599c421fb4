"""Converting parsed JSON or TOML to a typed value, with a one-sentence refusal if it does not fit.

msgspec decides what fits. Only after it refuses is the value searched, to say where the fault is.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from types import NoneType, UnionType
from typing import Annotated, Any, TypeVar, Union, get_args, get_origin

import msgspec
from msgspec import Struct

from table_assist.core.errors import Refusal, quoted
from table_assist.core.files import named
from table_assist.core.messages import Reason, because

T = TypeVar("T")
FieldPath = tuple[str | int, ...]

# JSON can spell half of a surrogate pair, which msgspec cannot compare with a name.
_CONVERSION_ERRORS = (msgspec.ValidationError, UnicodeEncodeError)
# The least likeness, from 0 to 1, at which a name is suggested.
_NEAR = 0.72
_MOST_KEYS_LISTED = 12


def convert(value: object, kind: type[T], place: str | Reason | None = None, *, strict: bool = True) -> T:
    """Return `value` as a `kind`, or raise a `Refusal` that starts with `place`, such as a file's name.

    Without `strict`, "3" may stand for 3, as in a form. A `Refusal` from a `__post_init__` keeps its words.
    """
    try:
        return msgspec.convert(value, kind, strict=strict)
    except _CONVERSION_ERRORS:
        refusal = _fault(value, kind, (), strict)
    raise located(place, refusal) if place else refusal


def located(place: str | Reason, refusal: Refusal) -> Refusal:
    """Return the refusal with its place in front. A `str` is a name, such as a file's, and is quoted."""
    place = named(place) if isinstance(place, str) else place
    placed = Refusal(refusal.code, "{place}: {problem}", place=place, problem=refusal.reason)
    placed.key = refusal.key
    return placed


def at_key(key: FieldPath, refusal: Refusal) -> Refusal:
    """Return the refusal with the path of the key at fault in front."""
    placed = located(because("{key}", key=_path(key)), refusal)
    placed.key = key
    return placed


@contextmanager
def faults_at(*key: str | int) -> Iterator[None]:
    """Give this key to any refusal that names none yet."""
    try:
        yield
    except Refusal as refusal:
        raise (refusal if refusal.key else at_key(key, refusal)) from None


def keyed(key: FieldPath, refusal: Refusal) -> Refusal:
    """Return a refusal whose words already name its key, with that key's path unless it has one."""
    refusal.key = refusal.key or key
    return refusal


def nearest(name: object, names: Iterable[str]) -> str:
    """Return the name that was probably meant, or "" if none is near."""
    from difflib import get_close_matches

    typed, known = str(name)[:80].lower(), {each.lower(): each for each in names}
    close = get_close_matches(typed, known, n=1, cutoff=_NEAR)
    # Swapped letters cost a short name most of its likeness, and so does leaving out words of a long one.
    close += [each for each in known if sorted(each) == sorted(typed)]
    close += [each for each in known if len(typed) > 3 and re.match(rf"{re.escape(typed)}[ _-]", each)]
    return known[close[0]] if close else ""


def unknown_field(name: object, known: Iterable[str], within: str | FieldPath = "") -> Refusal:
    """Return the refusal for a key that is not one of `known`. It has a `key` if `within` is a path."""
    names = list(known)
    outer = within if isinstance(within, str) else _path(within).strip("'")
    path = quoted(f"{outer}.{name}" if outer else name, 60)
    if closest := nearest(name, names):
        words = because(
            "{field} is not a known key; the nearest is {nearest}.", field=path, nearest=quoted(closest)
        )
    elif not names:
        words = because("{field} is not a known key; none is expected here.", field=path)
    elif len(names) <= _MOST_KEYS_LISTED:
        words = because("{field} is not a known key: use {keys}.", field=path, keys=", ".join(names))
    else:
        words = because("{field} is not a known key.", field=path)
    return keyed(() if isinstance(within, str) else (*within, str(name)), Refusal("unknown_field", words))


def shown(value: object) -> str:
    """Return a value as its author wrote it, short enough for a sentence."""
    if value is None or isinstance(value, bool):
        return msgspec.json.encode(value).decode()
    if isinstance(value, Mapping):
        return "an object"
    if isinstance(value, list | tuple):
        return f"a list of {len(value)}"
    if isinstance(value, int) and value.bit_length() > 128:
        return "a number that long"
    return quoted(value) if isinstance(value, str) else quoted(str(value)).strip("'")


def plain_type(kind: Any, value: object) -> Any:
    """Return `kind` without its constraints. For a union, return the one member that `value` could be."""
    if get_origin(kind) is Annotated:
        return plain_type(get_args(kind)[0], value)
    if get_origin(kind) not in (Union, UnionType):
        return kind
    members = [plain_type(member, value) for member in get_args(kind) if member is not NoneType]
    if len(members) > 1 and isinstance(value, Mapping):
        members = [member for member in members if is_struct(member) and _has_tag(member, value)]
    return members[0] if len(members) == 1 else kind


def is_struct(kind: Any) -> bool:
    return isinstance(kind, type) and get_origin(kind) is None and issubclass(kind, Struct)


def _has_tag(kind: type[Struct], value: Mapping[Any, Any]) -> bool:
    config = kind.__struct_config__
    return config.tag_field is None or value.get(config.tag_field) == config.tag


def _error(value: object, kind: Any, strict: bool) -> Exception | None:
    try:
        msgspec.convert(value, kind, strict=strict)
    except _CONVERSION_ERRORS as error:
        return error
    return None


def _parts(value: Any, kind: Any) -> Iterator[tuple[str | int, object, Any]]:
    origin, args = get_origin(kind), get_args(kind)
    if is_struct(kind) and isinstance(value, Mapping):
        for field in msgspec.structs.fields(kind):
            if field.encode_name in value:
                yield field.encode_name, value[field.encode_name], field.type
    elif origin in (dict, Mapping) and isinstance(value, Mapping):
        for key, each in value.items():
            yield quoted(str(key)).strip("'"), each, args[1]
    elif origin in (list, tuple, set, frozenset) and isinstance(value, list | tuple):
        kinds = args if origin is tuple and args[-1] is not ... else args[:1] * len(value)
        if len(kinds) == len(value):
            yield from zip(range(len(value)), value, kinds, strict=True)


def _fault(value: Any, kind: Any, field_path: FieldPath, strict: bool) -> Refusal:
    plain = plain_type(kind, value)
    if isinstance(value, Mapping) and (refusal := _wrong_keys(value, plain, field_path, strict)):
        return refusal
    for key, part, part_kind in _parts(value, plain):
        if _error(part, part_kind, strict) is None:
            continue
        seat = part.get("seat") if isinstance(part, Mapping) and isinstance(key, int) else None
        if type(seat) is int and 0 < seat < 100:
            return located(because("seat {seat}", seat=seat), _fault(part, part_kind, (), strict))
        return keyed((*field_path, key), _fault(part, part_kind, (*field_path, key), strict))
    error = _error(value, kind, strict)
    if error and isinstance(error.__cause__, Refusal):
        return error.__cause__
    field = _path(field_path) or because("the input")
    if error and error.__cause__ and is_struct(plain):
        cause = str(error.__cause__).rstrip(".")
        return Refusal("bad_value", "{field} is not valid: {cause}.", field=field, cause=cause)
    from table_assist.core.type_descriptions import describe_type

    return Refusal(
        "bad_value",
        "{field} must be {wanted}, not {given}.",
        field=field,
        wanted=describe_type(kind),
        given=shown(value),
    )


def _wrong_keys(value: Mapping[Any, Any], kind: Any, field_path: FieldPath, strict: bool) -> Refusal | None:
    if get_origin(kind) in (dict, Mapping):
        key_kind = get_args(kind)[0]
        for key in value:
            if _error(key, key_kind, strict):
                names = (name for name in get_args(key_kind) if type(name) is str)
                return unknown_field(key, names, field_path)
    if not is_struct(kind):
        return None
    fields = {field.encode_name: field for field in msgspec.structs.fields(kind)}
    config = kind.__struct_config__
    for key in value:
        if config.forbid_unknown_fields and key not in fields and key != config.tag_field:
            return unknown_field(key, fields, field_path)
    for name, field in fields.items():
        if field.required and name not in value:
            return Refusal("missing_field", "{field} is missing.", field=_path((*field_path, name)))
    return None


def _path(field_path: FieldPath) -> str:
    """Return a field's path, counting items from 1. Quotes keep its case at the start of a sentence."""
    path = "".join(f"[{step + 1}]" if isinstance(step, int) else f".{step}" for step in field_path)
    return f"'{path.lstrip('.')}'" if path else ""
