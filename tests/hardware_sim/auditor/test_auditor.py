import json
from fractions import Fraction
from itertools import combinations
from random import Random

import pytest

import table_assist
from hardware_sim.auditor import Auditor, Terms, big_raise_stud, poker, tiles
from hardware_sim.auditor import due as due_before_shares
from hardware_sim.auditor import russian_poker as russian
from hardware_sim.casino.dealt_round import Bank, RealFelt, SeatDecision
from hardware_sim.casino.floor_plan import TablePlan


def terms(game, base="default", **settings):
    return TablePlan("T", "T", game, base=base, settings=settings).terms


def due(terms, felt):
    return {seat: net for seat, net in due_before_shares(terms, felt).nets.items() if net}


def laid(bets, pieces, **more):
    return RealFelt([], bets, pieces={place: text.split() for place, text in pieces.items()}, **more)


@pytest.mark.parametrize(
    ("hand", "listed", "any_second"),
    [
        ("AS AH KD KC 7S", 2, 2),
        ("AS AH 7D 7C KS", 3, 3),
        ("9S 9H AD KC 2S", 2, 2),
        ("9S 9H 7D 7C 2S 2H", 3, 4),
        ("9S 9H 9D AC KS", 4, 4),
        ("9S 8H 7D 6C 5S 5H", 5, 8),
        ("9S 8H 7D 6C 5S 4H", 8, 8),
        ("AS AH AD KC KS KH", 14, 14),
        ("7S 7H 7D 7C 2S 2H", 27, 27),
        ("AS KS QS JS TS", 100, 100),
        ("AS KS QS JS TS 9S", 150, 150),
        ("AS QH 9D 5C 3S", 0, 0),
    ],
)
def test_russian_poker_pays_the_two_combinations(hand, listed, any_second):
    paid = [russian.odds(terms("russian-poker", profile), hand.split()) for profile in ("default", "classic")]
    assert paid == [listed, any_second]


@pytest.mark.parametrize(
    ("hand", "odds"),
    [
        ("AS 2S 3S 4S 5S 6S 7S", 8000),
        ("AS KS QS JS JK KH QH", 2000),
        ("8S 9S TS JK QS KS AS", 1000),
        ("AS AH AD AC JK 2S 3H", 400),
        ("AS KS QS JS JK KH QD", 150),
        ("9S 9H 9D 8C 7S 6H 5D", 3),
        ("KS KH TD TC JK 2S 5H", -1),
    ],
)
def test_the_pai_gow_bonus_pays_its_best_line(hand, odds):
    assert paid_to_one(terms("pai-gow-poker").side_bets["bonus"], hand.split()) == odds


def paid_to_one(bet, hand):
    line = bet.line_for({"seat": hand})
    return line.pays.figure if line else -1


@pytest.mark.parametrize(
    ("hand", "odds"),
    [
        *(("AS KS QS JS TS", 500), ("5S 4S 3S 2S AS", 100), ("7S 7H 7D 7C 2S", 40), ("7S 7H 7D 2C 2S", 8)),
        *(("AS 9S 7S 4S 2S", 6), ("9S 8H 7D 6C 5S", 4), ("7S 7H 7D 3C 2S", 3), ("7S 7H 3D 3C 2S", 2)),
        *(("TS TH 4D 3C 2S", 1), ("9S 9H 4D 3C 2S", 0), ("6S 6H 4D 3C 2S", 0), ("5S 5H 4D 3C 2S", -1)),
    ],
)
def test_big_raise_stud_pays_by_the_rule_sheet(hand, odds):
    assert big_raise_stud.odds(terms("big-raise-stud"), hand.split()) == odds


def test_tiles_have_102_strengths():
    assert len({tiles.strength(two) for two in combinations(tiles.TILES, 2)}) == 102


def test_the_three_card_bonus_loses_512_in_22100():
    bonus = terms("big-raise-stud").side_bets["bonus"]
    assert sum(paid_to_one(bonus, three) for three in combinations(poker.DECK, 3)) == -512


