"""The reader's language."""

import gettext
from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path

COOKIE = "language"
LANGUAGES = ("en",)


def language(cookies: Mapping[str, str]) -> str:
    return cookies[COOKIE] if cookies.get(COOKIE) in LANGUAGES else LANGUAGES[0]


def translator(cookies: Mapping[str, str]) -> Callable[[str], str]:
    return _translator(language(cookies))


@cache
def _translator(language: str) -> Callable[[str], str]:
    folder = Path(__file__).with_name("translations")
    return gettext.translation("messages", folder, [language], fallback=True).gettext
