"""Calibrating a camera, and dealing tiles under it."""

from playwright.sync_api import expect

from hardware_sim.camera.network_camera import SimulatedCamera, marked_regions
from hardware_sim.camera.scene import Scene, TileHand
from table_assist.pit.devices.camera import look_at
from table_assist.rounds import commands
from tests.support.browser.chromium import serious_faults, small_targets
from tests.support.camera import HOUSE, WINNER, CameraTable, run_trial, sure, unsure
from tests.support.client import wait_for
from web.background.camera_commissioning import finish

DESK = {"viewport": {"width": 1280, "height": 900}}
# Seat 3 keeps Teen with Day, which the house way would not.
HANDS = {
    "1": TileHand(("6-6", "5-4"), ("4-2", "2-1")),
    "3": TileHand(("6-3", "6-2"), ("6-6", "1-1")),
    "dealer": TileHand(("4-1", "3-1"), ("6-4", "5-5")),
}
# A round in which the recogniser is unsure takes more taps, and rightly. One of these must not.
TRIES = 4


def draw(page, spot, region):
    page.locator(f'[data-mark="{spot}"]').click()
    frame = page.locator(".picture svg").bounding_box()
    start, _, end, _ = (
        (frame["x"] + x * frame["width"], frame["y"] + y * frame["height"]) for x, y in region.corners
    )
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def calibrate(casino, dealer):
    page = casino.screens.open(casino.server, f"/pit/tables/{dealer.id}/camera", "supervisor", **DESK)
    page.locator('.picture[data-shown="true"]').wait_for(timeout=120_000)
    for spot in ("cup", *HANDS):
        draw(page, spot, marked_regions()[spot])
    page.locator('[data-mark="2"]').click()
    page.get_by_role("button", name="Add a box").click()
    page.get_by_role("button", name="Low hand on the next side").click()
    page.get_by_role("button", name="Seat 2, corner 1").press("ArrowLeft")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.")).to_be_visible()
    regions = casino.floor.pit.table(dealer.id).camera.regions
    assert (regions.keys(), regions["2"].low_edge) == ({"cup", "2", *HANDS}, 0)
    assert regions["2"].corners[0] == (0.425, 0.4)
    assert serious_faults(page) == []
    return page


def commission_in_view(casino, table):
    """Pass on given readings, but against the camera's real picture."""
    for kind in ("dice", "tiles"):
        run_trial(casino.floor, table, kind)
        finish(casino.floor, casino.server.casino.equipment.cameras, table, kind, "supervisor")


def deal(console, camera, seed):
    """Whether it took no more than the ordinary taps."""
    dealer, floor = console.dealer, console.dealer.floor
    camera.show(Scene(seed, reach="cup"))
    console.tap("Same bets, no more bets")
    wait_for(lambda: look_at(floor.pit, dealer.id))
    # The shaking, for long enough that a worker on a busy machine sees some of it.
    for reach in (None, "cup") * 3:
        camera.show(Scene(seed, reach=reach))
    camera.show(Scene(seed, (6, 4, 2), dict.fromkeys(HANDS)))
    wait_for(lambda: dealer.round["dice"] or dealer.step["suggested"], 120)
    if not dealer.round["dice"]:
        return False
    expect(console.spot(5)).to_contain_text("12 first")
    console.tap("Turn the tiles")
    console.says("The camera is reading")
    camera.show(Scene(seed, (6, 4, 2), HANDS))
    wait_for(lambda: dealer.step["kind"] == "set" or any(p["suggested"] for p in dealer.round["places"]), 120)
    return dealer.step["kind"] == "set"


def test_a_supervisor_calibrates_and_a_round_of_tiles_then_takes_four_taps(casino):
    dealer = casino.table("pai-gow-tiles", feed=None)
    with SimulatedCamera() as camera:
        casino.server.casino.equipment.cameras.add(dealer.id, camera.source)
        supervisor = calibrate(casino, dealer)
        commission_in_view(casino, dealer.id)

        dealer.bet({1: {"main": 10000}, 3: {"main": 10000}})
        dealer.tap(commands.CloseBets)
        expect(supervisor.get_by_text("A round is in play")).to_be_visible()
        supervisor.close()
        dealer.tap(commands.EnterDice, (1, 1, 1))
        dealer.tap(commands.Turn)
        for place, hand in HANDS.items():
            dealer.tap(commands.EnterPieces, place, " ".join(hand.low + hand.high))
        dealer.tap(commands.ConfirmHands)
        dealer.pay()

        console = casino.console(dealer)
        for seed in range(1, TRIES + 1):
            console.taps = 0
            if deal(console, camera, seed):
                break
            dealer.tap(commands.VoidRound, "The camera was unsure.", approver="supervisor")
        expect(console.spot(3)).to_contain_text("Player's own way")
        for spot, hand in HANDS.items():
            assert sorted(console.faces(spot)) == sorted(hand.low + hand.high)
        assert console.out_of_sight() + small_targets(console.page) == []
        console.tap("Hands are as shown", "Paid as shown")
        console.at("bet")
        assert (console.taps, dealer.view["last"]["seats"][0]["net"]) == (4, 9500)
        casino.server.casino.equipment.cameras.links[dealer.id].close()


def test_the_dealer_checks_what_the_camera_is_unsure_of_and_corrects_what_it_got_wrong(casino):
    table = CameraTable(casino.floor, "unsure").close_bets()
    console = casino.console(table)
    table.see({"cup": unsure("6 4 2")})
    console.says("Please check the dice")
    assert console.out_of_sight() + small_targets(console.page) == []
    console.tap("They are right")
    expect(console.spot(5)).to_contain_text("12 first")
    console.tap("Undo the dice")
    console.at("roll")
    table.see({"cup": sure("6 4 2")})
    console.tap("Correct the dice")
    console.roll(6, 4, 3)
    expect(console.spot(4)).to_contain_text("13 first")

    console.tap("Turn the tiles")
    console.says("Waiting for: Seat 1, Dealer")
    table.see({"1": unsure("4-2 2-1 6-6 5-3"), "dealer": unsure(HOUSE)})
    console.says("Seat 1: please check")
    assert console.out_of_sight() + small_targets(console.page) + serious_faults(console.page) == []
    console.page.locator('[data-suggested="5-3"]').tap()
    console.tap_pieces("5-4")
    console.says("The dealer's hand: please check")
    console.tap("They are right")
    expect(console.spot(1)).to_contain_text("Check the split")
    assert sorted(table.faces("1")) == sorted(WINNER.split())
    console.tap("Hands are as shown", "Paid as shown")
    console.at("bet")
