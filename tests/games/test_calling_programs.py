"""What a program that knows only the documented names may send, in every game."""

import pytest

import table_assist
from table_assist.core import Refusal, say
from table_assist.games.profiles.check import check_profile
from table_assist.games.profiles.profile import load_profile

ROUNDS = {
    "pai-gow-poker": (
        {"dealer": {"hand": "KS KD 9H 7C 5D 3S 2C"}},
        {"bets": {"main": 100}, "hand": "AS AD QH JC 8D 4S 2H"},
    ),
    "pai-gow-tiles": (
        {"dealer": {"hand": "6-5 6-5 5-4 6-2"}},
        {"bets": {"main": 100}, "hand": "6-6 6-6 1-1 1-1"},
    ),
    "big-raise-stud": ({"community": "2C 9D"}, {"bets": {"ante": 100}, "hand": "3S 3D 3H", "raise": 1}),
    "russian-poker": (
        {"dealer": {"hand": "AS KD 9H 7C 2D"}},
        {"bets": {"ante": 100}, "hand": "3S 4D 5H 6C 7D"},
    ),
}


def round_of(game, bets=(), **more):
    table, seat = ROUNDS[game]
    return {"game": game, **table, "seats": [seat | {"seat": 1, "bets": seat["bets"] | dict(bets)}], **more}


def refusal_of(round):
    with pytest.raises(Refusal) as raised:
        table_assist.resolve(round)
    return raised.value.code, str(raised.value)


@pytest.mark.parametrize("stake", [100, 0, None, "5"])
@pytest.mark.parametrize("game", ROUNDS)
def test_an_unknown_wager_is_named_whatever_its_stake(game, stake):
    code, message = refusal_of(round_of(game, {"lucky": stake}))
    assert code == "unknown_field"
    assert message.startswith("Seat 1: 'bets.lucky' is not a known key")


@pytest.mark.parametrize("game", ROUNDS)
def test_a_bad_stake_on_a_known_wager_is_a_bad_value(game):
    [own] = ROUNDS[game][1]["bets"]
    assert refusal_of(round_of(game, {own: 0}))[0] == "bad_value"


def test_a_tile_bankers_main_wager_may_be_null_as_released():
    round = round_of("pai-gow-tiles", banker={"seat": 2, "bank": 100, "house_wager": 0})
    round["seats"].append({"seat": 2, "bets": {"main": None}, "hand": "4-4 4-4 3-1 3-1"})
    assert [seat["net"] for seat in table_assist.resolve(round)["seats"]] == [95, -100]
    assert refusal_of(round_of("pai-gow-tiles", {"main": None}))[0] == "no_main_wager"


def test_dice_at_a_table_that_shakes_none_are_refused_with_the_keys_that_it_takes():
    code, message = refusal_of(round_of("pai-gow-poker", dice=[1, 2, 3]))
    assert (code, message) == (
        "unknown_field",
        "'dice' is not a known key: use seats, dealer, banker, meters.",
    )


@pytest.mark.parametrize("game", ROUNDS)
def test_a_cap_for_the_whole_floor_may_be_sent_to_a_table_with_no_side_bet(game):
    capped = round_of(game, settings={"table_max_payout": 1})
    assert table_assist.resolve(capped) == table_assist.resolve(round_of(game))


def test_a_check_warns_of_a_cap_with_nothing_to_cap():
    [warning] = check_profile(load_profile("pai-gow-tiles", settings={"table_max_payout": 500_000})).warnings
    assert warning.key == ("table_max_payout",)
    assert "this profile has none" in say(warning.say)


def test_a_built_in_profile_may_be_named_with_its_game_as_in_profile_check():
    full, short = (round_of("pai-gow-poker", profile=name) for name in ("pai-gow-poker/casino", "casino"))
    assert table_assist.resolve(full) == table_assist.resolve(short)
    assert refusal_of(round_of("pai-gow-poker", profile="pai-gow-tiles/card-room"))[0] == "unknown_profile"
