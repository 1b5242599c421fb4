"""Profiles that a casino might write, each with side bets that no code knows."""

from table_assist.games.profiles.profile import load_profile
from tests.support.casino import DEALERS

MARKED_UP = "=<b>Dragon</b> {x}"
LONG = "The Emperor's Golden Lotus Pair Fortune"

PAI_GOW = f"""
game = "pai-gow-poker"
base = "casino"
table_max_payout = 300000

[side_bets]
bonus = false
progressive = true

[side_bets.dragon]
title = "{MARKED_UP}"
limits = [100, 2500]
max_payout = 50000
lines = [
  {{ name = "quads for both", seat = "four of a kind", dealer = "four of a kind", pays = "5000 to 1" }},
  {{ seat = "four of a kind or better", pays = "25 to 1", envy = 500 }},
  {{ seat = "straight or better", pays = "3 to 2" }},
]

[side_bets.lotus]
title = "{LONG}"
limits = [500, 10000]
lines = [
  {{ seat = "royal flush", pays_sum = 100000 }},
  {{ seat = "full house or better", pays_sum = 5000 }},
  {{ seat = "three of a kind", pays = "push" }},
]

[side_bets.low_front]
title = "Dealer's Weak Front Hand Protection Plus"
limits = [100, 5000]
lines = [{{ dealer_low = "no pair, 9-high or lower", pays = "7 to 1" }}]
"""

_ONE_BET = """
game = "{game}"
[side_bets.dragon]
title = "{title}"
limits = [200, 2500]
lines = [{lines}]
"""
_LINES = {
    "pai-gow-tiles": (
        '{ seat = "two pairs", dice = "triple", pays_sum = 90000 }',
        '{ dice = "odd total", pays = "1 to 2" }',
    ),
    "big-raise-stud": (
        '{ seat = "three of a kind", community = "pair", pays_sum = 90000 }',
        '{ seat = "pair", pays = "7 to 2" }',
    ),
    "russian-poker": (
        '{ seat = "flush", dealer = "full house", pays_sum = 90000 }',
        '{ seat = "pair", pays = "1 to 2" }',
    ),
}


def own_profile(folder, game="pai-gow-poker"):
    """Write the game's profile to a file, and load it. Each has the side bet `dragon`."""
    file = folder / f"our-{game}.toml"
    file.write_text(
        _ONE_BET.format(game=game, title=MARKED_UP, lines=", ".join(_LINES[game]))
        if game in _LINES
        else PAI_GOW
    )
    return load_profile(game, str(file))


# At every seat, all four side bets. Seat 1 wins a share of the meter, and the two quads reach both caps.
EVERY_BET = {"main": 12500, "progressive": 100, "dragon": 2500, "lotus": 10000, "low_front": 5000}
BIG_HANDS = {1: "AS AH AD AC JK 8D 4S", 2: "QS QH QD QC JC JD 2H", 3: "TS TH TD 8S 6H 4C 2D", 7: DEALERS}
