"""Brings the message ids and the .po files up to date with the source: python -m tools.messages"""

import ast
import json
import re
import sys
import tomllib
from collections.abc import Iterator, Mapping
from itertools import count
from pathlib import Path

import msgspec
from babel.messages.catalog import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

from table_assist.core.messages import IDS_FILE, MessageIds
from web.http.language import ENGLISH, LANGUAGES, placeholders, po_file

ROOT = Path(__file__).parents[1]
SOURCES = ("table_assist", "drivers", "web", "hardware_sim/demo")
# What only a command line prints stays in English.
LEFT_OUT = (
    "drivers/agent/",
    "drivers/camera/source.py",
    "drivers/cli/",
    "drivers/doctor/",
    "drivers/protocols/",
    "drivers/vision/pictures.py",
    "table_assist/audit/archive/backup.py",
    "table_assist/cli/",
    "table_assist/service/site_file.py",
    "table_assist/ledger/keys.py",
    "table_assist/ledger/writer.py",
    "table_assist/core/files.py",
    "web/cli/site.py",
    "web/static/vendor/",
)
# What is said with `because` in these can be stored, so it has an id.
STORED = (
    *(
        f"table_assist/{each}/"
        for each in ("core", "pieces", "games", "rounds", "pit", "ledger", "projections")
    ),
    *(f"table_assist/{each}/" for each in ("service", "audit/integrity")),
    "web/background/",
)
NEVER_STORED = ("rule_sheet.py", "odds.py", "steps.py", "view.py", "validation.py", "type_descriptions.py")
_MIME = ("MIME-Version: 1.0", "Content-Type: text/plain; charset=utf-8", "Content-Transfer-Encoding: 8bit")
# What joins a list of reasons, in `core.messages.say`.
_JOINER = ", "
# Which argument is the message.
_PYTHON_CALLS = {"because": 0, "Reason": 0, "Refusal": 1, "words": 0}
# The keys of a built-in house way, side bet or push rule whose text people read.
_TOML_KEYS = ("title", "note", "name", "when", "front", "say")
# Babel's own reader of JavaScript loses calls in nested template strings, where most of ours are.
_SCRIPT_CALL = re.compile(r"""(?<![\w$])(?<![^.]\.)(?<!function )t\(\s*("(?:[^"\\\n]|\\.)*"(?=\s*[,)]))?""")


def in_python(source: str, functions: Mapping[str, int] = _PYTHON_CALLS) -> Iterator[str]:
    def literals(node: ast.expr) -> list[str]:
        if isinstance(node, ast.IfExp):
            return literals(node.body) + literals(node.orelse)
        return [node.value] if isinstance(node, ast.Constant) and isinstance(node.value, str) else []

    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        position = functions.get(getattr(call.func, "id", None) or getattr(call.func, "attr", ""))
        if position is not None and position < len(call.args):
            yield from literals(call.args[position])


def in_template(source: str) -> Iterator[str]:
    def literals(node: nodes.Node | None) -> list[str]:
        if isinstance(node, nodes.CondExpr):
            return literals(node.expr1) + literals(node.expr2)
        return [node.value] if isinstance(node, nodes.Const) and isinstance(node.value, str) else []

    for call in Environment().parse(source).find_all(nodes.Call):
        if isinstance(call.node, nodes.Name) and call.node.name == "_":
            yield from literals(call.args[0])


def in_script(source: str) -> Iterator[str]:
    for call in _SCRIPT_CALL.finditer(source):
        if call[1] is None:
            line = source.count("\n", 0, call.start()) + 1
            raise ValueError(f'line {line}: give t() one "literal". For a choice, write a ? t("x") : t("y").')
        yield json.loads(call[1])


def in_toml(source: str) -> Iterator[str]:
    def texts(value: object) -> Iterator[str]:
        if isinstance(value, dict):
            yield from (value[key] for key in _TOML_KEYS if isinstance(value.get(key), str))
            yield from texts([each for key, each in value.items() if key != "meter"])
        elif isinstance(value, list):
            yield from (text for each in value for text in texts(each))

    return texts(tomllib.loads(source))


def extracted() -> dict[str, list[str]]:
    """Each message that can reach a page, with the files that hold it."""
    readers = {".py": in_python, ".html": in_template, ".js": in_script, ".toml": in_toml}
    found = {_JOINER: ["table_assist/core/messages.py"]}
    for path in (path for folder in SOURCES for path in sorted((ROOT / folder).rglob("*.*"))):
        name = path.relative_to(ROOT).as_posix()
        if path.suffix in readers and not name.startswith(LEFT_OUT):
            try:
                ids = dict.fromkeys(readers[path.suffix](path.read_text("utf-8")))
            except ValueError as error:
                raise ValueError(f"{name}, {error}") from None
            for id in filter(None, ids):
                found.setdefault(id, []).append(name)
    for english in stored_ids().retired.values():
        found.setdefault(english, [IDS_FILE.relative_to(ROOT).as_posix()])
    return found


