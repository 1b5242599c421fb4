"""Naming the usual mistakes in TOML for someone who cannot program. `tomllib` names only what it expected."""

import re

from table_assist.core.errors import Refusal
from table_assist.core.messages import Reason, because

_TEXT = r'"(?:[^"\\]|\\.)*+"'
# No rule is longer, and a longer line is left to `tomllib`'s own words.
_LONGEST_LINE = 2000


def not_toml(source: Reason, error: str, text: str) -> Refusal:
    """Return the refusal of a text for which `tomllib` gave this error."""
    lines = text.rstrip().split("\n")
    error = error.replace("(at end of document)", f"(at line {len(lines)})")
    typed, _, place = error.partition(" (at line ")
    line, column = (*map(int, re.findall(r"\d+", place)), 0, 0)[:2]
    typed = typed[0].lower() + typed[1:200]
    cause: Reason | str = typed + (f" (at line {place}" if place else "")
    if 0 < line <= len(lines) and (found := _mistake(lines, line, column, typed)):
        line = found[1]
        cause = because("{cause} (at line {line})", cause=found[0], line=line)
    refusal = Refusal("bad_toml", "{file} is not valid TOML: {cause}.", file=source, cause=cause)
    refusal.line = line or None
    return refusal


def _mistake(lines: list[str], line: int, column: int, error: str) -> tuple[Reason, int] | None:
    """Return the cause of `tomllib`'s error, and the line to mend, which may be above the one it names."""
    typed = lines[line - 1]
    if len(typed) > _LONGEST_LINE:
        return None
    if re.search(r"=\s*[“”‘’]|[“”]\s*(?:[,}]|$)", typed):
        return because('text needs straight quotes, "like these"'), line
    if error.startswith(("illegal character '\\n'", "unterminated string")) or '"' in _bare(typed):
        return because("a quote is never closed"), line
    if error.startswith(("cannot declare", "cannot overwrite", "duplicate")):
        return because("this name is given twice"), line
    above = next((at for at in range(line - 1, 0, -1) if _bare(lines[at - 1][:_LONGEST_LINE])), line)
    starts_line = not typed[: column - 1].strip()
    if error == "unclosed array" and starts_line and typed.lstrip().startswith("{"):
        return because("a comma is missing at the end of the line"), above
    after_rule = lines[above - 1].lstrip().startswith("{")
    if after_rule and re.match(r"\[+[a-z]|[\w-]+ *=", _bare(typed)):
        return because("the list needs a closing ] after this line"), above
    cause = _within_line(_bare(typed), error)
    return (cause, line) if cause else None


def _bare(line: str) -> str:
    """Return the line without its comment, and with a 0 for each quoted text."""
    return re.sub(rf"{_TEXT}|'[^']*+'", "0", line).partition("#")[0].strip()


def _within_line(bare: str, error: str) -> Reason | None:
    if re.search(r"[$€£¥]|= *[0-9]{1,3}(?:,[0-9]{3})+", bare):
        return because("an amount is whole cents with no sign or comma, so 1,000.00 is 100000")
    if re.search(r"percent *= *[0-9.]+ *%", bare):
        return because("a percentage is a plain number, such as 20")
    if re.search(r"= *(?:True|False|TRUE|FALSE)\b", bare):
        return because("true and false are written in small letters")
    if re.fullmatch(r"\[[^]]*\w +\w[^]]*\]", bare):
        return because("a name in [brackets] has no spaces: join its words with _")
    if re.search(r"= *[0-9]+ +[\w-]+ *=", bare):
        return because("a comma is missing between two keys")
    if re.search(r", *}", bare):
        return because("there is a comma too many, before the closing brace")
    if bare.count("{") > bare.count("}") and not bare.endswith("["):
        return because("a rule must stay on one line, and end with a closing brace")
    if error == "invalid value" or re.search(r"= *[0-9.]+ *[a-z%:]", bare):
        return because('a value must be a number, true, false, a [list] or "text in quotes"')
    return None
