"""The cameras over the demo's tiles tables, and the tiles under the visitor's camera."""

from collections.abc import Sequence
from contextlib import ExitStack, suppress
from threading import Event

from msgspec.structs import replace

from hardware_sim.camera.dealing import split_hand
from hardware_sim.camera.network_camera import SimulatedCamera, marked_regions
from hardware_sim.camera.scene import Scene, TileHand
from hardware_sim.camera.trial_scenes import trial_scene, trials_as_read
from hardware_sim.casino.dealt_round import DEALER
from hardware_sim.casino.floor_plan import SUPERVISOR, TablePlan
from hardware_sim.demo import visitor
from table_assist.core import Command, Refusal
from table_assist.ledger.frames import save_frame
from table_assist.pit.devices import camera_commissioning as commissioning
from table_assist.pit.devices.camera import Calibrate, check_between_rounds
from table_assist.pit.devices.camera_state import Camera
from table_assist.rounds.progress import Progress
from table_assist.service.floor import Floor
from web.server.site_server import SiteServer

_SECONDS_TO_SHAKE = 1.0
_OWN_WAY_CHANCE = 0.15


def add_cameras(
    stack: ExitStack, server: SiteServer, tables: Sequence[TablePlan]
) -> dict[str, SimulatedCamera]:
    """Give each tiles table a camera that the server reads. What a visitor did to it is kept."""
    floor, cameras = server.casino.floor, {}
    for table in tables:
        if table.profile.game.pack.kind == "tiles":
            cameras[table.id] = stack.enter_context(SimulatedCamera())
            server.casino.equipment.cameras.add(table.id, cameras[table.id].source)
            # A demo that stopped in mid-round is refused, and tries again when it next starts.
            with suppress(Refusal):
                _install(floor, table.id)
    return cameras


def _install(floor: Floor, table: str) -> None:
    """Mark the boxes and commission the camera, as a supervisor would. If it reads badly, it fails."""
    check_between_rounds(floor.pit, table)
    if not floor.pit.table(table).camera.version:
        floor.do(Calibrate(0, marked_regions()), SUPERVISOR.id, table)
    camera = floor.pit.table(table).camera
    if camera.version > 1 or any(record.result for record in camera.records.values()):
        return
    trials = trials_as_read()
    for kind, steps in trials.steps.items():
        commands: list[Command] = [commissioning.StartCommissioning(kind)]
        for step, (laid, sample) in enumerate(steps):
            frame = save_frame(floor.folder, sample.jpeg)
            entered: dict[int | str, str] = {spot: " ".join(pieces) for spot, pieces in laid.items()}
            commands.append(commissioning.RecordSample(kind, step, 1, frame, sample.sights, sample.faults))
            commands.append(commissioning.CheckSample(kind, frame, entered))
        kept = floor.pit.table(table).camera.reference
        commands.append(
            commissioning.FinishCommissioning(
                kind, None if kept else save_frame(floor.folder, trials.reference)
            )
        )
        for answer in [floor.submit_command(each, SUPERVISOR.id, table) for each in commands]:
            answer.result()


def deal_tiles_for_visitor(floor: Floor, table: TablePlan, camera: SimulatedCamera, stop: Event) -> None:
    """Shake the dice and turn the tiles when the screen asks. Only the camera reports them.

    Between rounds, lay out whatever the visitor's trial of the camera asks for next.
    """
    scene = Scene()
    for _ in visitor.changes(floor, table, stop):
        round = floor.pit.round_at(table.id)
        if round is None or round.closed_at is None or round.terms.game != table.game:
            scene = _for_trials(floor.pit.table(table.id).camera, replace(scene, hands={}))
        else:
            before, scene = scene, _scene(floor, table, Progress(round))
            if before.seed != scene.seed:
                camera.show(replace(before, reach="cup"))
                stop.wait(_SECONDS_TO_SHAKE)
        camera.show(scene)


def _for_trials(camera: Camera, scene: Scene) -> Scene:
    for kind, record in camera.records.items():
        if (trial := record.trial) and trial.done < len(trial.steps) and kind != "cards":
            laid = trial_scene(trial.steps, trial.done)
            scene = replace(laid, hands=scene.hands) if laid.dice else replace(scene, hands=laid.hands)
    return scene


def _scene(floor: Floor, table: TablePlan, now: Progress) -> Scene:
    number, profile = now.round.terms.number, now.round.profile
    random, hands = visitor.round_random(floor, table, number), dict[str, TileHand | None]()
    seed = random.getrandbits(32)
    for place, tiles in visitor.dealt(floor, table, now).items():
        own_way = random.random() < _OWN_WAY_CHANCE and place != DEALER
        if place in now.faces and profile.game.house_way:
            low = tiles[:2] if own_way else profile.game.house_way(profile.settings, tuple(tiles)).low
            hands[place] = split_hand(tiles, low)
        elif place == DEALER or int(place) in now.round.stakes:
            hands[place] = None
    return Scene(seed, tuple(map(int, visitor.dice(floor, table, number))), hands)
