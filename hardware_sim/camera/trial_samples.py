"""The simulated camera's pictures, read as a camera's worker reads them but without waiting for a stream."""

import cv2

from drivers.camera.messages import TakenSample, Watch
from drivers.camera.regions import jpeg
from drivers.camera.sampler import take_sample
from drivers.camera.view_check import overview
from drivers.vision.reading import recogniser
from hardware_sim.camera.network_camera import marked_regions
from hardware_sim.camera.scene import Scene
from hardware_sim.camera.stream import draw_scene, noisy_frame
from table_assist.rounds.inputs.camera_messages import CameraRequest, Kind


def sample_of(scene: Scene, kind: Kind, spots: dict[str, int]) -> TakenSample:
    """Read one frame. A worker reads three, which here would differ only by faint noise."""
    cv2.setNumThreads(1)
    regions = {str(spot): region for spot, region in marked_regions().items()}
    watch = Watch(CameraRequest(0, "commissioning", 0, kind, spots), regions, 0)
    return take_sample(watch, [noisy_frame(draw_scene(scene), 0)], recogniser(kind))


def empty_table() -> bytes:
    """Return the reference picture."""
    return jpeg(overview(draw_scene(Scene())))
