"""The settings in which casinos differ, and side bets, as `resolve` settles them."""

import pytest

from table_assist import Refusal, resolve
from table_assist.games.profiles.profile import load_profile
from tests.support.games.stud_rounds import sheet_text

QUALIFIES = {"hand": "AD KC 9C 6D 3H"}
FAILS = {"hand": "AD QC 9C 6D 3H"}
FLUSH, TRIPS = "KS JS 7S 4S 2S", "8S 8H 8D 4C 2S"
BONUS = {"bonus": 100}


def box(hand=None, bets=None, seat=2, **more):
    return {"seat": seat, "bets": {"ante": 1000} | (bets or {})} | ({"hand": hand} if hand else {}) | more


def settled(seats, dealer, meters=None, **settings):
    round = {"game": "russian-poker", "profile": "european", "settings": settings, "seats": seats}
    return resolve(round | ({"dealer": dealer} if dealer else {}) | ({"meters": meters} if meters else {}))


def nets(seat, dealer, **settings):
    wagers = settled([seat], dealer, **settings)["seats"][0]["wagers"]
    return {name: wager["net"] for name, wager in wagers.items()}


def side_bet(*lines, **terms):
    return {"side_bets": {"extra": {"limits": [100, 1000], "lines": list(lines), **terms}}}


def test_what_european_changes():
    classic, european = (load_profile("russian-poker", name).flattened for name in ("classic", "european"))
    changed = {key: value for key, value in european.items() if value != classic[key]}
    assert list(changed.pop("side_bets")) == ["bonus"]
    assert changed == {
        "limits": {"ante": [500, 50000], "bonus": [100, 10000]},
        "fewest_exchanged": 1,
        "insurance_from": "three_of_a_kind",
        "insurance_up_to": "full",
        "blind_boxes": True,
    }


@pytest.mark.parametrize(
    ("dealt", "odds"),
    [
        ("AS KS QS JS TS", 1000),
        ("AS 2S 3S 4S 5S", 500),
        ("8S 8H 8D 8C 2S", 200),
        ("8S 8H 8D 2C 2S", 70),
        (FLUSH, 50),
        ("AS 2H 3S 4S 5S", 40),
        ("QS KH AS 2S 3S", -1),
        (TRIPS, -1),
    ],
)
def test_the_bonus_is_paid_on_the_first_five_cards_and_stands_on_a_fold(dealt, odds):
    assert nets(box(None, BONUS, dealt=dealt, fold=True), None) == {"ante": -1000, "bonus": 100 * odds}
    assert nets(box(dealt, BONUS), QUALIFIES)["bonus"] == 100 * odds


def test_a_draw_neither_makes_nor_breaks_the_bonus():
    four = "KS JS 7S 4S 2H"
    assert nets(box(FLUSH, BONUS, dealt=four, draw="exchange"), QUALIFIES)["bonus"] == -100
    assert nets(box(f"{four} 2S", BONUS, dealt=four, draw="sixth"), QUALIFIES)["bonus"] == -100
    assert nets(box(four, BONUS, dealt=FLUSH, draw="exchange"), QUALIFIES)["bonus"] == 5000


def test_a_box_that_does_not_claim_loses_the_bonus_whatever_it_holds():
    assert nets(box(None, BONUS, fold=True, unclaimed=True), None) == {"ante": -1000, "bonus": -100}
    (seat,) = settled([box(FLUSH, BONUS, unclaimed=True)], FAILS)["seats"]
    assert (seat["net"], seat["why"].split("; ")[-1]) == (900, "bonus: not claimed")


def test_a_dead_box_gets_its_bonus_back_unread():
    assert nets(box(None, BONUS, dealt="nonsense", dead=True), None) == {"ante": 0, "bet": 0, "bonus": 0}


def test_a_blind_box_plays_its_five_cards():
    assert nets(box(FLUSH, BONUS, blind=True), QUALIFIES) == {"ante": 0, "bet": 10_000, "bonus": 5000}
    assert nets(box(FLUSH, blind=True), FAILS) == {"ante": 1000, "bet": 0}


@pytest.mark.parametrize(
    ("settings", "most"), [({}, 6000), ({"insurance_up_to": "half"}, 3000), ({"max_payout": 4001}, 4001)]
)
def test_three_of_a_kind_insures_for_up_to_the_whole_win(settings, most):
    assert nets(box(TRIPS, {"insurance": most}), FAILS, **settings)["insurance"] == most
    with pytest.raises(Refusal, match=r"Seat 2: insurance must be from 10\.00 to"):
        nets(box(TRIPS, {"insurance": most + 1}), FAILS, **settings)


