"""What a side bet's phrases say of the three dice."""

import re
from itertools import combinations, permutations

from hardware_sim.auditor.wording import Test, UnreadableLine, listed, number


def phrase(words: str) -> Test:
    if found := re.fullmatch(r"(?:any )?(triple|double)(?: of)?(?: (.+))?", words):
        size, faces = 3 if found[1] == "triple" else 2, listed(found[2] or "1-6", number, range(1, 7))
        return lambda dice: any((face,) * size in combinations(dice, size) for face in faces)
    if words.removesuffix(" total") in ("odd", "even"):
        return lambda dice: words.startswith("odd" if sum(dice) % 2 else "even")
    if found := re.fullmatch(r"total(?: of)? (.+)", words):
        totals = listed(found[1], number, range(3, 19))
        return lambda dice: sum(dice) in totals
    if words.startswith("shows "):
        wanted = tuple(map(number, words.split()[1:]))
        return lambda dice: wanted in permutations(dice, len(wanted))
    raise UnreadableLine(words)
