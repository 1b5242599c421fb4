"""Run by `check-wheel` with the installed wheel's Python, away from the checkout."""

import re
import subprocess
import sys
import time
from pathlib import Path

import httpx

import table_assist

installed = Path(table_assist.__file__).parent.parent
missing = [name for name in Path(sys.argv[1]).read_text().splitlines() if not (installed / name).is_file()]
assert not missing, f"The wheel lacks {missing}"

command = [Path(sys.executable).with_name("table-assist"), "demo", "--port", "0"]
with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as demo:
    try:
        url = next(found[0] for line in demo.stdout if (found := re.search(r"http://[\w.]+:\d+", line)))
        with httpx.Client(base_url=url, follow_redirects=True, trust_env=False, timeout=60) as visitor:
            visitor.get("/healthz").raise_for_status()
            for role in ("dealer", "regulator", "supervisor"):
                page = visitor.post(f"/demo/{role}").raise_for_status().text
                for static in re.findall(r'"(/static/[^"]+)"', page):
                    visitor.get(static).raise_for_status()

            def last_rounds():
                return [table["last"] for table in visitor.get("/api/floor").json()["tables"].values()]

            before, deadline = last_rounds(), time.monotonic() + 180
            while last_rounds() == before:
                assert time.monotonic() < deadline, "No bot finished a round"
                time.sleep(0.5)
    finally:
        demo.terminate()
print("The demo runs from the wheel.")
