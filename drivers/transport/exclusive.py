"""Keeping a local serial port to ourselves. Two readers of one port each get some of its bytes.

pyserial's `exclusive` is only advisory. Windows opens a port for one program anyway.
"""

import io
import os
import stat
from contextlib import suppress
from pathlib import Path

_PROCESSES = Path("/proc")


class ExclusivePort(io.FileIO):
    """While it is open, the system refuses the port to everyone but root."""

    def __init__(self, descriptor: int) -> None:
        super().__init__(descriptor)
        try:
            self._lock(True)
        except OSError:
            self.close()
            raise

    def close(self) -> None:
        # A pty would stay locked for as long as its other end is open.
        with suppress(OSError, ValueError):
            self._lock(False)
        super().close()

    def _lock(self, locked: bool) -> None:
        import fcntl
        import termios

        fcntl.ioctl(self, termios.TIOCEXCL if locked else termios.TIOCNXCL)


def is_read_elsewhere(port: str) -> bool:
    """The lock does not turn out a program that was there first. Linux shows a user's own, and root all."""
    device = Path(port).resolve()
    if not device.is_char_device():
        return False
    others = (each for each in _PROCESSES.glob("[0-9]*") if each.name != str(os.getpid()))
    for process in others:
        files = _devices_read_by(process)
        # A program that makes a pty, such as socat, holds both of its ends and reads only the far one.
        made_it = device.parent.name == "pts" and any(each.endswith("/ptmx") for each in files)
        if str(device) in files and not made_it:
            return True
    return False


def _devices_read_by(process: Path) -> set[str]:
    files = set()
    with suppress(OSError), os.scandir(process / "fd") as links:
        for link in links:
            with suppress(OSError):
                file = os.readlink(link)  # noqa: PTH115  (a machine has thousands)
                if file.startswith("/dev/") and link.stat(follow_symlinks=False).st_mode & stat.S_IRUSR:
                    files.add(file)
    return files
