import numpy as np
import pytest

from table_assist.games.poker_hands.five_cards import RANK_OF, Category, category, strength
from table_assist.games.profiles.profile import load_profile
from table_assist.games.russian_poker import odds, strategy
from table_assist.games.russian_poker.ranking import highest, qualifies, read_hand
from table_assist.pieces.cards import DECK, parse_cards


@pytest.mark.parametrize(
    ("hand", "up_card", "kept", "drawn"),
    [
        ("7S 7H 4D 4C 2S", 5, "7S 7H 4D 4C 2S", 0),
        ("7S 7H 7D 4C 2S", 5, "7S 7H 7D", 2),
        ("KS JS 7S 4S 4D", 5, "KS JS 7S 4S 4D", 1),
        ("5S 6H 7D 8C KS", 5, "5S 6H 7D 8C KS", 1),
        ("5S 6H 7D 9C 9S", 5, "5S 6H 7D 9C 9S", 1),
        ("7S 7H KD 4C 2S", 5, "7S 7H KD 4C 2S", 0),
        ("KS QS TS 4C 4D", 5, "KS QS TS", 2),
        ("6S 6H KD 4C 2S", 5, "6S 6H", 3),
        ("AS KH 9D 4C 2S", 5, "AS KH", 3),
        ("QS 9H 7D 4C 2S", 13, "QS 9H 7D 4C 2S", 0),
        ("QS 9H 7D 4C 2S", 12, "QS", 4),
        ("TS 9H 7D 4C 2S", 12, "", 5),
    ],
)
def test_the_player_draws_as_stated(hand, up_card, kept, drawn):
    assert strategy.draw(parse_cards(hand), up_card) == (list(parse_cards(kept)), drawn)


def as_a_round(settings, deal, blind):
    hand, dealer, stock = deal[odds.HAND], deal[odds.DEALER], deal[odds.DRAWN]
    stands = blind or (bool(settings.mains_push_when) and dealer[-1][0] == "2")
    kept, drawn = (hand, 0) if stands else strategy.draw(hand, RANK_OF[dealer[-1]], settings.fewest_exchanged)
    held = [card if card in kept else new for card, new in zip(hand, stock, strict=True)]
    held += stock[:1] if drawn == 1 else []
    worth = read_hand(settings, held)
    holds_up_card = any(card[0] == dealer[-1][0] for card in held)
    bets = (
        stands or category(worth.strength) >= Category.PAIR or (qualifies(worth.strength) and holds_up_card)
    )
    may_buy = not (stands or qualifies(strength(dealer)) or settings.pushing_rule(on_table(dealer)))
    buys = may_buy and worth.odds >= strategy.buys_from(settings)
    redrawn = highest(dealer)[0] if settings.redraw_same_rank else None
    bought = {"bought": next(card for card in deal[odds.BOUGHT :] if card[0] != redrawn)} if buys else {}
    box = {"seat": 1, "bets": {"ante": 1}, "hand": " ".join(held), "fold": not bets, "buys_for_dealer": buys}
    return {
        "dealer": {"hand": " ".join(dealer), "up_card": dealer[-1]} | bought,
        "seats": [box | {"draw": {0: "none", 1: "sixth"}.get(drawn, "exchange"), "blind": blind}],
    }


def on_table(dealer):
    return {"dealer": dealer, "up_card": dealer[-1:]}


HOUSE = {
    "redraw_same_rank": True,
    "fewest_exchanged": 3,
    "mains_push_when": [{"up_card": "holds 2"}, {"dealer": "queen-high", "up_card": "all red"}],
}


@pytest.mark.parametrize(
    ("name", "settings", "blind"),
    [("default", {}, False), ("classic", {}, False), ("european", HOUSE, False), ("european", {}, True)],
)
@pytest.mark.exhaustive
def test_each_simulated_round_comes_to_what_the_table_would_pay(name, settings, blind):
    profile = load_profile("russian-poker", name, settings)
    deals = odds.deal(np.random.default_rng(7), 8000, redraws=profile.settings.redraw_same_rank)
    cards = ([DECK.pieces[card] for card in deal] for deal in deals.tolist())
    rounds = [as_a_round(profile.settings, deal, blind) for deal in cards]
    assert blind or sum("bought" in round["dealer"] for round in rounds) > 20
    paid = [profile.settle(round).seats[0].net for round in rounds]
    assert odds.Player(profile.settings).play(deals, blind=blind).net.tolist() == paid


def test_the_par_sheet_of_european():
    sheet = odds.par_sheet(load_profile("russian-poker", "european").settings, 20_000)
    bonus = sheet["bonus"]
    assert [outcome.count for outcome in bonus.outcomes] == [4, 36, 624, 3744, 5108, 10_200, 2_579_244]
    assert (bonus.method, bonus.edge) == ("exact", 1_506_964 / 2_598_960)
    assert "Played blind" in sheet["ante"].strategy
    assert sheet["insurance"].strategy.startswith("Every three of a kind or better")
    from_a_flush = odds.par_sheet(load_profile("russian-poker", "classic").settings, 20_000)["insurance"]
    assert sheet["insurance"].standard_error < from_a_flush.standard_error


def test_every_card_is_as_likely_in_every_place():
    deals = odds.deal(np.random.default_rng(7), 52_000)
    counts = np.array([np.bincount(place, minlength=52) for place in deals.T])
    # Five standard deviations.
    assert np.abs(counts - 1000).max() < 157


def test_the_par_sheet_is_seeded_and_states_its_error():
    settings = load_profile("russian-poker").settings
    sheet = odds.par_sheet(settings, 20_000)
    assert sheet == odds.par_sheet(settings, 20_000)
    ante = sheet["ante"]
    assert (list(sheet), ante.method) == (["ante", "insurance"], "simulated")
    assert sum(outcome.count for outcome in ante.outcomes) == 20_000
    assert sum(outcome.returns for outcome in ante.outcomes) == pytest.approx(-ante.edge)
    assert ante.standard_error == pytest.approx(ante.standard_deviation / 20_000**0.5)
    assert "Never insure" in ante.strategy


def test_a_generous_pay_table_favours_the_player():
    settings = load_profile("russian-poker", settings={"pays": {"pair": 2}}).settings
    ante = odds.par_sheet(settings, 20_000)["ante"]
    assert ante.edge < -5 * ante.standard_error
