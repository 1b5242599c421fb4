import os
import subprocess
import sys

import pytest

from drivers.vision.network import WEIGHTS, _session
from tests.support import ROOT

# It stops at the first import of ONNX Runtime, before any of that can run.
_READ_DICE = """
import os, sys

def on(event, arguments):
    if event == "import" and arguments[0].startswith("onnxruntime"):
        print(os.environ.get("ORT_DISABLE_TELEMETRY"), flush=True)
        os._exit(0)

sys.addaudithook(on)
import numpy
import drivers.camera.worker, drivers.cli.see, drivers.cli.teach
from drivers.vision.reading import KINDS, recogniser

for read in [recogniser(kind) for kind in KINDS]:
    read(numpy.zeros((64, 64, 3), numpy.uint8))
"""


def test_onnx_runtimes_telemetry_is_off_before_it_loads():
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    command = [sys.executable, "-c", _READ_DICE]
    done = subprocess.run(command, cwd=ROOT, env=environment, capture_output=True, text=True)
    assert done.stdout == "1\n", done.stderr


@pytest.mark.parametrize("file", sorted(WEIGHTS.glob("*.onnx")), ids=lambda file: file.name)
def test_every_network_loads(file):
    """`.ci/check-oldest` runs this too: an old runtime refuses a file from a newer exporter."""
    assert len(_session(file).get_outputs()) == 2
