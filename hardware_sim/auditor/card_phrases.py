"""What a side bet's phrases say of cards, worked out by trying every combination of them."""

import re
from collections import Counter
from collections.abc import Collection, Sequence
from itertools import combinations

from hardware_sim.auditor import poker as p
from hardware_sim.auditor.wording import NUMBER, NUMBERS, Test, UnreadableLine, listed, number

_EVERY_RANK = range(2, p.ACE + 1)
_RANK_WORDS = (*NUMBERS[2:], "jack", "queen", "king", "ace")
_SUITS = {"spade": "S", "heart": "H", "diamond": "D", "club": "C", "red": "HD", "black": "SC"}
_SUIT = rf"({'|'.join(_SUITS)})s?(?: cards?)?"
_SUIT_SIGNS = str.maketrans("♠♥♦♣♤♡♢♧", "shdcshdc", "\ufe0e\ufe0f")
_OF = r"(?: of (.+)| \((.+)\))?"
# Each hand's pattern, in which a group gives the ranks that may make it.
_HANDS = {
    p.HIGH_CARD: r"pai ?gow|(.+?)[- ]high(?: pai ?gow)?( or lower)?",
    p.PAIR: rf"(?:one )?pair{_OF}",
    p.TWO_PAIR: r"(?:two|2) pairs?",
    p.TRIPS: rf"(?:three of kind|3 of kind|trips){_OF}|(?:three|3) (?!pairs)([\w']+s)",
    p.STRAIGHT: "straight",
    p.FLUSH: "flush",
    p.FULL_HOUSE: rf"full house{_OF}",
    p.QUADS: rf"(?:four of kind|4 of kind|quads){_OF}|(?:four|4) ([\w']+s)",
    p.STRAIGHT_FLUSH: "straight flush",
    p.ROYAL: "royal flush",
    p.FIVE_ACES: "(?:five|5) aces",
}
_OF_THREE_CARDS = (p.HIGH_CARD, p.PAIR, p.FLUSH, p.STRAIGHT, p.TRIPS, p.STRAIGHT_FLUSH, p.ROYAL)
_RUNS = {p.STRAIGHT: "straight", p.FLUSH: "flush", p.STRAIGHT_FLUSH: "straight flush"}
_ALIKE = {p.PAIR: 2, p.TRIPS: 3, p.QUADS: 4, p.FIVE_ACES: 5}


def phrase(words: str) -> Test:
    if words.startswith("natural "):
        return _natural(words.removeprefix("natural "))
    if found := re.fullmatch(rf"(at least|at most|exactly) {NUMBER} (?!pair|of kind|high)(.+)", words):
        return _counted(found[1], number(found[2]), found[3])
    if words.startswith("exactly "):
        kind, ranks = _named_hand(words.removeprefix("exactly "))
        return lambda cards: _holds(cards, kind, ranks) and not _holds_higher(cards, kind)
    if words in ("joker", "holds joker"):
        return lambda cards: p.JOKER in cards
    if words.startswith("holds "):
        return _holding(words.removeprefix("holds "))
    if words.endswith(" or better"):
        kind, ranks = _named_hand(words.removesuffix(" or better"))
        return lambda cards: _holds(cards, kind, range(min(ranks), p.ACE + 1)) or _holds_higher(cards, kind)
    if re.fullmatch(r"(three|3) pairs?", words):
        return lambda cards: len(_ranks_held(cards, 2)) >= 3
    if found := re.fullmatch(rf"{NUMBER}[- ]card (straight flush|straight|flush)", words):
        size, run = number(found[1]), found[2]
        return lambda cards: any(_is_run(some, run) for some in combinations(cards, size))
    if re.fullmatch(r"royal flush (with|and) royal match", words):
        return _royal_match
    if found := re.fullmatch(rf"all {_SUIT}", words):
        suits = _SUITS[found[1]]
        return lambda cards: all(card[1] in suits for card in cards)
    kind, ranks = _named_hand(words)
    return lambda cards: _holds(cards, kind, ranks)


def _natural(words: str) -> Test:
    inner = phrase(words)
    # A high card is made of every card, so a joker cannot be left out of it.
    if re.fullmatch(_HANDS[p.HIGH_CARD], words):
        return lambda cards: p.JOKER not in cards and inner(cards)
    return lambda cards: inner([card for card in cards if card != p.JOKER])


def _counted(bound: str, wanted: int, what: str) -> Test:
    if suit := re.fullmatch(_SUIT, what):
        counting = {card for card in p.DECK if card[1] in _SUITS[suit[1]]}
    else:
        ranks = _ranks(what)
        counting = {card for card in (*p.DECK, p.JOKER) if _value(card) in ranks}
    allowed = {"at least": range(wanted, 54), "at most": range(wanted + 1), "exactly": [wanted]}[bound]
    return lambda cards: len(counting.intersection(cards)) in allowed


