import pytest

from table_assist.core import Refusal
from table_assist.games.conditions.phrases import plain
from table_assist.games.conditions.ranges import read_ranks
from table_assist.games.side_bets.card_phrases import WORDS


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        ("  Three  of a Kind. ", "three of kind"),
        ("THREE OF A KIND", "three of kind"),
        ("A pair of 7\u2013T", "pair of 7-t"),
        ("ｆｕｌｌ_ｈｏｕｓｅ", "full house"),
        ("an ace-high pai gow", "ace-high pai gow"),
        ("holds a 7", "holds 7"),
        ("holds a king", "holds king"),
        ("holds A 7", "holds a 7"),
        ("holds a k", "holds a k"),
        ("A high", "a high"),
        ("a or k", "a or k"),
    ],
)
def test_an_article_is_dropped_and_an_ace_is_not(typed, read):
    assert plain(typed) == read


@pytest.mark.parametrize(
    ("text", "ranks"),
    [
        ("k or a", {13, 14}),
        ("7-t", {7, 8, 9, 10}),
        ("7 - 10", {7, 8, 9, 10}),
        ("jacks to kings", {11, 12, 13}),
        ("fours or lower", {2, 3, 4}),
        ("q or higher", {12, 13, 14}),
        ("2s thru 4s", {2, 3, 4}),
        ("k+", {13, 14}),
        ("2-3 or aces", {2, 3, 14}),
        ("sixes/10s", {6, 10}),
    ],
)
def test_ranks(text, ranks):
    assert read_ranks(text) == ranks


@pytest.mark.parametrize(
    ("text", "cause"), [("a-k", "runs downwards"), ("11", "'11' is not a rank"), ("7-", "not a list")]
)
def test_ranks_that_could_be_misread_are_refused(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_ranks(text)


@pytest.mark.parametrize(
    ("typed", "ending"),
    [("flsh", "the nearest is 'flush'."), ("stright flush", "is 'straight flush'."), ("banana", "phrase.")],
)
def test_only_a_near_phrase_is_suggested(typed, ending):
    with pytest.raises(Refusal) as refused:
        WORDS.read(typed)
    assert str(refused.value).endswith(ending)
