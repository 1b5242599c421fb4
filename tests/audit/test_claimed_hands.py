"""A Russian Poker box that shows its cards to claim a side bet."""

import pytest

from table_assist.audit.fairness.sample import sample_of
from table_assist.audit.history.replay import replay
from table_assist.games.engine.steps import Choice
from table_assist.games.profiles.profile import load_profile
from table_assist.reports.queries.sql import open_site_database
from table_assist.rounds import commands
from table_assist.rounds.progress import progress_of
from tests.support.casino import Dealer

FLUSH = "KS QS JS TS 9S"


@pytest.fixture
def claimed(floor):
    """A table with no shoe, where seat 1 has shown its cards, and swapped the nine for the ace."""
    dealer = Dealer(floor, profile=load_profile("russian-poker", "european"), feed=None)
    dealer.bet({1: {"ante": 1000, "bonus": 100}})
    dealer.tap(commands.CloseBets)
    dealer.tap(commands.FinishDeal)
    dealer.tap(commands.EnterPieces, "dealer:up", "2C")
    dealer.tap(commands.Decide, {1: Choice("claim")})
    dealer.tap(commands.Turn)
    dealer.tap(commands.EnterPieces, "1", FLUSH)
    for option in ("exchange-1", "9S"):
        dealer.tap(commands.Decide, {1: Choice(option)})
    dealer.tap(commands.FinishDeal)
    dealer.tap(commands.Decide, {}, rest=True)
    for place, cards in {"dealer": "3H 3D 9C JD", "1:drawn": "AS"}.items():
        dealer.tap(commands.Turn)
        dealer.tap(commands.EnterPieces, place, cards)
    return dealer


def test_it_is_no_sample_for_fairness_since_only_good_hands_are_shown(floor, claimed):
    sample = sample_of(progress_of(floor.pit.round_at("T1")))
    assert (sample.pieces, sample.seats) == (["2C"], [])


def test_the_replay_keeps_its_discard_apart_from_its_hand(floor, claimed):
    claimed.pay()
    with open_site_database(floor.folder) as books:
        spot = replay(books, books.chain, *books.sites, "T1-1").steps[-1].spots[-1]
    assert (spot.up, spot.discarded) == (["KS", "QS", "JS", "TS", "AS"], ["9S"])
