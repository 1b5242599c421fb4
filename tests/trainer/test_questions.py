import re
from collections import Counter
from itertools import combinations
from random import Random

import pytest

import table_assist
from table_assist.core import Refusal, say
from table_assist.core.messages import money, worded
from table_assist.games.engine.settlement import Split
from table_assist.games.pai_gow_poker.showdown import strength
from table_assist.games.pai_gow_tiles.ranking import rank
from table_assist.games.profiles.profile import load_profile
from table_assist.trainer import questions
from table_assist.trainer.dealing import PracticeDeal, play
from table_assist.trainer.examples import find_examples, rules_in
from tests.support.trainer.examples import examples_for

SETTING = [("pai-gow-poker", "default"), ("pai-gow-poker", "casino"), ("pai-gow-tiles", "default")]
PAYING = [*SETTING[1:], ("big-raise-stud", "default"), ("russian-poker", "default")]


def holding(profile, hand):
    hand = hand.split()
    return PracticeDeal((*hand, *(Counter(profile.game.pack.pieces) - Counter(hand)).elements()))


@pytest.mark.parametrize(("game", "name"), SETTING)
@pytest.mark.exhaustive
def test_every_rule_that_sets_any_hand_is_taught(game, name, pai_gow_poker_hands):
    profile, examples = examples_for(game, name, "house-way")
    pack = profile.game.pack
    hands = (
        combinations(pack.pieces, 4)
        if pack.kind == "tiles"
        else (tuple(hand) for hand, _ in pai_gow_poker_hands)
    )
    fired = {profile.game.house_way(profile.settings, hand).rule.id for hand in hands}
    assert {rule.name.id for rule in examples.values()} == fired


def test_a_casinos_own_exception_is_taught():
    listed = {"house_way_exceptions": [{"hand": "6-3 5-4 4-2 2-1", "low": "6-3 4-2"}]}
    examples = find_examples(load_profile("pai-gow-tiles", settings=listed), "house-way")
    assert any("House exception" in say(rule.name) for rule in examples.values())


@pytest.mark.parametrize(
    ("profile", "wager", "odds", "others"),
    [
        (PAYING[0], "Bonus", [2, 3, 4, 5, 25, 50, 150, 400, 1000, 2000, 8000], ["Envy pays 5.00"]),
        (PAYING[1], "", [], ["Main wins, with commission", "Main pushes", "Bank wins, with commission"]),
        (PAYING[2], "Raise", [1, 2, 3, 4, 6, 8, 40, 100, 500], ["Three Card Bonus pays 40 to 1"]),
        (PAYING[3], "Bet", [1, 2, 3, 4, 5, 7, 20, 50, 100], ["Insurance pays 1 to 1", "Dealer card loses"]),
    ],
)
@pytest.mark.exhaustive
def test_every_line_of_a_pay_table_is_taught(profile, wager, odds, others):
    # A side bet's rule also names its line.
    names = (say(rule.name) for rule in examples_for(*profile, "payout")[1].values())
    taught = {re.sub(r": .* (pays .*)", lambda line: " " + line[1], name) for name in names}
    assert {*others, *(f"{wager} pays {each:,} to 1" for each in odds)} <= taught


@pytest.mark.parametrize(("game", "name"), PAYING)
@pytest.mark.exhaustive
def test_a_payout_is_right_only_where_resolve_agrees_to_the_cent(game, name):
    (profile, examples), chance = examples_for(game, name, "payout"), Random(1)
    for rule in [*examples] * 3:
        deal = questions.example(profile, "payout", examples, rule, chance)
        assert examples[rule].name in rules_in(profile, "payout", deal)[0]
        seen = play(profile, deal)
        round = {"game": game, "profile": name, **profile.game.to_round(profile.settings, seen)}
        net = table_assist.resolve(round)["seats"][-1]["net"]
        for stated in (net, net + 1, net - 1, -net, 0):
            action = "pay" if stated > 0 else "take" if stated < 0 else "push"
            assert questions.mark_payout(profile, deal, action, money(abs(stated)))["right"] == (
                stated == net
            )

        asked = worded(questions.question(profile, "payout", deal, chance))
        shown = {each["place"]: sorted(sum(each["parts"], [])) for each in asked["hands"]}  # noqa: RUF017
        assert shown == {place: sorted(faces) for place, faces in seen.faces.items()}
        assert "net" not in str(asked)