def storable() -> list[str]:
    """Return the English of each message that needs an id."""
    paths = (path for folder in STORED for path in sorted((ROOT / folder).rglob("*.py")))
    sources = (path.read_text("utf-8") for path in paths if path.name not in NEVER_STORED)
    found = [each for source in sources for each in in_python(source, {"because": 0})]
    for path in sorted((ROOT / "table_assist/games").rglob("*.toml")):
        found += in_toml(path.read_text("utf-8"))
    return list(dict.fromkeys(found))


def stored_ids() -> MessageIds:
    return msgspec.json.decode(IDS_FILE.read_bytes(), type=MessageIds)


def id_faults(ids: MessageIds, messages: list[str]) -> Iterator[str]:
    for id, english in ids.current.items():
        if english not in messages:
            yield f"{id} is not in the source. Give it its new wording in {IDS_FILE.name}, or retire it."


def add_ids(ids: MessageIds, messages: list[str]) -> None:
    """Name each new message by its first words. The name stays when the message is reworded."""
    for english in [each for each in messages if each not in ids.current.values()]:
        words = re.findall(r"[a-z0-9]+", english.lower().replace(":money", "").replace("'s", ""))
        stem = "_".join([each for each in words if each not in ("a", "an", "the")][:5] or words) or "mark"
        # With the dot, no id can be mistaken for the English of a message that has none.
        names = (f"m.{stem}" + (f"_{number}" if number > 1 else "") for number in count(1))
        ids.current[next(name for name in names if name not in ids.current | ids.retired)] = english


def stored(tag: str) -> Catalog:
    if not po_file(tag).exists():
        return Catalog(tag.replace("-", "_"), header_comment=f"# {LANGUAGES[tag]}")
    return read_po(po_file(tag).read_text("utf-8-sig").splitlines(), abort_invalid=True)


def faults(catalog: Catalog, messages: dict[str, list[str]]) -> Iterator[str]:
    for id, files in messages.items():
        message = catalog.get(id)
        if message is None or not message.string or message.fuzzy:
            yield f"not translated: {id!r} in {files[0]}"
        elif placeholders(str(message.string)) != placeholders(id):
            yield f"other placeholders: {id!r} as {message.string!r}"
        elif _scripted(files) != _scripted([name for name, _ in message.locations]):
            yield f"moved to or from a script: {id!r}"
    yield from (f"obsolete: {each.id!r}" for each in catalog if each.id and each.id not in messages)


def _scripted(files: list[str]) -> bool:
    return any(name.endswith(".js") for name in files)


def update(catalog: Catalog, messages: dict[str, list[str]]) -> None:
    """Update a catalogue, in source order so that a translator meets each screen's messages together."""
    before = {each.id: each for each in catalog if each.id}
    for id in before:
        catalog.delete(id)
    for id, files in messages.items():
        message = catalog.add(id, "", [(name, 0) for name in files])
        if old := before.get(id):
            message.string, message.flags, message.user_comments = old.string, old.flags, old.user_comments


def save(catalog: Catalog, tag: str) -> None:
    po_file(tag).parent.mkdir(parents=True, exist_ok=True)
    # Babel's own header is mostly dates and blanks to fill in.
    fields = ("Project-Id-Version: Table Assist", f"Language: {catalog.locale_identifier}", *_MIME)
    header = [catalog.header_comment, 'msgid ""', 'msgstr ""', *(f'"{field}\\n"' for field in fields)]
    with po_file(tag).open("wb") as file:
        file.write("\n".join([*header, "", ""]).encode())
        write_po(file, catalog, width=0, omit_header=True, include_lineno=False)


def main() -> int:
    ids, needing_ids = stored_ids(), storable()
    if gone := list(id_faults(ids, needing_ids)):
        print(*gone, sep="\n")
        return 1
    add_ids(ids, needing_ids)
    IDS_FILE.write_bytes(msgspec.json.format(msgspec.json.encode(ids, order="sorted"), indent=1) + b"\n")
    messages, left = extracted(), 0
    for tag in (tag for tag in LANGUAGES if tag != ENGLISH):
        catalog = stored(tag)
        update(catalog, messages)
        save(catalog, tag)
        to_do = list(faults(catalog, messages))
        print(*to_do, f"{po_file(tag).relative_to(ROOT)}: {len(to_do)} of {len(messages)} to do", sep="\n")
        left += len(to_do)
    return 1 if left else 0


if __name__ == "__main__":
    sys.exit(main())
