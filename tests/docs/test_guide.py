"""The manager's guide, followed from the card to the table."""

import re

import pytest

from table_assist.games.profiles.check import check_house_way
from table_assist.games.profiles.compare import house_way_changes
from table_assist.games.profiles.profile import load_profile, profile_from_text
from table_assist.games.profiles.trial import try_hands
from table_assist.pit.games.proposals import ApproveProfile, ProposeProfile
from table_assist.rounds import commands
from tests.support import ROOT
from tests.support.casino import pai_gow_deck
from tests.support.pit.shift import Shift

GUIDE = (ROOT / "docs/managers/guide.md").read_text()
[TEXT] = re.findall(r"```toml\n(.*?)```", GUIDE, re.S)
TRIED = re.findall(r"\| `([^`]+)` \| `([^`]+)` \| (\d+) \|", GUIDE)


def test_the_hands_to_try_are_set_as_the_guide_says():
    found = [try_hands(profile_from_text(TEXT), {"seat": hand}).hands[0] for hand, _, _ in TRIED]
    assert len(found) == 4
    assert [(" ".join(each.split.low), str(each.number)) for each in found] == [each[1:] for each in TRIED]


@pytest.mark.exhaustive
def test_the_check_passes_with_the_guides_figures():
    harbour = profile_from_text(TEXT)
    check = check_house_way(harbour)
    assert all(line.hands for line in check.lines)
    assert f"all {check.hands:,} hands" in GUIDE
    changes = house_way_changes(load_profile("pai-gow-poker", "casino"), harbour)
    assert f"{changes.differing:,} hands are set differently" in GUIDE


def test_once_approved_a_table_deals_the_card(floor):
    table, harbour = Shift(floor), profile_from_text(TEXT)
    floor.do(ProposeProfile("Harbour", "pai-gow-poker", harbour.flattened, TEXT, ("T1",)), "supervisor")
    floor.do(ApproveProfile(1, harbour.digest, (0,)), "admin")
    # `casino` would keep the dealer's jacks and fours behind, and seat 1's ace-king would win in front.
    table.bet({1: {"main": 1000, "insurance": 100}})
    table.tap(commands.CloseBets)
    table.draw(pai_gow_deck({1: "AD KC 9C 9H 9D 5S 3H", 7: TRIED[1][0]})[:49])
    table.tap(commands.Turn)
    table.tap(commands.ConfirmHands)
    assert table.pay() == {1: -100}
