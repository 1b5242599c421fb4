"""A casino's own side bets and push rules: settled, dealt and priced."""

from itertools import combinations
from random import Random

import pytest

from table_assist.core import Refusal
from table_assist.games.engine.steps import Choice
from table_assist.games.profiles.profile import load_profile
from table_assist.pieces.cards import DECK
from table_assist.rounds import commands
from tests.support.casino import SHOE, Dealer
from tests.support.games.stud_rounds import check_properties, play, sheet_text

ON_SEAT = {"seat": "all red", "pays": "13 to 2"}
ON_COMMUNITY = {"community": "pair", "pays": 15}
ON_FIVE = {"seat_and_community": "two pair or better", "pays": 10}
PUSH = [{"name": "A red pair on the board", "community": "pair, all red"}]
EXTRA, ANTE = {"ante": 1000, "extra": 101}, {"ante": 1000}
HANDS = {"1": "KH KD 4D", "2": "3S 8D JC", "5": "9S 9D 9C", "community": "7H 7D"}


def table(*lines, settings=None, **terms):
    side_bets = {"extra": {"limits": [100, 1000], "lines": list(lines), **terms}}
    return load_profile("big-raise-stud", settings={"side_bets": side_bets} | (settings or {}))


def nets(seat):
    return {name: result.net for name, result in seat.wagers.items()}


@pytest.mark.parametrize(
    ("line", "turned", "won"),
    [(ON_SEAT, ["1"], 656), (ON_COMMUNITY, ["community"], 1515), (ON_FIVE, ["community", "1"], 1010)],
)
def test_when_all_fold_a_side_bet_turns_only_what_it_looks_at(line, turned, won):
    bets, answers = {1: EXTRA, 2: ANTE}, {"raise": {1: "fold", 2: "fold"}}
    played = play(table(line), bets, hands=HANDS, answers=answers)
    assert (list(played.seen.faces), played.nets) == (turned, {1: won - 1000, 2: -1000})
    lost_on_fold = play(table(line, stands_on_fold=False), bets, hands=HANDS, answers=answers)
    assert (lost_on_fold.seen.faces, lost_on_fold.nets[1]) == ({}, -1101)


def test_a_side_bet_is_not_settled_without_its_cards():
    with pytest.raises(Refusal, match="Seat 1: 'extra' cannot be settled without the community cards"):
        table(ON_FIVE).settle({"seats": [{"seat": 1, "bets": EXTRA, "hand": HANDS["1"], "raise": 0}]})


def test_a_blind_box_gives_envy_and_a_hand_folded_unseen_does_not():
    marks, answers = {5: {"extra_box_of": 2, "blind_raise": 1}}, {"raise": {1: "fold", 2: "raise-1"}}
    bets = {1: ANTE, 2: EXTRA, 5: EXTRA}
    played = play(table(ON_FIVE | {"envy": 300}), bets, marks=marks, hands=HANDS, answers=answers)
    assert (played.steps["showdown"].places, played.steps["blind"].places) == (("community", "2"), ("5",))
    assert [nets(seat) for seat in played.settlement.seats] == [
        {"ante": -1000},
        {"ante": 0, "raise": 0, "extra": -101, "envy": 300},
        {"ante": 8000, "raise": 8000, "extra": 1010},
    ]


def test_a_progressive_is_shared_from_the_dealers_right_and_restarts_at_its_seed():
    lines = (
        {"seat_and_community": "full house", "pays": "all the meter"},
        ON_FIVE | {"pays": "1% of the meter"},
    )
    seats = [{"seat": seat, "bets": EXTRA, "hand": HANDS[str(seat)], "raise": 0} for seat in (1, 5)]
    round = {"community": HANDS["community"], "seats": seats, "meters": {"stud": 2_500_000}}
    settled = table(*lines, meter={"name": "stud"}).settle(round)
    assert [nets(seat)["extra"] for seat in settled.seats] == [10_000 - 101, 2_500_000 - 101]
    assert settled.meters == {"stud": 990_000}


