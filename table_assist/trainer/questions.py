"""Choosing the next question, and marking its answer."""

from collections import Counter
from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from table_assist.core import Refusal
from table_assist.games.engine.steps import PublicState
from table_assist.games.profiles.profile import Profile
from table_assist.trainer import house_way_drill, payout_drill
from table_assist.trainer.dealing import MOST_SEATS, PracticeDeal, play, with_one_swap
from table_assist.trainer.examples import Drill, Examples, check_drill, rules_in
from table_assist.trainer.play_through import halves, house_way

# A rule is learnt after this many right answers in a row.
LEARNT = 3

# A rule's weight, by its run of right answers. Missed rules also get a fixed share of the questions.
_WEIGHTS = (6, 3, 2, 0.5)
_SHARE_OF_MISSED = 0.6
_SWAPS: dict[Drill, int] = {"house-way": 24, "payout": 8}


def next_rule(examples: Examples, runs: Mapping[str, int], last: str | None, chance: Random) -> str:
    """Pick a rule other than `last`. `runs` has each rule's run of right answers, or -1 after a miss."""
    rules = [rule for rule in examples if rule != last] or list(examples)
    missed = [rule for rule in rules if runs.get(rule, 0) < 0]
    if missed and chance.random() < _SHARE_OF_MISSED:
        return chance.choice(missed)
    return chance.choices(rules, [_WEIGHTS[max(0, min(runs.get(rule, 0), LEARNT))] for rule in rules])[0]


def example(profile: Profile, drill: Drill, examples: Examples, rule: str, chance: Random) -> PracticeDeal:
    """Return an example of the rule, varied wherever the rule still holds, so that it is not memorised."""
    if rule not in examples:
        raise Refusal("bad_value", "This drill has no such rule. Reload the page.")
    deal = chance.choice(chance.choice(examples[rule].cases))
    case = rules_in(profile, drill, deal)[1]
    for _ in range(_SWAPS[drill]):
        changed = replace(with_one_swap(deal, chance), stakes=chance.getrandbits(30))
        rules, its_case = rules_in(profile, drill, changed)
        if examples[rule].name in rules and its_case == case:
            deal = changed
    return deal


def question(profile: Profile, drill: Drill, deal: PracticeDeal, chance: Random) -> dict[str, Any]:
    if drill == "payout":
        return payout_drill.question(profile, deal, _played(profile, deal))
    hand = house_way_drill.hand_in(profile, deal)
    return {"hand": chance.sample(hand, len(hand)), "low_size": len(house_way(profile, hand).low)}


def mark_split(profile: Profile, deal: PracticeDeal, low: str) -> dict[str, Any]:
    check_drill(profile, "house-way")
    _check(profile, deal)
    hand, chosen = house_way_drill.hand_in(profile, deal), profile.game.pack.parse(low)
    right = house_way_drill.is_as_strong(profile, deal, chosen)
    return {"right": right, "yours": halves(profile, hand, chosen), "house": halves(profile, hand)}


def mark_payout(
    profile: Profile, deal: PracticeDeal, action: payout_drill.Action, amount: str
) -> dict[str, Any]:
    stated = payout_drill.stated_net(action, amount)
    due = payout_drill.payout(profile, deal, _played(profile, deal))
    return {"right": stated == due["net"], "stated": stated, "payout": due}


def _played(profile: Profile, deal: PracticeDeal) -> PublicState:
    _check(profile, deal)
    if (seen := play(profile, deal)) is None:
        raise _not_dealt()
    return seen


def _check(profile: Profile, deal: PracticeDeal) -> None:
    """Refuse a deal that the trainer cannot have made. Deals come back from the browser with the answer."""
    if Counter(deal.order) != profile.game.pack.copies or not 1 <= deal.seats <= MOST_SEATS:
        raise _not_dealt()


def _not_dealt() -> Refusal:
    return Refusal("bad_value", "That is not a question from this trainer. Reload the page.")
