"""Claims, blind boxes, redraws and side bets in a round's steps."""

from collections import Counter
from random import Random

import pytest

from table_assist.games.engine.steps import PublicState
from table_assist.games.profiles.profile import load_profile
from tests.support.games.stud_rounds import check_properties, play

ANTE, WITH_BONUS = {"ante": 1000}, {"ante": 1000, "bonus": 100}
BETS = {1: WITH_BONUS, 4: ANTE}
SEATS = {"1": "KS QS JS TS 9D", "4": "8H 8D 5C 4C 2H"}
QUALIFIES = SEATS | {"dealer": "AD KC 9C 6D", "dealer:up": "3H"}
FAILS = SEATS | {"dealer": "AD QC 9C 6D", "dealer:up": "3H"}
CLAIM, ALL_FOLD = {"draw": {1: "claim"}}, {"play": {1: "fold", 4: "fold"}}
ORDINARY = ["bet", "deal", "up", "draw", "play", "dealer", "showdown", "settle"]


def european(**settings):
    return load_profile("russian-poker", "european", settings)


def with_extra(*lines, **settings):
    return european(side_bets={"extra": {"limits": [100, 1000], "lines": list(lines)}}, **settings)


def offered(step, seat):
    return [option.name for option in step.options[seat]]


def test_a_bonus_that_nobody_claims_costs_no_step_and_shows_no_card():
    played = play(european(), BETS, hands=QUALIFIES, answers={"play": {1: "fold"}})
    assert list(played.steps) == ORDINARY
    assert ["claim" in offered(played.steps["draw"], seat) for seat in BETS] == [True, False]
    assert "1" not in played.seen.faces
    assert played.nets[1] == -1100


def test_a_claim_is_shown_before_the_draw_and_stands_on_a_fold():
    played = play(european(), BETS, hands=QUALIFIES, answers=CLAIM | ALL_FOLD)
    assert list(played.steps)[3:] == ["draw", "claimed", "claimed-draw", "play", "settle"]
    assert played.nets == {1: 4000 - 1000, 4: -1000}


@pytest.mark.parametrize(
    ("draw", "discards", "drawn", "hand"),
    [
        ("sixth", [], "AS", "KS QS JS TS 9D AS"),
        ("exchange-1", ["9D"], "AS", "KS QS JS TS AS"),
        ("exchange-2", ["9D", "KS"], "AS 2S", "QS JS TS AS 2S"),
        ("exchange-5", [], "AS 2S 3S 4S 5S", "AS 2S 3S 4S 5S"),
    ],
)
def test_a_box_that_claimed_names_its_discards_and_turns_only_its_draw(draw, discards, drawn, hand):
    answers = CLAIM | {f"discard-{n}": {1: card} for n, card in enumerate(discards, 1)}
    answers["claimed-draw"] = {1: draw}
    played = play(european(), BETS, hands=QUALIFIES | {"1:drawn": drawn}, answers=answers)
    box, showdown = played.round["seats"][0], played.steps["showdown"]
    assert (box["dealt"], box["hand"], box["draw"]) == (SEATS["1"], hand, draw.partition("-")[0])
    assert (showdown.places, showdown.kept) == (("4", "1:drawn"), {})
    assert set(played.steps["drawn"].discards_up.get("1", ())) == set(SEATS["1"].split()) - set(hand.split())
    assert played.settlement.seats[0].wagers["bonus"].net == 4000


def test_an_exchange_of_one_is_not_a_sixth_card():
    played = play(european(), BETS, hands=QUALIFIES | {"4:drawn": "8C"}, answers={"draw": {4: "exchange-1"}})
    assert (played.steps["drawn"].discards, played.steps["showdown"].kept) == ({"4": 1}, {"4": 4})
    assert played.round["seats"][1] == {"seat": 4, "bets": ANTE, "draw": "exchange", "hand": "8H 8D 5C 4C 8C"}


def test_a_claimed_hand_is_insured_without_being_turned_again():
    answers = CLAIM | {"play": {1: "bet-and-insure"}, "insurance": {1: "no-insurance"}}
    played = play(european(), BETS, hands=QUALIFIES, answers=answers)
    assert "insured" not in played.steps
    assert played.steps["insurance"].options[1][0].bounds == (1000, 8000)


def test_a_blind_box_decides_nothing_and_is_turned_last():
    hands, marks = FAILS | {"dealer:bought": "9H"}, {1: {"blind": 1}}
    played = play(european(), BETS, marks=marks, hands=hands, answers={"buy": {4: "buy"}})
    assert [list(played.steps[key].options) for key in ("draw", "play", "buy")] == [[4]] * 3
    assert list(played.steps)[-3:] == ["showdown", "blind", "settle"]
    assert (played.steps["blind"].places, played.steps["settle"].first) == (("1",), (1,))
    assert played.nets == {1: 1000 + 4000, 4: -4000}


