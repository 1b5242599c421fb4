"""Examples of every rule of a profile, found once by search so that a question then costs little."""

import re
from hashlib import sha256
from random import Random
from typing import Any, Literal

from msgspec import Struct

from table_assist.core import Reason, Refusal, say
from table_assist.games.profiles.profile import Profile, pinned_profile
from table_assist.trainer import house_way_drill, payout_drill
from table_assist.trainer.dealing import PracticeDeal, fewest_seats, rolled, stacked, with_one_swap
from table_assist.trainer.rare_lines import deals_for_every_line

Drill = Literal["house-way", "payout"]

_DEALS: dict[Drill, int] = {"house-way": 12_000, "payout": 8_000}
_EXAMPLES_PER_CASE = 12


class TaughtRule(Struct, frozen=True):
    """A rule to learn. `cases` are the different ways in which it comes about, each with its examples."""

    name: Reason
    cases: tuple[tuple[PracticeDeal, ...], ...]


# The key is a hash of the rule's English, so that a learner's saved progress survives a restart.
Examples = dict[str, TaughtRule]


def check_drill(profile: Profile, drill: Drill) -> None:
    if drill == "house-way" and profile.game.house_way is None:
        raise Refusal("no_house_way", "There is no house way in {game}.", game=profile.game.title)


def rules_in(profile: Profile, drill: Drill, deal: PracticeDeal) -> tuple[list[Reason], frozenset[str]]:
    return (house_way_drill.rules_in if drill == "house-way" else payout_drill.rules_in)(profile, deal)


def find_pinned_examples(game: str, name: str, flattened: dict[str, Any], drill: Drill) -> Examples:
    """Run `find_examples` in a worker process, to which a `Profile` cannot be sent."""
    return find_examples(pinned_profile(game, name, flattened), drill)


def find_examples(profile: Profile, drill: Drill) -> Examples:
    """Search random deals for examples of every rule. It takes a few seconds.

    Half of the deals differ by one piece from an example already found, which is how rare rules turn up.
    Then each line of a side bet or a house way is looked for on its own.
    """
    check_drill(profile, drill)
    chance = Random(0)
    names: dict[str, Reason] = {}
    found: dict[tuple[str, int, frozenset[str]], list[PracticeDeal]] = {}
    groups: list[list[PracticeDeal]] = []

    def keep(deal: PracticeDeal, is_new: bool) -> None:
        rules, case = rules_in(profile, drill, deal)
        for rule in rules:
            text = say(rule)
            names[text] = rule
            if not (group := found.setdefault((text, deal.seats, case), [])):
                groups.append(group)
            # New deals replace older examples. Otherwise a group would hold only variations of its first.
            if len(group) < _EXAMPLES_PER_CASE:
                group.append(deal)
            elif is_new:
                group[chance.randrange(_EXAMPLES_PER_CASE)] = deal

    every = house_way_drill.every_hand(profile) if drill == "house-way" else []
    chance.shuffle(every)
    for attempt in range(len(every) or _DEALS[drill]):
        if every:
            deal = every[attempt]
        elif groups and attempt % 2:
            deal = with_one_swap(chance.choice(chance.choice(groups)), chance)
        else:
            seats = fewest_seats(profile) + (chance.random() < 0.3) if drill == "payout" else 1
            order = stacked(profile.game.pack, chance)
            deal = PracticeDeal(order, chance.getrandbits(30), chance.getrandbits(30), seats, rolled(chance))
        keep(deal, not attempt % 2)
    if drill == "payout":
        rare = list(deals_for_every_line(profile, chance))
    else:
        rare = [] if every else house_way_drill.untaught_lines(profile, len(names))
    for deal in rare:
        keep(deal, False)

    examples = {}
    for text in sorted(names, key=_in_number_order):
        # A second seat is on the felt only for a rule that needs one.
        fewest = min(seats for each, seats, _ in found if each == text)
        cases = tuple(tuple(group) for key, group in found.items() if key[:2] == (text, fewest))
        examples["r" + sha256(text.encode()).hexdigest()[:10]] = TaughtRule(names[text], cases)
    return examples


def _in_number_order(text: str) -> str:
    return re.sub(r"\d[\d,]*", lambda number: number[0].replace(",", "").zfill(15), text)
