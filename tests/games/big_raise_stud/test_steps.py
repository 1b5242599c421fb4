from random import Random

import pytest

from table_assist.games.engine.steps import PublicState
from table_assist.games.profiles.profile import load_profile
from tests.support.games.stud_rounds import check_properties, play

ANTE = {"ante": 1000}
WITH_BONUS = {"ante": 1000, "bonus": 500}
HANDS = {"1": "KS KD 4C", "2": "3S 8D JC", "5": "9S 9D 9C", "community": "7H 2C"}


def profile(**settings):
    return load_profile("big-raise-stud", settings=settings)


def betting(bets, marks=None, **settings):
    table = profile(**settings)
    return next(table.game.steps(table.settings, PublicState(bets, marks or {})))


def test_an_ordinary_round():
    answers = {"raise": {1: "raise-4", 2: "fold", 5: "raise-1"}}
    played = play(profile(), {1: ANTE, 2: ANTE, 5: WITH_BONUS}, hands=HANDS, answers=answers)
    assert list(played.steps) == ["bet", "deal", "raise", "showdown", "settle"]
    assert played.steps["deal"].places == (*"111222555", "community", "community", "burn")
    assert played.steps["showdown"].places == ("community", "5", "1")
    assert played.nets == {1: 5000, 2: -1000, 5: 6000 + 15_000}
    assert played.taps == 3


def test_dealing_one_at_a_time_burns_nothing():
    played = play(profile(dealing="one-at-a-time"), {1: ANTE, 5: ANTE}, random=Random(0))
    assert played.steps["deal"].places == (*"151515", "community", "community")


def test_the_two_decks_take_turns():
    carried, said = {}, []
    for _ in range(3):
        played = play(profile(), {1: ANTE}, carried=carried, random=Random(0))
        carried = played.steps["settle"].carry
        said.append(str(played.steps["deal"].say)[:6])
    assert said == ["Deck 1", "Deck 2", "Deck 1"]


@pytest.mark.parametrize(("survives", "turned", "net"), [(True, ["5"], 14_000), (False, [], -1500)])
def test_a_folded_hand_is_turned_only_for_a_bonus_that_stands(survives, turned, net):
    table, answers = profile(bonus_survives_fold=survives), {"raise": {1: "fold", 5: "fold"}}
    played = play(table, {1: ANTE, 5: WITH_BONUS}, hands=HANDS, answers=answers)
    assert list(played.seen.faces) == turned
    assert played.nets == {1: -1000, 5: net}


def test_a_box_with_a_blind_raise_stays_or_folds():
    marks, answers = {1: {"blind_raise": 3}, 2: {"blind_raise": 2}}, {"raise": {2: "fold"}}
    played = play(profile(), {1: ANTE, 2: ANTE}, marks=marks, hands=HANDS, answers=answers)
    assert [option.name for option in played.steps["raise"].options[1]] == ["fold", "stay"]
    assert played.nets == {1: 4000, 2: -1000}
    assert "blind Raise is returned" in str(played.settlement.seats[1].why)


@pytest.mark.parametrize("blind_raise", [True, False])
def test_an_extra_box_decides_nothing_and_is_turned_last(blind_raise):
    marks, answers = {5: {"extra_box_of": 1, "blind_raise": 2}}, {"raise": {1: "fold"}}
    table = profile(blind_raise=blind_raise)
    played = play(table, {1: ANTE, 5: WITH_BONUS}, marks=marks, hands=HANDS, answers=answers)
    assert list(played.steps["raise"].options) == [1]
    assert list(played.steps)[-3:] == ["showdown", "blind", "settle"]
    assert (played.steps["showdown"].places, played.steps["blind"].places) == (("community",), ("5",))
    assert played.nets == {1: -1000, 5: 9000 + 15_000}


def test_an_extra_box_plays_like_any_other_where_it_is_not_blind():
    table, marks = profile(extra_boxes_blind=False), {5: {"extra_box_of": 1}}
    played = play(table, {1: ANTE, 5: ANTE}, marks=marks, random=Random(0))
    assert [len(options) for options in played.steps["raise"].options.values()] == [5, 5]


def extra(owner):
    return {"extra_box_of": owner, "blind_raise": 1}


@pytest.mark.parametrize(
    ("bets", "marks", "settings", "says"),
    [
        ({2: {"bonus": 500}}, {}, {}, "Seat 2 has a side bet but no Ante"),
        ({1: ANTE}, {2: {"blind_raise": 1}}, {}, "Seat 2 has a blind Raise but no Ante"),
        ({2: WITH_BONUS}, {}, {"bonus_offered": False}, "does not offer"),
        ({2: ANTE}, {2: {"blind_raise": 1}}, {"blind_raise": False}, "must look at its cards"),
        ({2: ANTE}, {2: extra(2)}, {}, "its own extra box"),
        ({2: ANTE}, {2: extra(1)}, {}, "seat 1, which has no Ante"),
        ({1: ANTE, 2: ANTE}, {1: extra(2), 2: extra(1)}, {}, "itself an extra box"),
        ({1: ANTE, 2: ANTE}, {2: {"extra_box_of": 1}}, {}, "needs its Raise now"),
        (dict.fromkeys((1, 2, 3, 4), ANTE), dict.fromkeys((2, 3, 4), extra(1)), {}, "holds 4 boxes"),
    ],
)
def test_bets_that_cannot_be_played(bets, marks, settings, says):
    assert says in str(betting(bets, marks, **settings).problem)


def test_the_layout_offers_what_the_profile_allows():
    plain = betting({}, bonus_offered=False, blind_raise=False, max_boxes_per_player=1, max_payout=2_500_000)
    assert ([wager.name for wager in plain.wagers], plain.marks) == (["ante"], ())
    assert "25,000.00" in str(plain.say)


def test_any_round_settles_even_with_a_hand_ruled_dead_at_any_moment():
    tables = [profile(), profile(bonus_survives_fold=False, dealing="one-at-a-time", max_payout=5000)]
    for seed in range(600):
        random = Random(seed)
        seats = random.sample(range(1, 8), random.randint(1, 7))
        bets = {seat: random.choice([ANTE, WITH_BONUS]) for seat in seats}
        marks = {seat: {"blind_raise": random.randint(1, 4)} for seat in seats if random.random() < 0.3}
        marks |= dict.fromkeys(seats[1 : random.randint(1, 3)], extra(seats[0]))
        dead = (random.choice([None, *seats[:2]]), random.randint(1, 6))
        table = random.choice(tables)
        check_properties(table, play(table, bets, marks=marks, dead=dead, random=random), random)
