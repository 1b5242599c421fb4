import pytest
from hypothesis import given
from hypothesis import settings as tries
from hypothesis import strategies as st

from table_assist import Refusal
from table_assist.games.pai_gow_poker import GAME as POKER
from table_assist.pieces.cards import DECK_WITH_JOKER, SUITS
from tests.support.games.pai_gow_poker_rounds import (
    DEALER,
    LOSES,
    PUSHES,
    WINS,
    nets,
    seat,
    settings,
    settled,
)

QUADS = "JS JH JD JC 8S 6D 6C"
ROYAL = "AC KC QC JK TC 9S 4C"


def test_the_documented_round():
    result = settled(seat(1, WINS, bonus=500, low="QH JC"), settings={"commission_unit": 25})
    assert result["house_net"] == -9000
    assert result["dealer"] == {
        "low": "9H 7C",
        "high": "KS KD 5D 3S 2C",
        "rule": "One pair: pair behind, next two in front",
    }
    assert result["seats"][0]["why"] == "Aces and queen-jack beat kings and nine-seven"
    assert result["seats"][0]["wagers"] == {
        "main": {"stake": 10000, "outcome": "win", "net": 9500, "commission": 500},
        "bonus": {"stake": 500, "outcome": "lose", "net": -500},
    }


def test_seats_come_in_the_order_given_and_the_default_profile_takes_no_commission():
    result = settled(seat(5, LOSES), seat(1, WINS), seat(3, PUSHES), profile="default")
    assert [(each["seat"], each["net"]) for each in result["seats"]] == [(5, -10000), (1, 10000), (3, 0)]


@pytest.mark.parametrize(
    ("hand", "low", "outcome", "why"),
    [
        (LOSES, None, "lose", "Ten high and eight-seven lose to kings and nine-seven"),
        (
            "AS AD 9S 7D 4S 3H 2H",
            None,
            "push",
            "The back wins (aces against kings), the front loses as a copy (nine-seven)",
        ),
        (
            "KH KC 9S 7D 5S 3H 2H",
            None,
            "lose",
            "The back loses as a copy (kings), the front loses as a copy (nine-seven)",
        ),
        (
            "KH KC QS TD 5S 4H 2H",
            None,
            "win",
            "Kings with five-four and queen-ten beat kings with five-three and nine-seven",
        ),
        (WINS, "AS AD", "lose", "Foul: the front (aces) outranks the back (queen high)"),
        ("AS AD QH JC 8D 4S QD", "AS QH", "push", None),
        (
            "AS AD QH JC 8D 4S KH",
            "AS KH",
            "lose",
            "Foul: the front (ace-king) outranks the back (ace-queen high)",
        ),
        ("AS AD AH JK 8D 4S QD", "AS JK", "win", None),
        ("JK 2H 3H 4D 5S QS QD", None, "win", "Ace-to-five straight and queens beat kings and nine-seven"),
    ],
)
def test_copies_and_fouls(hand, low, outcome, why):
    (result,) = settled(seat(1, hand, low=low))["seats"]
    assert result["wagers"]["main"]["outcome"] == outcome
    assert why in (None, result["why"])


def test_the_joker_is_only_an_ace_beside_two_pairs():
    hand = seat(1, "KS KH TS TH JK 3D 2C", low="3D 2C")
    (result,) = settled(hand, dealer="KD KC QS QH JD AS AH")["seats"]
    assert result["why"].startswith(
        "Two pair (kings and tens) and three-two lose to two pair (kings and queens)"
    )


@pytest.mark.parametrize(
    ("hand", "pays"),
    [
        ("AH 2H 3H 4H 5H 6H 7H", 8000),
        ("8H 9H TH JH QH KH AH", 8000),
        ("AH KH QH JH TH KC QC", 2000),
        ("AH JK QH JH TH KC QC", 2000),
        ("AH KH QH JH TH KC JK", 150),
        ("8H 9H TH JK QH KH AH", 1000),
        ("KH AH 2H 3H 4H 5H 6H", 50),
        ("AH AS AD AC JK 2H 3H", 400),
        ("AH AS AD JK 9C 7H 2H", 25),
        ("9H 9S 9D 5H 5S 5D 2H", 5),
        ("9H 9S 9D 5H 3H KH 2H", 4),
        ("9H 9S 9D 8H 7S 6D 5H", 3),
        ("9H 9S JK 8H 7S 6D 2H", 2),
        ("9H 9S 8D 8H 7S 7D 2H", -1),
    ],
)
def test_the_bonus_pays_one_line(hand, pays):
    banker = {"seat": 1, "bank": 100, "house_wager": 0}
    assert nets(settled(seat(1, hand, main=None, bonus=100), dealer=None, banker=banker)) == [100 * pays]