def test_a_round_of_blind_boxes_asks_nothing():
    played = play(european(), BETS, marks={seat: {"blind": 1} for seat in BETS}, hands=FAILS)
    assert list(played.steps) == ["bet", "deal", "up", "dealer", "blind", "settle"]


def test_the_longest_round_leaves_two_cards_in_the_deck():
    redrawn = {
        "dealer:bought": "AS",
        "dealer:bought:2": "AH",
        "dealer:bought:3": "AC",
        "dealer:bought:4": "9H",
    }
    bets = dict.fromkeys(range(1, 5), ANTE)
    answers = {"draw": dict.fromkeys(bets, "exchange-5"), "buy": {1: "buy"}}
    played = play(european(redraw_same_rank=True), bets, hands=FAILS | redrawn, answers=answers)
    assert sum(map(len, played.dealt.values())) == 50
    assert played.steps["purchase-4"].discards_up == {"dealer:bought:3": ("AC",)}
    assert (played.round["dealer"]["bought"], played.settlement.dealer.qualifies) == ("AS AH AC 9H", True)


def test_without_the_setting_a_card_of_the_same_rank_stands():
    played = play(european(), BETS, hands=FAILS | {"dealer:bought": "AS"}, answers={"buy": {4: "buy"}})
    assert (played.round["dealer"]["bought"], played.nets[4]) == ("AS", -1000)


@pytest.mark.parametrize(
    ("line", "turned"),
    [({"dealer": "ace-high"}, ["dealer:up", "dealer"]), ({"up_card": "holds 3"}, ["dealer:up"])],
)
def test_when_all_fold_a_side_bet_turns_only_what_it_looks_at(line, turned):
    bets = {1: ANTE | {"extra": 100}, 4: ANTE}
    played = play(with_extra(line | {"pays": 3}), bets, hands=FAILS, answers=ALL_FOLD)
    assert "claim" not in offered(played.steps["draw"], 1)
    assert (list(played.seen.faces), played.nets[1]) == (turned, 300 - 1000)


def test_any_box_may_show_its_cards_for_anothers_envy():
    table, bets = (
        with_extra({"seat": "straight", "pays": 9, "envy": 700}),
        {1: ANTE, 4: ANTE | {"extra": 100}},
    )
    played = play(table, bets, hands=FAILS, answers=CLAIM | ALL_FOLD)
    assert played.nets == {1: -1000, 4: 700 - 1100}


def test_no_card_is_offered_for_the_dealer_when_a_push_rule_fits():
    played = play(european(mains_push_when=[{"up_card": "holds 3"}]), {4: ANTE}, hands=FAILS)
    assert (list(played.steps), played.nets) == (ORDINARY, {4: 0})


def test_the_layout_offers_what_the_profile_allows():
    def betting(table, bets):
        return next(table.game.steps(table.settings, PublicState(bets)))

    usual, step = betting(load_profile("russian-poker"), {}), betting(european(), {3: {"bonus": 100}})
    assert [each.name for each in usual.wagers + usual.marks] == ["ante"]
    assert [each.name for each in step.wagers + step.marks] == ["ante", "bonus", "blind"]
    assert str(step.problem) == "Seat 3 has a side bet but no Ante."


def test_any_round_settles_and_turns_no_hand_without_cause():
    lines = {"seat_and_up_card": "pair", "pays": 1, "envy": 50}, {"dealer": "pair", "pays": 1}
    table = with_extra(*lines, redraw_same_rank=True, mains_push_when=[{"dealer": "jack-high or lower"}])
    keys = Counter()
    for seed in range(700):
        random = Random(seed)
        seats = random.sample(range(1, 8), random.randint(1, 4))
        bets = {seat: random.choice([ANTE, WITH_BONUS, WITH_BONUS | {"extra": 100}]) for seat in seats}
        marks = {seat: {"blind": 1} for seat in seats if random.random() < 0.2}
        dead = (random.choice([None, *seats[:2]]), random.randint(1, 18))
        played = play(table, bets, marks=marks, dead=dead, random=random)
        check_properties(table, played, random)
        for box in played.round["seats"]:
            shown = not box.get("dead") and ("dealt" in box or not box.get("fold"))
            assert (str(box["seat"]) in played.seen.faces) == shown
        keys.update(list(played.steps))
    assert min(keys[key] for key in ("claimed", "discard-4", "insurance", "purchase-2", "blind")) > 3
