import pytest

from table_assist import Refusal
from table_assist.core.messages import worded
from table_assist.games import GAMES
from table_assist.games.profiles.profile import built_in_profiles, load_profile
from table_assist.games.profiles.reference import phrase_groups
from table_assist.games.profiles.trial import entries, try_hands

QUEEN_HIGH, FLUSH = "QD TC 8D 7H 5C 3D 2H", "AS KH KD 9S 7S 4S 2S"
DICE_BET = {"side_bets": {"lucky": {"limits": [1, 2], "lines": [{"dice": "triple", "pays": 30}]}}}


def paid(trial):
    return {each.name: each.needs or each.pays for each in worded(trial).side_bets}


def test_a_trial_gives_the_line_that_fires_and_what_each_side_bet_pays():
    profile = load_profile("pai-gow-poker", "queen-high", {"house_way": "foxwoods"})
    trial = try_hands(profile, {"seat": FLUSH.lower(), "dealer": QUEEN_HIGH})
    seat, dealer = trial.hands
    assert (seat.split.low, dealer.split.low) == (("KH", "KD"), ("TC", "8D"))
    assert [profile.settings.house_way_lines[each.number - 1].sentence for each in trial.hands] == [
        seat.split.rule,
        dealer.split.rule,
    ]
    assert paid(trial) == {"bonus": "4 to 1", "insurance": "Loses", "queen_high": "50 to 1"}
    assert "queen-high" in str(trial.pushing_rule).lower()


def test_a_side_bet_says_what_more_it_needs():
    profile = load_profile("pai-gow-tiles", settings=DICE_BET)
    assert paid(try_hands(profile, {"seat": "6-6 5-4 4-4 3-2"})) == {"lucky": ["The dice"]}
    assert paid(try_hands(profile, {"dice": "4, 4, 4"})) == {"lucky": "30 to 1"}
    with pytest.raises(Refusal, match="three dice"):
        try_hands(profile, {"dice": "4 4 7"})


def test_an_exception_has_no_line_number():
    listed = {"house_way_exceptions": [{"hand": "6-6 6-6 2-1 2-2", "low": "6-6 2-2"}]}
    [hand] = try_hands(load_profile("pai-gow-tiles", settings=listed), {"seat": "6-6 6-6 2-1 2-2"}).hands
    assert hand.number is None


@pytest.mark.parametrize(
    ("hands", "words"),
    [({"seat": "AS KS"}, "must be 7, not 2"), ({"seat": FLUSH, "dealer": FLUSH}, "already in")],
)
def test_hands_that_cannot_be_dealt_are_refused(hands, words):
    with pytest.raises(Refusal, match=words):
        try_hands(load_profile("pai-gow-poker", "queen-high"), hands)


@pytest.mark.parametrize(
    ("game", "name"), [(game, name) for game in GAMES for name in built_in_profiles(game)]
)
def test_every_built_in_profile_can_be_tried_and_has_phrases(game, name):
    profile = load_profile(game, name)
    size = {"pai-gow-poker": 7, "pai-gow-tiles": 4, "big-raise-stud": 3, "russian-poker": 5}[game]
    pieces = profile.game.pack.pieces
    hands = {each: " ".join(pieces[at * 9 :][:size]) for at, each in enumerate(entries(profile))}
    trial = try_hands(profile, hands)
    assert [each.name for each in trial.side_bets if each.pays] == list(profile.side_bets)
    assert bool(trial.hands) == bool(profile.game.house_way)
    assert all(group.phrases for group in phrase_groups(profile))