@pytest.mark.parametrize(
    ("pays", "outcome", "net"),
    [
        ({"straight": 7}, "win", 700),
        ({"three_of_a_kind": "none"}, "win", 200),
        ({"three_of_a_kind": 0, "straight": 0}, "push", 0),
        ({"three_of_a_kind": None, "straight": None}, "lose", -100),
    ],
)
def test_an_operators_table_pays_its_highest_line(pays, outcome, net):
    result = settled(seat(1, "8S 8H 8D 7D 6H 5S 4S", bonus=100), settings={"bonus_pays": pays})
    assert result["seats"][0]["wagers"]["bonus"] == {"stake": 100, "outcome": outcome, "net": net}


def test_the_bonus_stands_after_a_foul():
    (result,) = settled(seat(1, "QS QH QD 8D 6H 4S 2H", bonus=500, low="QS QH"))["seats"]
    assert (result["wagers"]["main"]["net"], result["wagers"]["bonus"]["net"]) == (-10000, 1500)


def envies(result):
    return [each["wagers"].get("envy", {}).get("net") for each in result["seats"]]


def test_envy_is_for_other_seats_hands_whether_or_not_they_bet():
    seats = [seat(1, QUADS, bonus=500), seat(2, ROYAL), seat(3, LOSES, bonus=500)]
    result = settled(*seats)
    assert envies(result) == [5000, None, 5500]
    assert result["seats"][2]["wagers"]["envy"] == {"stake": 0, "outcome": "win", "net": 5500}
    assert result["seats"][2]["why"].endswith(
        "envy: seat 1's four of a kind pays 5.00, seat 2's royal flush pays 50.00"
    )
    assert envies(settled(*seats, profile="default")) == [None] * 3


def test_no_envy_under_the_minimum_or_from_the_dealer_or_a_dead_seat():
    assert envies(settled(seat(1, QUADS), seat(2, LOSES, bonus=499))) == [None, None]
    assert envies(settled(seat(2, LOSES, bonus=500), dealer=QUADS)) == [None]
    assert envies(settled(seat(1, QUADS, dead=True), seat(2, LOSES, bonus=500))) == [None, None]
    assert envies(settled(seat(1, QUADS), seat(2, LOSES, bonus=500, dead=True))) == [None, None]


def test_a_bankers_hand_gives_envy_and_its_bonus_is_against_the_house():
    banker = {"seat": 1, "bank": 10000, "house_wager": 0}
    result = settled(seat(1, QUADS, main=None, bonus=100), seat(2, LOSES, bonus=500), banker=banker)
    assert envies(result) == [None, 500]
    assert nets(result) == [9500 + 2500, -10000]
    assert "dealer" not in result


def test_a_dead_seat_gets_its_stakes_back_and_is_not_read():
    result = settled(seat(1, "KS KS what", bonus=500, dead=True, low="2"), seat(2, WINS))
    assert [wager["outcome"] for wager in result["seats"][0]["wagers"].values()] == ["push", "push"]
    assert nets(result) == [0, 9500]
    assert nets(settled({"seat": 1, "bets": {"main": 100}, "dead": True}, dealer=None)) == [0]


