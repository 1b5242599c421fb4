import pytest

from table_assist.core.validation import nearest

KEYS = ("low", "main", "dealing", "commission_percent", "player_banking", "envy_pays", "house_way")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("lwo", "low"),
        ("mian", "main"),
        ("Dealling", "dealing"),
        ("comission_percent", "commission_percent"),
        ("commission", "commission_percent"),
        ("player", "player_banking"),
        ("max_payout", ""),
        ("colour", ""),
        ("banana", ""),
        ("x", ""),
        ("", ""),
    ],
)
def test_a_name_is_suggested_only_when_it_is_near(typed, meant):
    assert nearest(typed, KEYS) == meant
