"""A table with a commissioned camera, whose readings a test gives by hand."""

from itertools import count, cycle, islice

from table_assist.games import find_game
from table_assist.games.profiles.profile import load_profile
from table_assist.ledger.frames import save_frame
from table_assist.pit.devices.camera import ACTOR, Calibrate, See, SetCameraHealth, look_at
from table_assist.pit.devices.camera_commissioning import (
    CheckSample,
    FinishCommissioning,
    RecordSample,
    StartCommissioning,
)
from table_assist.pit.devices.camera_regions import SPOTS, Region
from table_assist.pit.devices.camera_trials import spots_by_kind
from table_assist.rounds import commands
from table_assist.rounds.inputs.camera_messages import CameraReading
from tests.support.casino import Dealer

# Seat 1's Gee Joon and Wong beat anything that the dealer can make.
WINNER, HOUSE = "4-2 2-1 6-6 5-4", "6-4 5-5 4-1 3-1"
# At a tiles table: 20 throws, one picture of eight hands, and the reference.
COMMISSIONING_FRAMES = 22


def box(left, top, right, bottom, low_edge=3):
    return Region(((left, top), (right, top), (right, bottom), (left, bottom)), low_edge)


STRIPS = {spot: box(n / 10, 0, (n + 1) / 10, 1) for n, spot in enumerate(SPOTS)}


def sure(pieces, low=None):
    return CameraReading(tuple(pieces.split()), True, low and tuple(low.split()))


def unsure(pieces, low=None):
    return CameraReading(tuple(pieces.split()), False, low and tuple(low.split()))


def run_trial(floor, id, kind, read=lambda number, laid: sure(laid), faults=None, by="supervisor"):
    """Take a trial to its last step. `read` gives each reading, from its number and what was laid."""
    floor.do(StartCommissioning(kind), by, id)
    table, numbers = floor.pit.table(id), count()
    pieces = cycle("123456" if kind == "dice" else find_game(table.setup.game).pack.pieces)
    # Queued together, so that they take few commits.
    sent = []
    for step, spots in enumerate(table.camera.record(kind).trial.steps):
        laid = {spot: " ".join(islice(pieces, size)) for spot, size in spots.items()}
        sights = {spot: read(next(numbers), each) for spot, each in laid.items()}
        frame = save_frame(floor.folder, f"{kind} {step}".encode())
        sample = RecordSample(kind, step, table.camera.version, frame, sights, faults or {})
        sent += [floor.submit_command(each, by, id) for each in (sample, CheckSample(kind, frame, laid))]
    for each in sent:
        each.result()


def finish_trial(floor, id, kind, by="supervisor"):
    camera = floor.pit.table(id).camera
    fits = camera.reference and camera.view == "steady"
    reference = None if fits else save_frame(floor.folder, f"overview {floor.version}".encode())
    floor.do(FinishCommissioning(kind, reference), by, id)
    return floor.pit.table(id).camera.record(kind).result


def commission(floor, id, by="supervisor"):
    for kind in spots_by_kind(find_game(floor.pit.table(id).setup.game)):
        run_trial(floor, id, kind, by=by)
        assert finish_trial(floor, id, kind, by).passed


class CameraTable(Dealer):
    """A dealer at a table with a calibrated camera. `see` gives the table a reading."""

    def __init__(self, floor, id="C1", game="pai-gow-tiles", feed=None, commissioned=True, **settings):
        super().__init__(floor, id, load_profile(game, "default", settings or None), feed)
        floor.do(SetCameraHealth("up"), table=id)
        floor.do(Calibrate(0, STRIPS), "supervisor", id)
        if commissioned:
            commission(floor, id)

    @property
    def look(self):
        return look_at(self.floor.pit, self.id)

    @property
    def alerts(self):
        return [str(alert.say) for alert in self.floor.pit.alerts.values() if alert.table == self.id]

    def see(self, sights, look=None):
        frame = save_frame(self.floor.folder, repr(sights).encode())
        version = self.floor.pit.table(self.id).camera.version
        look = look or self.look
        taught = self.floor.pit.teaching_at(self.id, look.kind).in_use
        self.floor.do(See(look, version, sights, frame, taught), ACTOR, self.id)
        return frame

    def place(self, name):
        return next(each for each in self.round["places"] if each["place"] == name)

    def close_bets(self, *seats, wager="main"):
        self.bet({seat: {wager: 10000} for seat in seats or [1]})
        self.tap(commands.CloseBets)
        return self

    def showdown(self, *seats):
        self.close_bets(*seats).see({"cup": sure("6 4 2")})
        self.tap(commands.Turn)
        return self

    def play_with_dice(self, read, thrown=(6, 4, 2)):
        """Play a round in which the camera reads only the dice."""
        self.close_bets().see({"cup": read})
        self.tap(commands.EnterDice, thrown)
        self.tap(commands.Turn)
        self.tap(commands.EnterPieces, "1", WINNER)
        self.tap(commands.EnterPieces, "dealer", HOUSE)
        self.confirm()
        self.pay()

    def confirm(self):
        self.tap(commands.ConfirmHands, self.round["shown"])