def test_a_push_rule_returns_the_ante_and_the_raise_but_does_not_undo_a_fold():
    profile = table(ON_FIVE, settings={"mains_push_when": PUSH})
    answers = {"raise": {1: "raise-4", 2: "fold"}}
    played = play(profile, {1: EXTRA, 2: ANTE}, hands=HANDS, answers=answers)
    one, two = played.settlement.seats
    assert (nets(one), nets(two)) == ({"ante": 0, "raise": 0, "extra": 1010}, {"ante": -1000})
    assert str(one.why).startswith("A red pair on the board: the Ante and the Raise push")
    assert play(profile, {1: ANTE}, hands=HANDS | {"community": "7H 7C"}, answers=answers).nets == {1: 10_000}
    assert "A red pair on the board" in sheet_text(profile)


def test_a_push_rule_cannot_look_at_a_seat():
    with pytest.raises(Refusal, match="may look only at community"):
        table(ON_FIVE, settings={"mains_push_when": [{"seat_and_community": "pair"}]})


@pytest.mark.parametrize("feed", [SHOE, None])
def test_a_side_bet_and_a_push_rule_at_the_table(floor, feed):
    dealer = Dealer(floor, profile=table(ON_FIVE, settings={"mains_push_when": PUSH}), feed=feed)
    dealer.bet({1: EXTRA, 2: ANTE, 5: ANTE})
    dealer.tap(commands.CloseBets)
    dealer.draw(" ".join([*HANDS.values(), "2C"])) if feed else dealer.tap(commands.FinishDeal)
    dealer.tap(commands.Decide, {1: Choice("fold"), 2: Choice("fold"), 5: Choice("raise-4")})
    dealer.tap(commands.Turn)
    for place in () if feed else ("community", "5", "1"):
        dealer.tap(commands.EnterPieces, place, HANDS[place])
    assert dealer.faces("2") is None
    assert dealer.pay() == {5: 0, 2: -1000, 1: 10}


def test_any_round_settles_even_with_a_hand_ruled_dead_at_any_moment():
    lines = ON_FIVE | {"envy": 50}, ON_COMMUNITY, {"seat": "pair", "pays": 1, "envy": 10}
    push = {"mains_push_when": [{"community": "holds A"}]}
    tables = [table(*lines, settings=push), table(*lines, stands_on_fold=False), table(ON_COMMUNITY)]
    for seed in range(400):
        random = Random(seed)
        seats = random.sample(range(1, 8), random.randint(1, 4))
        bets = {seat: random.choice([ANTE, EXTRA, EXTRA | {"bonus": 100}]) for seat in seats}
        marks = {key: {"extra_box_of": seats[0], "blind_raise": 2} for key in seats[1 : random.randint(1, 2)]}
        dead, profile = (random.choice([None, *seats[:2]]), random.randint(1, 6)), random.choice(tables)
        check_properties(profile, play(profile, bets, marks=marks, dead=dead, random=random), random)


@pytest.mark.parametrize(
    ("line", "wins", "of"), [(ON_SEAT, 2600, 22_100), (ON_COMMUNITY, 78, 1326), (ON_FIVE, 198_180, 2_598_960)]
)
def test_a_side_bet_on_one_group_of_cards_has_exact_odds(line, wins, of):
    profile = table(line)
    extra = profile.game.par_sheet(profile.settings)["extra"]
    assert (extra.method, [each.count for each in extra.outcomes]) == ("exact", [wins, of - wins])


def test_the_antes_odds_under_a_push_rule_count_what_the_table_would_pay():
    # Only a board of two aces of one colour plays, so every deal that does not push can be settled here.
    push = [{"community": "no pair of aces"}, {"community": "exactly 1 red card"}]
    profile = load_profile("big-raise-stud", settings={"mains_push_when": push})
    total = 0
    for hand in combinations([card for card in DECK.pieces if card not in ("AH", "AD")], 3):
        box = {"seat": 1, "bets": {"ante": 1}, "hand": " ".join(hand), "raise": 4}
        total += 2 * profile.settle({"community": "AH AD", "seats": [box]}).seats[0].net
    ante = profile.game.par_sheet(profile.settings)["ante"]
    assert (ante.method, sum(each.count for each in ante.outcomes)) == ("exact", 25_989_600)
    assert sum(each.count for each in ante.outcomes if not each.pays) == 25_989_600 - 2 * 19_600
    assert sum(each.pays * each.count for each in ante.outcomes) == total
