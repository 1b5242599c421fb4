import pytest

from table_assist.core import Refusal
from table_assist.core.files import parse_toml

GOOD = """cap = 2500000
lines = [
  { seat = "five aces", pays = "5 to 1" },
  # The rest
  { seat = "pair, no joker", pays_sum = 2500 },
]

[bets.red]
envy = true
meter = { name = "red", gains_percent = 25 }
"""


@pytest.mark.parametrize(
    ("good", "typed", "cause", "line"),
    [
        ('"five aces"', "“five aces”", "straight quotes", 3),
        ('aces"', "aces”", "straight quotes", 3),
        ('aces"', "aces", "a quote is never closed", 3),
        ('1" },', '1" }', "a comma is missing at the end", 3),
        ('aces",', 'aces"', "a comma is missing between", 3),
        ('1" },', '1", },', "a comma too many", 3),
        ('aces", ', 'aces",\n', "must stay on one line", 3),
        ('1" },', '1",', "must stay on one line", 3),
        ("},\n]", "},", "needs a closing ]", 5),
        ('"5 to 1"', "5 to 1", "text in quotes", 3),
        ("2500000", "25,000", "whole cents", 1),
        ("2500000", "$25000", "whole cents", 1),
        ("2500 }", "2,500 }", "whole cents", 5),
        ("25 }", "25% }", "a plain number", 10),
        ("true", "True", "small letters", 9),
        ("bets.red", "bets.red hot", "no spaces", 8),
        ("envy = true", "envy = true\nenvy = false", "given twice", 10),
        ("envy = true", "[bets.red]", "given twice", 9),
    ],
)
def test_a_usual_mistake_is_named_at_the_line_to_mend(good, typed, cause, line):
    with pytest.raises(Refusal, match=f"{cause}.*line {line}") as refused:
        parse_toml(None, GOOD.replace(good, typed, 1))
    assert refused.value.line == line