@pytest.mark.parametrize(
    ("seats", "more", "cause"),
    [
        ([], {}, "at least one seat"),
        ([seat(7, WINS)], {}, "no seat 7"),
        ([seat(1, WINS), seat(1, LOSES)], {}, "listed twice"),
        ([seat(1, WINS, dead=True), seat(2, LOSES, dead=True)], {}, "both dead"),
        ([seat(1, DEALER)], {}, "Seat 1: KS is already in the dealer's hand"),
        ([seat(1, "AS AD QH JC 8D 4S")], {}, "must be 7, not 6"),
        ([seat(1, None)], {}, "Seat 1: the cards are missing"),
        ([seat(1, WINS)], {"dealer": None}, "dealer's hand: the cards are missing"),
        ([seat(1, WINS, low="KH QH")], {}, "KH is in the low hand but not"),
        ([seat(1, WINS, low="QH QH")], {}, "QH is twice"),
        ([seat(1, WINS, low="")], {}, "needs 2 cards"),
        ([seat(1, WINS, main=None, bonus=500)], {}, "Seat 1 has no main wager"),
        ([seat(1, WINS, main=0)], {}, "bets.main"),
        ([seat(1, WINS, main=100.0)], {}, "bets.main"),
        ([seat(1, WINS, main=True)], {}, "bets.main"),
        ([seat(1, WINS, bonus=-5)], {}, "bets.bonus"),
        ([seat(1, WINS, prepaid_commission=True)], {}, "not a known key"),
        ([seat(1, WINS)], {"dice": [1, 2, 3]}, "not a known key"),
        ([seat(1, WINS)], {"settings": {"commission_percent": 101}}, "commission_percent"),
        ([seat(1, WINS)], {"settings": {"house_way": "luxor"}}, "house_way"),
        ([seat(1, WINS)], {"settings": {"bonus_pays": {"flush": -1}}}, "flush"),
    ],
)
def test_bad_rounds_are_refused(seats, more, cause):
    with pytest.raises(Refusal) as refused:
        settled(*seats, **more)
    assert cause in str(refused.value)


def test_the_rules_screen_follows_the_profile():
    def screen(way):
        sheet = POKER.rule_sheet(way)
        return {
            str(part.title): [*map(str, part.lines), *(tuple(map(str, row)) for row in part.rows)]
            for part in sheet
        }

    usual, changed = screen(settings()), screen(settings("casino", bonus_pays={"flush": 6, "straight": None}))
    assert "There is no commission" in usual["A round"]
    assert "Commission is 5% of a win, rounded down to a multiple of 0.01" in changed["A round"]
    assert ("Straight", "2 to 1") in usual["Bonus"]
    assert changed["Bonus"][-3:] == [
        ("Flush", "6 to 1"),
        ("Full house", "5 to 1"),
        ("Three of a kind", "3 to 1"),
    ]
    assert "Envy" not in usual
    assert ("Five aces", "250.00") in changed["Envy"]
    assert ("One pair", "Top singles") in changed["House way (trump-plaza)"]


def table(deck, banking, chosen):
    """A full table, where seats in `chosen` put their first two cards in front."""
    hands = [deck[at : at + 7] for at in range(0, 49, 7)]
    seats = [
        seat(at, " ".join(hands[at]), 1001 * at, 500, low=" ".join(hands[at][:2]) if at in chosen else None)
        for at in range(1, 7)
    ]
    if banking:
        del seats[2]["bets"]["main"]
    return seats, {"dealer": " ".join(hands[0]), "banker": banking and {"seat": 3, "bank": 99999, **banking}}


@tries(derandomize=True, deadline=None, max_examples=300)
@given(
    st.randoms(use_true_random=True),
    st.sampled_from([None, {"house_wager": 777}, {"co_bank": True}]),
    st.sampled_from(["flamingo", "trump-plaza"]),
)
def test_nets_add_up_and_neither_card_order_nor_suit_names_matter(rng, banking, way):
    deck, chosen = rng.sample(DECK_WITH_JOKER.pieces, 49), rng.sample(range(1, 7), 2)
    seats, more = table(deck, banking, chosen)
    first = settled(*seats, **more, settings={"house_way": way})
    assert first["house_net"] + sum(nets(first)) == 0
    assert all(
        each["net"] == sum(wager["net"] for wager in each["wagers"].values()) for each in first["seats"]
    )

    for each in seats:
        each["hand"] = " ".join(rng.sample(each["hand"].split(), 7))
    assert settled(*seats, **more, settings={"house_way": way}) == first

    suits = dict(zip(SUITS, rng.sample(SUITS, 4), strict=True), K="K")
    seats, more = table([card[0] + suits[card[1]] for card in deck], banking, chosen)
    renamed = settled(*seats, **more, settings={"house_way": way})
    assert [(each["wagers"], each["why"]) for each in renamed["seats"]] == [
        (each["wagers"], each["why"]) for each in first["seats"]
    ]
