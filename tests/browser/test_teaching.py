"""Teaching a camera, approving it and rolling it back."""

from playwright.sync_api import expect

from table_assist.pit.teaching.models import Misread, Score
from table_assist.rounds import commands
from table_assist.service.teaching_examples import stored_examples
from tests.support.browser.chromium import serious_faults, small_targets
from tests.support.casino import PIN
from tests.support.client import serving
from tests.support.teaching import TaughtTable
from web.background import teacher

DESK = {"viewport": {"width": 1280, "height": 900}}


def test_a_supervisor_teaches_approves_and_rolls_back(floor, screens, monkeypatch):
    monkeypatch.setattr(teacher, "JOB", "tests.support.teaching:scripted_job")
    table = TaughtTable(floor).type_rounds(14)
    label = stored_examples(floor.folder, table.id)[2].label
    misread = Misread(label, ("6", "4", "3"))
    with serving(floor) as server:
        page = screens.open(server, "/equipment", "supervisor", **DESK)
        page.get_by_role("link", name="Teaching").click()
        dice, tiles = (page.locator(f'[data-kind="{kind}"]') for kind in ("dice", "tiles"))
        expect(dice).to_contain_text("Teaching needs 10 examples")
        expect(dice.get_by_role("button", name="Teach")).to_be_disabled()

        table.type_rounds(1)
        dice.get_by_role("button", name="Teach").dblclick()
        expect(tiles).to_contain_text("Wait for the teaching at C1")
        page.reload()
        expect(dice).to_contain_text("Teaching: Supervisor started it")
        (floor.folder / "go").touch()
        expect(dice.get_by_role("row", name="After teaching 5 0 0")).to_be_visible(timeout=120_000)
        table.close_bets()
        dice.get_by_role("button", name="Approve").click()
        expect(dice).to_contain_text("A round is in play")
        table.tap(commands.VoidRound, "A test.", approver="supervisor")
        dice.get_by_role("button", name="Approve").click()
        expect(dice).to_contain_text("right and sure went from 1 to 5 of 5")
        first = table.teaching().in_use

        table.attempt(
            b"bad", after=Score(4, 0, 1), misread=(misread,), left_out=(label,), kept_aside=(label,) * 5
        )
        expect(dice).to_contain_text("This cannot be approved")
        expect(dice.get_by_role("button", name="Approve")).to_have_count(0)
        expect(dice.locator("canvas:visible")).to_have_attribute("width", "64")
        assert serious_faults(page) + small_targets(page) == []
        dice.get_by_role("button", name="It was entered wrongly").click()
        expect(dice).to_contain_text("Left out from now on")
        dice.get_by_role("button", name="Discard").click()
        expect(dice.get_by_role("table")).to_have_count(1)

        _, second = table.attempt(b"better", labelled_by=("supervisor",))
        dice.get_by_role("button", name="Approve").click()
        dialog = page.get_by_role("dialog")
        expect(dialog).to_contain_text("You gave the faces")
        dialog.get_by_label("Staff id").fill("admin")
        dialog.get_by_label("PIN").fill(PIN)
        dialog.get_by_role("button", name="Approve").click()
        expect(dice).to_contain_text(f"Taught file {second[:12]}")
        dice.get_by_role("button", name="Roll back to this").click()
        expect(dice).to_contain_text(f"Taught file {first[:12]}")
        dice.get_by_role("button", name="Roll back to none").click()
        expect(dice.get_by_role("button", name="Roll back to this")).to_have_count(2)
        assert [each.taught for each in table.teaching().changes] == [first, second, first, None]
        page.close()


def test_a_count_that_gets_no_answer_is_asked_for_again(floor, screens):
    TaughtTable(floor).type_rounds(15)
    screens.expect_errors("ERR_TIMED_OUT")
    with serving(floor) as server:
        page = screens.open(server, "/equipment", "supervisor", **DESK)
        page.clock.install()
        page.route("**/examples", lambda route: route.abort("timedout"), times=1)
        page.get_by_role("link", name="Teaching").click()
        expect(page.get_by_role("alert")).to_contain_text("not answering")
        page.clock.run_for(1000)
        page.clock.fast_forward(20_000)
        expect(page.locator('[data-kind="dice"]').get_by_role("button", name="Teach")).to_be_enabled()
        expect(page.get_by_role("alert")).to_be_hidden()
