"""What a side bet's phrases say of tiles, worked out by trying every order and every two of them."""

import re
from collections.abc import Callable, Sequence
from itertools import combinations, permutations

from hardware_sim.auditor import tiles as t
from hardware_sim.auditor.wording import NUMBER, NUMBERS, Test, UnreadableLine, number

# In the order of `KINDS`.
_NAMES = (
    *("teen 天 天牌", "day 地 地牌", "yun 人 人牌", "gor 鵝 鵝牌 鹅 鹅牌", "mooy 梅 梅花"),
    *("chong 長 長三 长 长三", "bon 板 板凳", "foo 斧 斧頭 斧头", "ping 屏 紅頭十 红头十"),
    *("tit 七 高腳七 高脚七", "look 六 銅錘六 铜锤六", "chopgow 雜九 杂九", "chopbot 雜八 杂八"),
    *("chopchit 雜七 杂七", "chopng 雜五 杂五", "geejoon gee gj 至尊"),
)
_SCORES = {"gong": t.GONG, "wong": t.WONG, "pair": t.PAIR}
_NUMBERS = [*NUMBERS, "eleven", "twelve"]
_PAIRS = {r"(two|2) pairs?": [2], r"exactly (one |1 )?pair": [1], r"(one |1 |any )?pairs?": [1, 2]}


def phrase(words: str) -> Test:
    for pattern, wanted in _PAIRS.items():
        if re.fullmatch(pattern, words):
            return _pairs(wanted)
    if found := re.fullmatch(r"pair of (.+?) with (.+)", words):
        [paired], beside = _choices(found[1]), _choices(found[2])
        each_pair = [[set(kind), set(kind), *beside] for kind in t.KINDS if kind[0] in paired]
        return lambda tiles: any(_holds(tiles, wanted) for wanted in each_pair)
    if words.startswith("holds "):
        choices = _choices(words.removeprefix("holds "))
        return lambda tiles: _holds(tiles, choices)
    if found := re.fullmatch(r"(?:exactly|best hand(?: is)?) (.+)", words):
        is_best = _hands(found[1])
        return lambda tiles: is_best(max(_made(tiles)))
    is_named = _hands(words)
    return lambda tiles: any(map(is_named, _made(tiles)))


def _made(tiles: Sequence[str]) -> list[t.Strength]:
    return [t.strength(two) for two in combinations(tiles, 2)]


def _pairs(wanted: list[int]) -> Test:
    return lambda tiles: sum(score == t.PAIR for score, _ in _made(tiles)) in wanted


def _holds(tiles: Sequence[str], choices: list[set[str]]) -> bool:
    return any(all(map(set.__contains__, choices, some)) for some in permutations(tiles, len(choices)))


def _choices(text: str) -> list[set[str]]:
    """Return, for each tile in a list such as `teen/day and any two of 7/8`, the tiles that it may be."""
    joined = re.sub(r"\b(high|low|chop)[ -]|\b(gee)[ -](?=joon)|\b(any) (?=tile)", r"\1\2\3", text)
    spelt_out = re.sub(
        rf"any {NUMBER} of (\S+)",
        lambda found: f"{found[2]} " * number(found[1]),
        re.sub(r" ?/ ?| or ", "/", joined),
    )
    items = [word for word in re.split(r"[ +&]", spelt_out) if word not in ("", "and", "with")]
    return [{tile for word in item.split("/") for tile in _named(word)} for item in items]


def _named(word: str) -> list[str]:
    for name in (word, *(word.removesuffix(plural) for plural in ("s", "'s", "es"))):
        if found := [tile for at, kind in enumerate(t.KINDS) if name in _names(at) for tile in kind]:
            return found
    raise UnreadableLine(word)


def _names(at: int) -> list[str]:
    """Return every name of a kind. Where two kinds count the same, the first is high and the second low."""
    counts, names = t.counts(t.KINDS[at][0]), [*_NAMES[at].split(), "any", "anytile"]
    if len(counts) > 1:
        return names
    is_low = any(t.counts(higher[0]) == counts for higher in t.KINDS[:at])
    grades = ("", "l", "low") if is_low else ("", "h", "high")
    return names + [f"{grade}{pips}" for grade in grades for pips in (counts[0], _NUMBERS[counts[0]])]


def _hands(text: str) -> Callable[[t.Strength], bool]:
    """Return the test of a hand of two against words such as `7-9 points` or `under chong 3`."""
    if found := re.fullmatch(r"(under|below|over|above) (.+)", text):
        named, is_over = _listed_hands(found[2]), found[1] in ("over", "above")
        return lambda hand: hand > max(named) if is_over else hand < min(named)
    if found := re.fullmatch(r"(.+?)(?:\+| or (?:better|higher|more|(worse|lower|less)))", text):
        named, is_under = _listed_hands(found[1]), bool(found[2])
        return lambda hand: hand <= max(named) if is_under else hand >= min(named)
    return _listed_hands(text).__contains__


def _listed_hands(text: str) -> set[t.Strength]:
    if text.startswith("pair of "):
        [paired] = _choices(text.removeprefix("pair of "))
        return {t.strength([tile, tile]) for tile in paired}
    return {hand for each in text.split(" or ") for hand in _hand(re.sub(r"[ -]points?$", "", each))}


def _hand(words: str) -> set[t.Strength]:
    if re.fullmatch(r"high[ -](9|nine)", words):
        return _hand("teen 9") | _hand("day 9")
    if re.fullmatch(r"gee[ -]?joon", words):
        return {t.strength(t.GEE_JOON)}
    if found := re.fullmatch(r"(\w+)(?:(?: ?- ?| to )(\w+))?", words):
        least, most = _score(found[1]), _score(found[2] or found[1])
        return {hand for hand in _made(t.TILES) if least <= hand[0] <= most}
    top, _, last = words.rpartition(" ")
    score, tops = _score(last), _named(re.sub(r"[ -]", "", top))
    if score == t.PAIR:
        return {t.strength([tile, tile]) for tile in tops}
    return {(score, t.HEIGHT[tile] if score else 0) for tile in tops}


def _score(word: str) -> int:
    return _SCORES.get(word) or number(word)
