"""The Games page, used by a careless manager and then by the person who approves."""

from playwright.sync_api import expect

from table_assist.games.profiles.profile import load_profile, profile_from_text
from table_assist.pit.tables.setup import ChangeTable
from tests.support.browser.chromium import PHONE, serious_faults
from tests.support.client import serving
from tests.support.games.own_profiles import GENEROUS, UNFINISHED
from tests.support.pit.shift import Shift

# The workers give way to everything else on a busy machine.
CHECKED_WITHIN_MS = 200_000


def test_a_profile_is_edited_checked_proposed_and_approved(floor, screens):
    table = Shift(floor, profile=load_profile("pai-gow-tiles"), feed=None)
    with serving(floor) as server:
        page = screens.open(server, "/games", "supervisor")
        page.locator("li", has_text="Dealt at T1").get_by_role("link", name="Copy and edit").click()
        text, check = page.get_by_label("The profile's text"), page.get_by_role("button", name="Check")

        mistyped = GENEROUS.replace('"best high"', "best high")
        text.fill(mistyped)
        page.goto("/games")
        page.get_by_role("link", name="A copy of default").click()
        expect(text).to_have_value(mistyped)
        expect(page.locator(".at-fault")).to_contain_text("text in quotes", timeout=CHECKED_WITHIN_MS)
        expect(page.locator(".at-fault span")).to_have_text(mistyped.split("\n")[4])
        expect(check).to_be_disabled()
        page.get_by_label("Find a phrase").fill("triple")
        expect(page.get_by_text("triple 6", exact=True)).to_be_visible()

        text.fill(UNFINISHED)
        check.click()
        expect(page.get_by_role("alert")).to_contain_text("Go to line 3", timeout=CHECKED_WITHIN_MS)

        other_tab = page.context.new_page()
        other_tab.goto(page.url)
        expect(other_tab.get_by_label("The profile's text")).to_have_value(UNFINISHED)
        text.fill(GENEROUS)
        expect(other_tab.get_by_label("The profile's text")).to_have_value(GENEROUS)
        other_tab.close()
        page.get_by_label("The seat's hand").fill("6-6 6-6 2-1")
        expect(page.get_by_text("must be 4, not 3")).to_be_visible()
        page.get_by_label("The seat's hand").fill("6-6 6-6 2-1 2-2")
        expect(page.get_by_text("Rule 1: <b>Keep</b> the pair")).to_be_visible()
        page.get_by_role("button", name="T1").click()
        check.click()
        page.reload()
        page.get_by_label("Name of the profile").fill("Ours", timeout=CHECKED_WITHIN_MS)
        assert serious_faults(page) == []
        page.get_by_role("button", name="Propose").dblclick()
        expect(page.get_by_role("button", name="Withdraw")).to_be_visible()

        second = screens.open(server, "/games", "boss", **PHONE)
        second.get_by_role("link", name="1: Ours").click()
        expect(second.get_by_text("favours the player")).to_be_visible()
        assert second.evaluate("document.documentElement.scrollWidth") <= 390
        floor.do(ChangeTable(0, "pai-gow-tiles", "default", {"main": (5000, 9000)}), "supervisor", "T1")
        second.get_by_role("button", name="Approve").click()
        expect(second.get_by_text("Look at it again")).to_be_visible()
        expect(second.get_by_text("50.00 to 90.00").first).to_be_visible()
        second.get_by_role("button", name="Approve").click()
        expect(second.get_by_text("Boss approved it")).to_be_visible()
        assert table.view["profile"] == {"name": "Ours", "digest": profile_from_text(GENEROUS).digest}
        assert len(floor.pit.proposals) == 1
