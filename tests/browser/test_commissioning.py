"""An installer commissions a camera, with a reload and some mistakes on the way."""

import cv2
import numpy as np
from playwright.sync_api import expect

from hardware_sim.camera.network_camera import SimulatedCamera, marked_regions
from hardware_sim.camera.scene import Scene
from hardware_sim.camera.trial_scenes import laid_in, trial_scene
from table_assist.ledger.frames import save_frame
from table_assist.pit.devices.camera import Calibrate
from table_assist.pit.devices.camera_commissioning import CheckSample, RecordSample
from tests.support.browser.chromium import serious_faults, small_targets
from tests.support.camera import CameraTable, sure, unsure
from tests.support.client import wait_for

DESK = {"viewport": {"width": 1280, "height": 900}}


def opened(casino, table):
    page = casino.screens.open(casino.server, f"/pit/tables/{table}/camera", "supervisor", **DESK)
    expect(page.get_by_text("has not passed commissioning")).to_be_visible()
    press(page, "2. Commission")
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def start(page, kind):
    page.locator(f'[data-kind="{kind}"]').get_by_role("button", name="Start").click()
    page.locator(".trial").wait_for()


def enter(page, spot, faces):
    for index, face in enumerate(faces):
        piece = page.locator(f'[data-sight="{spot}"] button[data-face]').nth(index)
        if piece.get_attribute("aria-pressed") != "true":
            piece.click()
        page.locator(f'[data-piece="{face}"]').click()


def test_a_full_set_of_tiles_is_read_by_the_real_camera_and_passes(casino):
    dealer, cameras = casino.table("pai-gow-tiles", feed=None), casino.server.casino.equipment.cameras
    with SimulatedCamera() as camera:
        camera.show(Scene(covered=True))
        cameras.add(dealer.id, camera.source)
        casino.floor.do(Calibrate(0, marked_regions()), "supervisor", dealer.id)
        page = opened(casino, dealer.id)
        start(page, "tiles")

        def trial():
            return casino.floor.pit.table(dealer.id).camera.record("tiles").trial

        page.locator('.trial .picture[data-shown="true"]').wait_for(timeout=120_000)
        press(page, "Read")
        expect(page.get_by_text("Add light, or raise the exposure.")).to_be_visible(timeout=120_000)
        dark = trial().samples
        camera.show(scene := trial_scene(trial().steps, 0))
        wait_for(
            lambda: cv2.imdecode(np.frombuffer(cameras.picture(dealer.id), np.uint8), 0).mean() > 40,
            pause=0.3,
        )
        press(page, "Take it again")
        wait_for(lambda: trial().samples != dark, 120)
        page.reload()
        page.locator(".crop image").first.wait_for()
        assert serious_faults(page) + small_targets(page) == []

        # The dealer's hand is mistyped, and whatever the camera got wrong is corrected.
        laid, [sample] = laid_in(scene), trial().samples
        for spot, faces in (laid | {"dealer": laid["1"]}).items():
            if sorted(sample.sights[spot].pieces) != sorted(faces):
                enter(page, spot, faces)
        press(page, "Confirm")
        press(page, "See the result")
        expect(page.get_by_text("That is not one full set")).to_be_visible()
        page.locator('[data-entry="1"]').click()
        enter(page, "dealer", laid["dealer"])
        press(page, "Confirm")
        press(page, "See the result")
        expect(page.locator('[data-kind="tiles"] .notice')).to_contain_text("Passed")
        page.close()
        cameras.links[dealer.id].close()
    assert casino.floor.pit.table(dealer.id).camera.may_be_sure("tiles", "7")


def test_throws_are_checked_from_the_keyboard_and_a_failure_shows_its_cause(casino):
    table = CameraTable(casino.floor, "throws", commissioned=False)
    # Its readings are given by hand, so it has no live picture.
    casino.screens.expect_errors("404 .*/camera/picture")
    page = opened(casino, table.id)
    start(page, "dice")

    def read(step, sight):
        frame = save_frame(casino.floor.folder, f"throw {step}".encode())
        casino.floor.do(
            RecordSample("dice", step, 1, frame, {"cup": sight}, {"cup": ("blurred",)}),
            "supervisor",
            table.id,
        )
        return frame

    read(0, unsure("6"))
    page.get_by_text("Enter the pieces that were not read.").wait_for()
    expect(page.get_by_role("button", name="Confirm")).to_be_focused()
    page.keyboard.type("42\n", delay=50)
    expect(page.get_by_text("Throw 2 of 20")).to_be_visible()
    for step in range(1, 20):
        entry = CheckSample("dice", read(step, sure("3 3 1")), {"cup": "3 3 2" if step == 6 else "3 3 1"})
        casino.floor.do(entry, "supervisor", table.id)
    press(page, "See the result")
    dice = page.locator('[data-kind="dice"]')
    expect(dice).to_contain_text("Failed: 18 right and sure, 1 unsure, and 1 sure and wrong.")
    expect(dice).to_contain_text("Blurred (the dice cup). Focus on the felt")
    assert serious_faults(page) == []
    press(page, "Check the entries")
    expect(page.locator('[data-entry="7"]')).to_contain_text("Sure and wrong")
    first = casino.floor.pit.table(table.id).camera.record("dice").trial.samples[0]
    assert first.confirmed == {"cup": ("6", "4", "2")}
