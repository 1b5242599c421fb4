import pytest
from msgspec import to_builtins

from table_assist.core import Refusal
from table_assist.games.profiles.profile import load_profile
from tests.support.games.stud_rounds import sheet_text, wagers


def profile(**settings):
    return load_profile("big-raise-stud", settings=settings)


def box(hand=None, raised=1, bonus=None, **more):
    bets = {"ante": 1000} | ({} if bonus is None else {"bonus": bonus})
    return {"seat": 3, "bets": bets, "raise": raised} | ({"hand": hand} if hand else {}) | more


def settled(seat, community="7H 2C", **settings):
    round = {"seats": [seat]} | ({"community": community} if community else {})
    return profile(**settings).settle(round).seats[0]


@pytest.mark.parametrize(
    ("hand", "community", "odds"),
    [
        ("AS KS QS", "JS TS", 500),
        ("AS 2S 3S", "4S 5S", 100),
        ("7S 7D 7C", "7H 2C", 40),
        ("7S 7D 2D", "7H 2C", 8),
        ("KH 9H 4H", "7H 2H", 6),
        ("AS 3D 4C", "5H 2C", 4),
        ("7S 7D KC", "7H 2C", 3),
        ("7S 2D KC", "7H 2C", 2),
        ("TS TD KC", "7H 2C", 1),
        ("3S 5D KC", "AH AC", 1),
        ("9S 9D KC", "7H 2C", 0),
        ("6S 6D KC", "7H 2C", 0),
        ("5S 5D KC", "7H 2C", -1),
        ("QS KD AC", "3H 2C", -1),
    ],
)
def test_the_ante_and_the_raise_are_both_paid_from_the_table(hand, community, odds):
    outcome = "win" if odds > 0 else "lose" if odds else "push"
    assert wagers(settled(box(hand, 3), community)) == {
        "ante": (1000, outcome, 1000 * odds),
        "raise": (3000, outcome, 3000 * odds),
    }


@pytest.mark.parametrize(
    ("hand", "odds"),
    [
        ("QS KS AS", 40),
        ("9S 9D 9C", 30),
        ("AS 2D 3C", 6),
        ("QS KD AC", 6),
        ("KS AS 2S", 4),
        ("3S 3D KC", 1),
        ("KS AD 2H", -1),
    ],
)
def test_the_bonus_is_decided_by_the_three_cards_and_survives_a_fold(hand, odds):
    seat = settled(box(hand, 0, bonus=500), community=None)
    assert seat.wagers["bonus"].net == 500 * odds
    assert seat.net == 500 * odds - 1000


def test_a_fold_can_be_set_to_lose_the_bonus_unseen():
    assert wagers(settled(box(None, 0, bonus=500), None, bonus_survives_fold=False)) == {
        "ante": (1000, "lose", -1000),
        "bonus": (500, "lose", -500),
    }
    assert settled(box("9S 9D 9C", 0, bonus=500), bonus_survives_fold=False).net == -1500
    assert settled(box("9S 9D 9C", 1, bonus=500), bonus_survives_fold=False).wagers["bonus"].net == 15000


def test_the_cap_is_on_the_raise_alone():
    seat = settled(box("AS KS QS", 4, bonus=5000), "JS TS", max_payout=100_000)
    assert to_builtins(seat.wagers) == {
        "ante": {"stake": 1000, "outcome": "win", "net": 500_000},
        "raise": {"stake": 4000, "outcome": "win", "net": 100_000, "uncapped": 2_000_000},
        "bonus": {"stake": 5000, "outcome": "win", "net": 200_000},
    }
    assert str(seat.why) == (
        "Royal flush: the Ante and the Raise pay 500 to 1; the Raise is capped at 1,000.00; "
        "Three Card Bonus: straight flush pays 40 to 1"
    )


def test_a_win_of_exactly_the_cap_is_not_capped():
    assert settled(box("TS TD KC", 4), max_payout=4000).wagers["raise"].uncapped is None


def test_a_blind_raise_is_returned_on_a_fold():
    seat = settled(box(None, 0, blind_raise=2), None)
    assert wagers(seat) == {"ante": (1000, "lose", -1000), "raise": (2000, "push", 0)}
    assert str(seat.why) == "Folded: the Ante loses and the blind Raise is returned"


def test_a_dead_hand_is_not_read_and_every_stake_comes_back():
    assert wagers(settled(box("AS AS nonsense", 2, bonus=500, dead=True), None)) == {
        "ante": (1000, "push", 0),
        "raise": (2000, "push", 0),
        "bonus": (500, "push", 0),
    }


@pytest.mark.parametrize(
    ("seat", "community", "settings", "says"),
    [
        ({"seat": 3, "bets": {"ante": 5}, "hand": "AS KS QS"}, "7H 2C", {}, "Seat 3: 'raise' is missing"),
        (box("AS KS QS", 5), "7H 2C", {}, "Seat 3: 'raise' must be"),
        (box("AS KS QS", True), "7H 2C", {}, "Seat 3: 'raise' must be"),
        (box("AS KS QS", bonus=0), "7H 2C", {}, "'bets.bonus' must be"),
        (box("AS KS QS") | {"bets": {"bonus": 5}}, "7H 2C", {}, "'bets.ante' is missing"),
        (box("AS KS QS", fold=True), "7H 2C", {}, "'fold' is not a known key"),
        (box("AS KS QS"), None, {}, "The community cards: .* missing"),
        (box("AS KS QS"), "7H 2C 3C", {}, "The community cards: .* must be 2"),
        (box(), "7H 2C", {}, "Seat 3: .* missing"),
        (box(None, 0, bonus=5), None, {}, "Seat 3: .* missing"),
        (box("AS KS", 0), None, {}, "Seat 3: .* must be 3"),
        (box("AS KS 7H"), "7H 2C", {}, "Seat 3: 7H is already in the community"),
        (box("AS KS JK"), "7H 2C", {}, "Seat 3: JK is not used"),
        (box("AS KS QS", bonus=5), "7H 2C", {"bonus_offered": False}, "Seat 3: .* does not offer"),
        (box("AS KS QS", 4, blind_raise=1), "7H 2C", {}, "Seat 3: a blind Raise cannot be changed"),
        (
            box("AS KS QS", blind_raise=1),
            "7H 2C",
            {"blind_raise": False, "extra_boxes_blind": False},
            "Seat 3: .* does not allow a blind Raise",
        ),
    ],
)
def test_a_round_against_the_rules_is_refused(seat, community, settings, says):
    with pytest.raises(Refusal, match=says):
        settled(seat, community, **settings)


@pytest.mark.parametrize(
    "settings",
    [{"max_payout": 0}, {"max_boxes_per_player": 8}, {"pays": {"flush": -1}}, {"pays": {"flush": 1.5}}],
)
def test_an_impossible_setting_is_refused(settings):
    with pytest.raises(Refusal, match=next(iter(settings))):
        profile(**settings)


def test_the_rules_screen_follows_the_profile():
    usual = sheet_text(profile())
    assert {"Full house: 8 to 1", "Pair of sixes to nines: Push", "Three Card Bonus"} <= set(usual)
    changed = sheet_text(profile(max_payout=5_000_000, bonus_offered=False, pays={"full_house": 9}))
    assert {"Full house: 9 to 1", "Maximum payout on a Raise: 50,000.00"} <= set(changed)
    assert "Three Card Bonus" not in changed