@pytest.mark.parametrize("bought", ["9D", "AH 9D", "AH AS AC 9D"])
def test_a_bought_card_of_the_discarded_rank_is_replaced(bought):
    round = settled([box(FLUSH, buys_for_dealer=True)], FAILS | {"bought": bought}, redraw_same_rank=True)
    assert (round["dealer"]["hand"], round["house_net"]) == ("QC 9C 6D 3H 9D", -9000)


REDRAW = {"redraw_same_rank": True}
ON_UP_CARD = side_bet({"up_card": "holds A", "pays": 10})
PUSH = {"mains_push_when": [{"dealer": "holds A Q"}]}
BUYER = box(FLUSH, buys_for_dealer=True)


@pytest.mark.parametrize(
    ("seat", "dealer", "settings", "says"),
    [
        (box(None, BONUS, fold=True), None, {}, "Seat 2: a side bet needs the first five cards as 'dealt'"),
        (box(FLUSH, BONUS, draw="exchange"), FAILS, {}, "needs the first five cards"),
        (box(f"{FLUSH} 2H", BONUS, draw="sixth"), FAILS, {}, "needs the first five cards"),
        (box(FLUSH, dealt="KS JS 7S 4S 2H"), FAILS, {}, "Seat 2: 2H is in 'dealt' but not in 'hand'"),
        (box(f"{FLUSH} 2H", dealt="KS JS 7S 4S 2D", draw="sixth"), FAILS, {}, "2D is in 'dealt' but not"),
        (box(FLUSH, dealt=FLUSH, draw="exchange"), FAILS, {}, "differ by 1 or more .* not by 0"),
        (box(FLUSH, dealt="KS JS 7S 4S 2H", draw="exchange"), FAILS, {"fewest_exchanged": 2}, "not by 1"),
        (box(FLUSH, dealt="KS JS 7S 4S AD", draw="exchange"), FAILS, {}, "AD is already in the dealer's"),
        (box(FLUSH, dealt="KS JS 7S 4S 4S", draw="exchange"), FAILS, {}, "4S is already in this hand"),
        (box(FLUSH, dealt="KS JS 7S 4S"), FAILS, {}, "Seat 2's first 5 cards: .* must be 5"),
        (box(f"{FLUSH} 2H", draw="exchange"), FAILS, {}, "Seat 2: .* must be 5"),
        (box(FLUSH) | {"bets": BONUS}, FAILS, {}, "Seat 2: 'bets.ante' is missing"),
        (box(FLUSH, BONUS), FAILS, {"side_bets": {"bonus": False}}, "does not offer 'bonus'"),
        (
            box("8S 8H 4D 4C 2S", {"insurance": 1000}),
            FAILS,
            {},
            "needs three of a kind or better, not eights",
        ),
        (box(TRIPS, {"insurance": 1000}), FAILS, {"max_payout": 999}, "since what the Bet would win"),
        (box(FLUSH, blind=True), FAILS, {"blind_boxes": False}, "does not allow a blind box"),
        (box(FLUSH, blind=True, draw="exchange"), FAILS, {}, "a blind box cannot"),
        (box(FLUSH, blind=True, fold=True), FAILS, {}, "a blind box cannot"),
        (box(FLUSH, {"insurance": 1000}, blind=True), FAILS, {}, "a blind box cannot"),
        (BUYER | {"blind": True}, FAILS | {"bought": "9D"}, {}, "a blind box cannot"),
        (box(FLUSH, BONUS, blind=True, unclaimed=True), FAILS, {}, "needs no claim"),
        (BUYER, FAILS | {"bought": "AH"}, REDRAW, "AH has the rank of the discarded AD"),
        (BUYER, FAILS | {"bought": "9H 9D"}, REDRAW, "9H stands"),
        (BUYER, FAILS | {"bought": "AD 9D"}, REDRAW, "AD is already in the dealer's hand"),
        (BUYER, FAILS | {"bought": ""}, REDRAW, "The card bought for the dealer: "),
        (BUYER, FAILS | {"bought": "1X"}, REDRAW, "The card bought for the dealer: "),
        (BUYER, FAILS | {"bought": "AH 9D"}, {}, "must be 1"),
        (BUYER, FAILS | {"bought": "9D"}, PUSH, "no card can be bought, since the Ante and the Bet push"),
        (box(FLUSH), FAILS | {"up_card": "2D"}, {}, "'dealer.up_card' is 2D, which is not in"),
        (box(FLUSH, fold=True), {"up_card": "KS"}, {}, "KS is already in the dealer's up card"),
        (box(FLUSH, {"extra": 100}), FAILS, ON_UP_CARD, "cannot be settled without the dealer's up card"),
        (box(FLUSH), FAILS, {"mains_push_when": [{"up_card": "holds 2"}]}, "'dealer.up_card' is missing"),
    ],
)
def test_a_round_against_the_house_rules_is_refused(seat, dealer, settings, says):
    with pytest.raises(Refusal, match=says):
        settled([seat], dealer, **settings)


