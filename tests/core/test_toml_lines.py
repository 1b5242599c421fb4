import tomllib

import pytest

from table_assist.core.toml_lines import key_lines, line_of

TEXT = '''# A comment with [brackets], "quotes" and = signs
Game = "x # not a comment"
note = """
fake = 1
[not.a.table]
"""
rate = 4.5
pays.Full-House = 6
lines = [
  # first
  { when = 'a, b]', front = "c \\" }" },

  { when = "d", deep = { list = [1,
     2] } },
]
[ side_bets . "Lucky Dice" ]
limits = [1, 2]
[[side_bets."Lucky Dice".lines]]
pays = 1
[[side_bets."Lucky Dice".lines]]
pays = 2
[side_bets."Lucky Dice".lines.extra]
when = 1979-05-27 07:32:00.5
[[way]]
last = true'''


@pytest.mark.parametrize(
    ("key", "line"),
    [
        (("game",), 2),
        (("fake",), None),
        (("not",), None),
        (("rate",), 7),
        (("pays", "full_house"), 8),
        (("lines",), 9),
        (("lines", 0, "front"), 11),
        (("lines", 1, "when"), 13),
        (("lines", 1, "deep", "list", 1), 14),
        (("lines", 1, "absent"), 13),
        (("side_bets", "lucky_dice"), 16),
        (("side_bets", "lucky_dice", "limits", 1), 17),
        (("side_bets", "lucky_dice", "lines", 0), 18),
        (("side_bets", "lucky_dice", "lines", 1, "pays"), 21),
        (("side_bets", "lucky_dice", "lines", 1, "extra", "when"), 23),
        (("way", 0, "last"), 25),
        ((), None),
    ],
)
def test_a_key_is_found_however_it_is_written(key, line):
    assert tomllib.loads(TEXT)
    assert line_of(key_lines(TEXT), key) == line
