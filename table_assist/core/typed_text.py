"""Normalising text that a person, a Chinese keyboard or a phone has typed."""

import re

# Not NFKC, which would read "25²" as 252. Phones put a variation selector after a suit sign.
_HALF_WIDTH = {wide: chr(wide - 0xFEE0) for wide in range(0xFF01, 0xFF5F)} | str.maketrans(
    {"\u3000": " ", "、": ",", "。": ".", "\ufe0e": "", "\ufe0f": ""}
)


def to_half_width(text: str) -> str:
    """Return the text with full-width digits, letters and punctuation changed to ASCII."""
    return text if text.isascii() else text.translate(_HALF_WIDTH)


def folded(name: str) -> str:
    """Return a name without what people spell in different ways: case, spaces, hyphens and underscores."""
    return re.sub(r"[\s_-]+", "", name.casefold())