def test_a_banker_pays_commission_once_on_the_net_win():
    felt = laid(
        {1: {"main": 4000}, 2: {"main": 2000}, 3: {"bank": 16_000}},
        {"1": "6-6 6-6 1-1 1-1", "2": "6-5 6-4 6-1 4-1", "3": "5-5 5-5 3-3 3-3", "dealer": "6-5 6-4 6-1 3-2"},
        bank=Bank(3, 10_000, shared=False),
    )
    assert due(terms("pai-gow-tiles"), felt) == {1: 3800, 2: -2000, 3: 7600}


def test_a_short_bank_is_used_up_from_the_action_seat():
    felt = laid(
        {1: {"main": 1000}, 3: {"bank": 5000}, 4: {"main": 4000}, 5: {"main": 3000}},
        {"1": "6-6 6-6 4-4 4-4", "3": "5-5 5-5 3-3 3-3", "4": "1-1 1-1 3-1 3-1"}
        | {"5": "6-5 6-4 6-1 4-1", "dealer": "6-5 6-4 6-1 3-2"},
        bank=Bank(3, 0, shared=False, action=5),
    )
    assert due(terms("pai-gow-tiles", "card-room"), felt) == {5: -3100, 4: 1900, 1: -100, 3: 900}


def test_two_winners_share_a_meter_from_the_dealers_right_and_a_void_restores_it():
    face_up, auditor = terms("pai-gow-poker", "face-up"), Auditor()
    hands = {"1": "2H 3H 4H 5H 6H 7H 8H", "2": "AS AH AD AC JK 2S 3S", "dealer": "KS KD 9H 7C 5D 3C 2C"}
    felt = laid({seat: {"main": 1000, "progressive": 103} for seat in (1, 2)}, hands, bets_closed=True)
    auditor.follow_meters("T-1", face_up, felt, at_payout=False)
    assert auditor.meters.levels == {"progressive": Fraction("1000041.2")}
    auditor.follow_meters("T-1", face_up, felt, at_payout=True)
    assert auditor.meters.levels == {"progressive": Fraction("1000000.2")}
    auditor.record_round("T-1", face_up, felt)
    mains = due(terms("pai-gow-poker"), laid({seat: {"main": 1000} for seat in (1, 2)}, hands))
    paid = {1: mains.get(1, 0) + 900_037 - 103, 2: mains.get(2, 0) + 100_004 - 103}
    auditor.check([json.dumps({"type": "round_settled", "stream": "T-1", "data": {"paid": paid}}).encode()])
    assert auditor.wrong == {}
    felt.voided = True
    auditor.follow_meters("T-1", face_up, felt, at_payout=False)
    assert auditor.meters.levels == {"progressive": 1_000_000}


# Fair shuffles seldom reach the top of a pay table. Thin packs reach it all the time.
THIN_PACKS = [
    [card for card in poker.DECK if card[0] in "TJQKA"],
    [card for card in poker.DECK if card[1] == "S" or card[0] in "AK"],
    [card for card in poker.DECK if card[0] in "A23456"],
]


@pytest.mark.parametrize("pack", THIN_PACKS)
def test_it_agrees_with_resolve_on_rare_pai_gow_hands(pack):
    random, casino = Random(1), terms("pai-gow-poker", "casino")
    for _ in range(60):
        cards = random.sample([*pack, "JK", *(card for card in ("8H", "8D") if card not in pack)], 21)
        hands = {"1": " ".join(cards[:7]), "2": " ".join(cards[7:14]), "dealer": " ".join(cards[14:])}
        bets = {"main": 1234, "bonus": 500}
        seats = [{"seat": seat, "bets": bets, "hand": hands[str(seat)]} for seat in (1, 2)]
        seats[0]["low"] = " ".join(cards[:2])
        round = {"game": casino.game, "profile": "casino", "dealer": {"hand": hands["dealer"]}}
        assert due(casino, laid({1: bets, 2: bets}, hands, lows={1: cards[:2]})) == nets(round, seats)


