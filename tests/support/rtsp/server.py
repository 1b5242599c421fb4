"""GStreamer's RTSP server, sending a scene as live H.264. Debian's Python runs this, since it has GStreamer.

The one argument is JSON settings. It prints its port, and stops when standard input closes. A line on
standard input asks for a key frame. The scene file holds raw I420 frames that differ only by noise.
"""

import json
import random
import sys
from pathlib import Path

import gi

gi.require_versions({"Gst": "1.0", "GstRtspServer": "1.0"})
from gi.repository import GLib, Gst, GstRtspServer  # noqa: E402

settings = json.loads(sys.argv[1])
PIPELINE = """(
    appsrc name=sensor is-live=true do-timestamp=true format=time
        caps=video/x-raw,format=I420,width={width},height={height},framerate={rate}/1
    ! x264enc name=encoder threads=1 speed-preset=veryfast tune=zerolatency pass={coding} quantizer=24
        key-int-max={key_every} option-string=scenecut=0
    ! rtph264pay name=pay0 pt=96 config-interval=-1
)""".format_map(settings)
FRAME_BYTES = settings["width"] * settings["height"] * 3 // 2
pipelines = []


def next_frame():
    """Join two of the scene's frames at a random place, so that the noise never repeats."""
    scene = Path(settings["scene"]).read_bytes()
    one, other = (random.randrange(0, len(scene), FRAME_BYTES) for _ in range(2))
    cut = random.randrange(FRAME_BYTES)
    return scene[one : one + cut] + scene[other + cut : other + FRAME_BYTES]


def film():
    for pipeline in pipelines:
        pipeline.get_by_name("sensor").emit("push-buffer", Gst.Buffer.new_wrapped(next_frame()))
    return True


def start_filming(_factory, media):
    pipeline = media.get_element()
    pipelines.append(pipeline)
    media.connect("unprepared", lambda _media: pipelines.remove(pipeline))


def obey(*_):
    if not sys.stdin.readline():
        loop.quit()
    for pipeline in pipelines:
        request = Gst.Structure.new_from_string("GstForceKeyUnit, all-headers=true")
        event = Gst.Event.new_custom(Gst.EventType.CUSTOM_UPSTREAM, request)
        pipeline.get_by_name("encoder").get_static_pad("src").send_event(event)
    return True


def require_password(server, factory, password):
    role, auth = GstRtspServer.RTSPToken(), GstRtspServer.RTSPAuth()
    role.set_string("media.factory.role", "viewer")
    auth.set_supported_methods(2)  # digest, as cameras ask for
    auth.add_digest("admin", password, role)
    server.set_auth(auth)
    rights = "viewer, media.factory.access=true, media.factory.construct=true"
    factory.add_role_from_structure(Gst.Structure.new_from_string(rights))


Gst.init(None)
server = GstRtspServer.RTSPServer(address="127.0.0.1", service="0")
# All viewers share one encoder, so a second one joins between key frames.
factory = GstRtspServer.RTSPMediaFactory(launch=PIPELINE, shared=True)
factory.connect("media-configure", start_filming)
if settings["password"]:
    require_password(server, factory, settings["password"])
server.get_mount_points().add_factory("/table", factory)
server.attach(None)
loop = GLib.MainLoop()
GLib.timeout_add(1000 // settings["rate"], film)
GLib.io_add_watch(0, GLib.PRIORITY_DEFAULT, GLib.IO_IN | GLib.IO_HUP, obey)
print(server.get_bound_port(), flush=True)
loop.run()
