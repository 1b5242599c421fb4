import pytest
from playwright.sync_api import expect

from tests.support.browser.chromium import serious_faults
from tests.support.browser.forms import CHIPS, PitForms
from tests.support.client import serving
from tests.support.pit.meters import JACKPOT, METER, SEED, MeterTable


@pytest.fixture
def table(floor):
    return MeterTable(floor)


@pytest.fixture
def server(floor, table):
    with serving(floor) as server:
        yield server


def test_two_supervisors_carry_a_jackpot_over_and_change_the_terms(screens, server, table):
    floor_page = screens.open(server, "/pit", "regulator")
    forms = PitForms(screens.open(server, "/meters", "supervisor"))
    forms.begin("Adjust")
    forms.press("Decrease")
    forms.type(amount="15,000", reason="<b>From the old sign</b>")
    forms.send()
    expect(forms.form.get_by_role("alert")).to_have_text("The meter holds only 10,000.00.")
    forms.press("Increase")
    forms.record("boss")
    forms.shows("Stands at", "25,000.00")
    PitForms(floor_page).shows("Meter: progressive", "25,000.00")

    forms.begin("Change the terms")
    forms.type(percent="12,5", reason="Filed today")
    forms.send()
    expect(forms.form.get_by_role("alert")).to_contain_text("from 0 to 100")
    forms.type(percent="12.5 %")
    forms.record("boss")
    forms.shows("Gains", "12.5%")
    table.to_payout({1: JACKPOT})
    expect(forms.page.get_by_text("Seat 1 at T1 has won 25,000.40, which is not yet paid.")).to_be_visible()
    expect(forms.page.get_by_text("Still on the old terms")).to_be_visible()
    assert serious_faults(forms.page) == []


def test_a_supervisor_takes_back_a_misread_jackpot(screens, server, table):
    table.adjust(1_500_000)
    table.round_of({1: JACKPOT})
    forms = PitForms(screens.open(server, CHIPS, "supervisor"))
    forms.begin("Correct a paid round")
    forms.form.get_by_role("button", name="Take", exact=True).first.click()
    forms.type(net1="22,500.36", reason="It was five aces")
    forms.press("Seat 1", "Part of the meter")
    expect(forms.form.locator('[name="share"]')).to_have_value("25,000.40")
    forms.type(share="2,500.04")
    forms.record("boss")
    assert (table.level, table.table.recent[0].meters[METER].shares) == (SEED + 1_250_036, {1: 250_004})