@pytest.mark.parametrize("pack", THIN_PACKS)
def test_it_agrees_with_resolve_on_rare_stud_hands(pack):
    random, stud = Random(2), terms("big-raise-stud", max_payout=90_000)
    for _ in range(200):
        cards = random.sample(pack, 5)
        hand, community, bets = " ".join(cards[:3]), " ".join(cards[3:]), {"ante": 500, "bonus": 100}
        felt = laid(
            {1: bets}, {"1": hand, "community": community}, decisions={"raise": {1: SeatDecision("raise-3")}}
        )
        round = {"game": stud.game, "settings": {"max_payout": 90_000}, "community": community}
        assert due(stud, felt) == nets(round, [{"seat": 1, "bets": bets, "hand": hand, "raise": 3}])


@pytest.mark.parametrize("pack", THIN_PACKS)
@pytest.mark.parametrize("profile", ["default", "classic"])
def test_it_agrees_with_resolve_on_rare_russian_hands(pack, profile):
    random, table = Random(3), terms("russian-poker", profile)
    dealer = {"dealer": "7H 7D 8C 9D", "dealer:up": "8H"}
    decisions = {"draw": {1: SeatDecision("sixth")}, "play": {1: SeatDecision("bet")}}
    for _ in range(150):
        hand = " ".join(random.sample(pack, 6))
        round = {"game": table.game, "profile": profile, "dealer": {"hand": " ".join(dealer.values())}}
        seat = {"seat": 1, "bets": {"ante": 500}, "hand": hand, "draw": "sixth"}
        felt = laid({1: {"ante": 500}}, dealer | {"1": hand}, decisions=decisions)
        assert due(table, felt) == nets(round, [seat])


def nets(round, seats):
    settled = table_assist.resolve(round | {"seats": seats})
    return {seat["seat"]: seat["net"] for seat in settled["seats"] if seat["net"]}


@pytest.mark.parametrize(
    ("shown", "wrong"),
    [
        ({"places": [{"place": "1", "faces": ["AS", None]}], "say": "Discard KD"}, False),
        ({"places": [{"place": "2", "faces": ["QH", "JC"]}]}, True),
        ({"places": [{"place": "1", "faces": ["AS", "AS"]}]}, True),
        ({"places": [{"place": "2", "faces": ["AS"]}]}, True),
        ({"places": [], "say": "The house way puts QH in front"}, True),
        ({"places": [], "undo": {"command": "x-QH-y"}}, False),
    ],
)
def test_a_face_may_be_shown_only_where_it_lies_face_up(shown, wrong):
    auditor = Auditor()
    auditor.watch("T-1", terms("pai-gow-poker"), laid({}, {"1": "AS KD", "2": "QH JC"}, face_up={"1"}), shown)
    assert bool(auditor.wrong) == wrong


@pytest.mark.parametrize(("low", "finding"), [(["AS", "AH"], "fouls"), (["AS", "2C"], "no low hand")])
def test_a_house_way_that_is_not_legal_is_wrong(low, finding):
    casino, auditor = terms("pai-gow-poker"), Auditor()
    felt = laid({1: {"main": 100}}, {"dealer": "AS AH 9D 7C 5S 3H 2D"})
    auditor.record_round("T-1", Terms(casino.game, casino.settings, lambda hand: low), felt)
    assert finding in auditor.wrong["T-1"]


def test_a_round_must_be_in_both_the_ledger_and_the_auditors_notes():
    auditor = Auditor()
    auditor.record_round("T-1", terms("russian-poker"), RealFelt([], voided=True))
    auditor.check([json.dumps({"type": "round_voided", "stream": "T-2", "data": {"paid": {}}}).encode()])
    assert auditor.wrong.keys() == {"T-1", "T-2"}
