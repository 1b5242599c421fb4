"""A table whose camera reads nothing and whose dealer types, and attempts at teaching with given results."""

import os
import time

import cv2
import numpy as np
from msgspec.structs import replace

from table_assist.core import Refusal
from table_assist.ledger.frames import save_frame
from table_assist.ledger.named_files import TAUGHT
from table_assist.pit.devices.camera import ACTOR
from table_assist.pit.teaching.approval import ApproveTeaching
from table_assist.pit.teaching.attempts import FinishTeaching, StartTeaching
from table_assist.pit.teaching.keep_frame import KeepFrame
from table_assist.pit.teaching.models import Result, Score
from table_assist.rounds import commands
from tests.support.camera import HOUSE, WINNER, CameraTable

BETTER = Result(None, 10, before=Score(1, 4, 0), after=Score(5, 0, 0), labelled_by=("dealer",))


def frame_with(cup):
    """A whole picture for `tests.support.camera.STRIPS`, with a square picture in the cup's strip."""
    return np.hstack([cup, *[np.zeros_like(cup)] * 9])


def jpeg_with(cup):
    return cv2.imencode(".jpg", frame_with(cup), [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def blocks(seed):
    """A picture that holds no dice, and is unlike that of any other seed."""
    grey = np.random.default_rng(seed).integers(0, 256, (4, 4, 1), np.uint8)
    return np.tile(grey.repeat(16, 0).repeat(16, 1), 3)


class TaughtTable(CameraTable):
    def __init__(self, floor, id="C1", commissioned=False):
        super().__init__(floor, id, commissioned=commissioned)

    def teaching(self, kind="dice"):
        return self.floor.pit.teaching_at(self.id, kind)

    def keep(self, look, jpeg, *spots, unread=()):
        """Give the table a frame of some of the spots that `look` had."""
        frame, version = save_frame(self.floor.folder, jpeg), self.floor.pit.table(self.id).camera.version
        look = replace(look, spots={spot: look.spots[spot] for spot in spots})
        self.floor.do(KeepFrame(look, version, frame, frozenset(unread)), ACTOR, self.id)
        return frame

    def type_dice(self, dice=(6, 4, 2), cup=None):
        """Close the bets and enter dice, of which the camera keeps a frame."""
        look = self.close_bets().look
        self.tap(commands.EnterDice, dice)
        return self.keep(look, jpeg_with(blocks(self.round["number"]) if cup is None else cup), "cup")

    def type_hands_and_pay(self):
        self.tap(commands.Turn)
        for place, hand in (("1", WINNER), ("dealer", HOUSE)):
            self.tap(commands.EnterPieces, place, hand)
        self.confirm()
        self.pay()

    def type_rounds(self, count):
        for _ in range(count):
            self.type_dice()
            self.type_hands_and_pay()
        return self

    def attempt(self, content=b"a lesson", kind="dice", **result):
        """Record an attempt with that result, as the server would. Return its number and digest."""
        self.floor.do(StartTeaching(kind), "supervisor", self.id)
        teaching, digest = self.teaching(kind), TAUGHT.save(self.floor.folder, content)
        result = replace(BETTER, **{"replaces": teaching.in_use} | result)
        self.floor.do(FinishTeaching(kind, teaching.attempts, digest, result), table=self.id)
        return teaching.attempts, digest

    def approved(self, content=b"a lesson", kind="dice"):
        number, digest = self.attempt(content, kind)
        self.floor.do(ApproveTeaching(kind, number), "supervisor", self.id)
        return digest


def scripted_job(folder, table, kind, teaching):
    """Stands in for the real job in its process. It waits for a file `go`, which says how it ends."""
    (folder / "job.new").write_text(f"{os.getpid()} {os.nice(0)}")
    (folder / "job.new").rename(folder / "job")
    while not (folder / "go").exists():
        time.sleep(0.05)
    if (folder / "go").is_dir():
        raise OSError(28, "No space left on device")
    if refusal := (folder / "go").read_text():
        raise Refusal(refusal, "It cannot be done.")
    return TAUGHT.save(folder, b"a lesson %d" % teaching.attempts), replace(BETTER, replaces=teaching.in_use)