def test_a_discard_cannot_be_in_a_later_box():
    seats = [box(FLUSH, dealt="KS JS 7S 4S 8H", draw="exchange"), box("8C 8H 8D 4C 2C", seat=3)]
    with pytest.raises(Refusal, match="Seat 3: 8H is already in seat 2's first 5 cards"):
        settled(seats, FAILS)


@pytest.mark.parametrize(
    "settings", [{"fewest_exchanged": 0}, {"insurance_from": "ace_king"}, {"insurance_up_to": "double"}]
)
def test_an_impossible_setting_is_refused(settings):
    with pytest.raises(Refusal, match=next(iter(settings))):
        load_profile("russian-poker", settings=settings)


def test_side_bets_see_the_dealers_first_five_cards_and_up_card():
    extra, bought = {"extra": 100}, FAILS | {"bought": "9D", "up_card": "AD"}
    on_dealer = side_bet({"dealer": "pair", "pays": 2}, {"dealer": "ace-high", "pays": 1})
    assert nets(box(FLUSH, extra, buys_for_dealer=True), bought, **on_dealer)["extra"] == 100
    assert nets(box(None, extra, fold=True, unclaimed=True), FAILS, **on_dealer)["extra"] == 100
    assert nets(box(None, extra, fold=True), {"up_card": "AD"}, **ON_UP_CARD)["extra"] == 1000
    assert nets(box(FLUSH, extra), FAILS | {"up_card": "3H"}, **ON_UP_CARD)["extra"] == -100
    on_six = side_bet({"seat_and_up_card": "straight", "pays": "7 to 2"})
    assert nets(box("KS QS JS TS 2H", extra), FAILS | {"up_card": "AD"}, **on_six)["extra"] == 350


def test_a_push_rule_returns_the_ante_and_the_bet_and_nothing_else():
    played = box(f"{FLUSH} 2H", BONUS | {"insurance": 2000}, dealt=FLUSH, draw="sixth")
    assert nets(played, FAILS, **PUSH) == {
        "ante": 0,
        "bet": 0,
        "insurance": 2000,
        "draw": -1000,
        "bonus": 5000,
    }
    assert nets(box(fold=True), FAILS, **PUSH) == {"ante": -1000}
    assert nets(box(FLUSH), QUALIFIES, **PUSH) == {"ante": 0, "bet": 10_000}


def test_envy_is_paid_on_first_five_cards_that_were_shown():
    seats = [
        box(None, {"extra": 100}, seat=1, fold=True, unclaimed=True),
        box(FLUSH),
        box(None, seat=3, dealt="KH JH 7H 4H 2H", fold=True),
        box("KD JD 7D 4D 2D", seat=4, draw="exchange"),
    ]
    round = settled(seats, FAILS, **side_bet({"seat": "flush", "pays": 50, "envy": 250}))
    assert round["seats"][0]["wagers"]["envy"]["net"] == 500


def test_a_meter_is_shared_from_the_dealers_right_and_the_cap_cuts_the_bonuses():
    jackpot = side_bet({"seat": "flush", "pays": "10% of the meter"}, meter={"name": "russian"})
    seats = [box(FLUSH, BONUS | {"extra": 100}), box("KH JH 7H 4H 2H", {"bonus": 200, "extra": 100}, seat=5)]
    round = settled(seats, FAILS, {"russian": 2_000_000}, table_max_payout=10_000, **jackpot)
    won = [(seat["wagers"]["bonus"]["net"], seat["wagers"]["extra"]["net"]) for seat in round["seats"]]
    assert (won, round["meters"]) == ([(3333, 179_900), (6666, 199_900)], {"russian": 1_620_000})


def test_the_rules_screen_states_each_setting():
    classic = sheet_text(load_profile("russian-poker", "classic"))
    european = sheet_text(load_profile("russian-poker", "european", REDRAW | PUSH))
    assert set(european) - set(classic) >= {
        "Once, for a fee of one Ante, you may buy a sixth card or exchange 1 to 5 cards.",
        "With three of a kind or better, insure for one Ante up to what the Bet would win.",
        "A card of the same rank is replaced in turn.",
        "A blind box places its Ante and Bet unseen, and does not draw, insure or buy a card.",
        "To claim a side bet on your cards, show them before the draw. Otherwise it loses.",
        "Royal flush: 1,000 to 1",
        "Main wagers push",
    }