def strengths(profile, low, high):
    if profile.game.pack.kind == "tiles":
        return sorted(rank(tuple(half)).strength for half in (low, high))
    return strength(Split(low, high, None), profile.settings.wheel)


@pytest.mark.parametrize(("game", "name"), SETTING)
def test_a_split_is_right_just_when_both_hands_rank_as_the_houses_do(game, name):
    (profile, examples), chance = examples_for(game, name, "house-way"), Random(2)
    for rule in [*examples] * 4:
        deal = questions.example(profile, "house-way", examples, rule, chance)
        for low in combinations(questions.question(profile, "house-way", deal, chance)["hand"], 2):
            marked = questions.mark_split(profile, deal, " ".join(low))
            yours, house = (
                strengths(profile, marked[who]["low"], marked[who]["high"]) for who in ("yours", "house")
            )
            assert (marked["right"], marked["house"]["rule"]) == (yours == house, examples[rule].name)


@pytest.mark.parametrize(
    ("game", "hand", "low", "right"),
    [
        ("pai-gow-poker", "AS AH AD 9C 7S 4H 2D", "AD 9C", True),
        ("pai-gow-poker", "AS AH JK 9C 7S 4H 2D", "JK 9C", True),
        ("pai-gow-poker", "KS KH QD 9S 7S 4S 2S", "KH QD", True),
        ("pai-gow-poker", "KS KH QD 9S 7S 4S 2S", "KS QD", False),
        ("pai-gow-tiles", "6-6 6-6 6-4 3-2", "6-4 3-2", True),
        ("pai-gow-tiles", "6-6 6-6 6-4 3-2", "6-6 6-6", True),
        ("pai-gow-tiles", "6-6 6-6 6-4 3-2", "6-6 3-2", False),
    ],
)
def test_an_equally_strong_split_counts(game, hand, low, right):
    profile = load_profile(game)
    assert questions.mark_split(profile, holding(profile, hand), low)["right"] is right


def picks(runs, last=None):
    (_, examples), chance = examples_for(*SETTING[1], "house-way"), Random(3)
    ids = list(examples)
    runs = {id: runs(index) for index, id in enumerate(ids)}
    chosen = Counter(questions.next_rule(examples, runs, last and ids[0], chance) for _ in range(2000))
    return [chosen[id] / 2000 for id in ids]


def test_at_first_the_rarest_rule_comes_as_often_as_the_commonest():
    shares = picks(lambda _: 0)
    assert max(shares) < 2 * min(shares)


def test_a_missed_rule_comes_back_but_not_at_once():
    assert picks(lambda index: -1 if index == 0 else 0)[0] > 0.5
    assert picks(lambda index: -1 if index == 0 else 0, last=True)[0] == 0


def test_a_rule_that_is_learnt_comes_seldom_but_still_comes():
    shares = picks(lambda index: 10**9 if index == 0 else 0)
    assert 0 < shares[0] < min(shares[1:]) / 3


def test_a_rule_is_not_taught_from_the_same_few_hands():
    (profile, examples), chance = examples_for(*SETTING[1], "house-way"), Random(4)
    rule = next(id for id, each in examples.items() if say(each.name).startswith("Two trips"))
    hands = {
        frozenset(questions.example(profile, "house-way", examples, rule, chance).order[:7])
        for _ in range(60)
    }
    assert len(hands) > 30


def test_what_was_not_dealt_is_refused():
    poker, stud = load_profile("pai-gow-poker"), load_profile("big-raise-stud")
    whole = holding(poker, "AS AH AD 9C 7S 4H 2D")
    for mark, message in [
        (lambda: questions.mark_split(poker, whole, "AS KD"), "Choose 2 from the hand"),
        (lambda: questions.mark_split(poker, whole, ""), "Choose 2 from the hand"),
        (lambda: questions.mark_split(poker, PracticeDeal(("AS",) * 53), "AS AS"), "not a question"),
        (
            lambda: questions.mark_payout(poker, PracticeDeal(whole.order, seats=9), "push", ""),
            "not a question",
        ),
        (lambda: questions.mark_split(stud, holding(stud, "AS"), "AS"), "no house way"),
    ]:
        with pytest.raises(Refusal, match=message):
            mark()