def _holding(what: str) -> Test:
    words = [word for word in what.split() if word != "and"]
    if words[-1] == "suited":
        values = {_rank(word) for word in words[:-1]}
        suits = [{card for card in p.DECK if card[1] == suit and p.value(card) in values} for suit in "SHDC"]
        return lambda cards: any(each <= set(cards) for each in suits)
    if "or" in words:
        ranks = _ranks(what)
        return lambda cards: any(_value(card) in ranks for card in cards)
    named = {card for word in words if (card := _card(word))}
    others = Counter(_rank(word) for word in words if not _card(word))
    return lambda cards: named <= set(cards) and others <= Counter(map(_value, set(cards) - named))


def _named_hand(words: str) -> tuple[int, set[int]]:
    # As on a pay table's "jacks or better".
    if words.endswith("s") and _rank_named(words):
        return p.PAIR, {_rank(words)}
    for kind, pattern in _HANDS.items():
        if found := re.fullmatch(pattern, words):
            return kind, _ranks("".join(filter(None, found.groups())) or "2+")
    raise UnreadableLine(words)


def _holds(cards: Sequence[str], kind: int, ranks: Collection[int] = _EVERY_RANK) -> bool:
    """Return whether some of the cards make this kind of hand, whatever else they make."""
    runs = combinations(cards, 3 if len(cards) == 3 else 5)
    if kind in _RUNS:
        return any(_is_run(some, _RUNS[kind]) for some in runs)
    if kind == p.ROYAL:
        return any(map(_is_royal, runs))
    if kind in _ALIKE:
        return any(each in ranks for each in _ranks_held(cards, _ALIKE[kind]))
    if kind == p.HIGH_CARD:
        plain = not any(_holds(cards, other) for other in (p.PAIR, p.STRAIGHT, p.FLUSH))
        return plain and max(map(_value, cards)) in ranks
    two_pairs = len(_ranks_held(cards, 2)) >= 2
    return two_pairs and (kind == p.TWO_PAIR or _holds(cards, p.TRIPS, ranks))


def _holds_higher(cards: Sequence[str], kind: int) -> bool:
    order = _OF_THREE_CARDS if len(cards) == 3 and kind in _OF_THREE_CARDS else tuple(_HANDS)
    return any(_holds(cards, higher) for higher in order[order.index(kind) + 1 :])


def _ranks_held(cards: Sequence[str], times: int) -> list[int]:
    return [rank for rank, held in Counter(map(_value, cards)).items() if held >= times]


def _is_run(cards: Sequence[str], run: str) -> bool:
    """Return whether all these cards make the run, with the joker as any card."""
    natural = [card for card in cards if card != p.JOKER]
    if "flush" in run and len({card[1] for card in natural}) > 1:
        return False
    ranks, row = {card[0] for card in natural}, "A23456789TJQKA"
    rows = (row[start : start + len(cards)] for start in range(len(row) - len(cards) + 1))
    return "straight" not in run or (len(ranks) == len(natural) and any(map(ranks.issubset, rows)))


def _is_royal(cards: Sequence[str]) -> bool:
    return all(_value(card) > p.ACE - len(cards) for card in cards) and _is_run(cards, "straight flush")


def _royal_match(cards: Sequence[str]) -> bool:
    return any(
        {f"K{suit}", f"Q{suit}"} <= set(cards) - set(five)
        for five in filter(_is_royal, combinations(cards, 5))
        for suit in "SHDC"
    )


def _value(card: str) -> int:
    return p.ACE if card == p.JOKER else p.value(card)


def _ranks(text: str) -> set[int]:
    return listed(text, _rank, _EVERY_RANK)


def _rank(word: str) -> int:
    if (rank := _rank_named(word)) is None:
        raise UnreadableLine(word)
    return rank


def _rank_named(word: str) -> int | None:
    for rank, letter, name in zip(_EVERY_RANK, "23456789tjqka", _RANK_WORDS, strict=True):
        spellings = (name, str(rank)) if rank <= 10 else (name,)
        if word in (letter, f"{letter}'s", *(each + end for each in spellings for end in ("", "s", "'s"))):
            return rank
    return {"sixes": 6, "deuce": 2, "deuces": 2}.get(word)


def _card(word: str) -> str | None:
    """Return the card that a word names, or None if it names a rank."""
    if _rank_named(word):
        return None
    typed = word.translate(_SUIT_SIGNS).replace("10", "t").replace("joker", "jk").upper()
    for card in (typed, typed[::-1]):
        if card in p.DECK or card == p.JOKER:
            return card
    raise UnreadableLine(word)
