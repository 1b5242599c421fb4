"""Where a camera's picture comes from."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, Self
from urllib.parse import urlsplit

from table_assist.core import Refusal
from table_assist.core.files import named

_SCHEMES = ("rtsp", "rtsps", "http", "https")


@dataclass(frozen=True)
class Source:
    """A camera or a video file. `address` may hold a password, so only `name` is ever printed."""

    kind: Literal["usb", "network", "file"]
    address: int | str = field(repr=False)
    name: str

    @property
    def is_rtsp(self) -> bool:
        return str(self.address).startswith(("rtsp://", "rtsps://"))

    @classmethod
    def of(cls, typed: int | str, folder: Path = Path()) -> Self:
        """Parse a camera's number, device path or URL, or a video file's path from `folder`."""
        text = str(typed).strip()
        if text.isascii() and text.isdigit() and len(text) < 4:
            return cls("usb", int(text), f"camera {int(text)}")
        if text.startswith("/dev/"):
            return cls("usb", text, text)
        if "://" in text:
            return cls._network(text)
        file = folder / text
        if os.path.isfile(file):  # noqa: PTH113  (`Path.is_file` raises on a name that is too long)
            return cls("file", str(file.absolute()), file.name)
        if "@" in text:
            raise Refusal("bad_value", "A network camera's address starts with rtsp:// or http://.")
        raise Refusal("bad_value", "There is no camera or video file {file}.", file=named(file))

    @classmethod
    def _network(cls, text: str) -> Self:
        scheme, _, rest = text.partition("://")
        try:
            # A password may hold brackets, which would be taken for an IPv6 address.
            parts = urlsplit(re.sub(r"(?<=://)[^/?#]*@", "", text, count=1))
            host, _ = parts.hostname, parts.port
        except ValueError:
            host = None
        if scheme.lower() not in _SCHEMES or not host or "@" in parts.path + parts.fragment:
            raise Refusal(
                "bad_value",
                "Write the camera's address as rtsp://user:password@host/path, with any / # or ? in the"
                " password as %2F, %23 or %3F.",
            )
        # Some makers put the password in the path or the query, so those are left out too.
        name = f"{parts.scheme}://{'camera' if '@' in parts.query else parts.netloc}"
        return cls("network", f"{parts.scheme}://{rest}", name)


@dataclass(frozen=True)
class Timeouts:
    """A camera's timeouts, in seconds.

    `frozen` is long because a still scene from a network camera can repeat exactly until the next key frame.
    `late` is how far an RTSP stream may fall behind before it is opened again.
    """

    opening: float = 15
    dead: float = 5
    frozen: float = 20
    # The first wait before opening again, which doubles up to the last.
    retry: tuple[float, float] = (0.5, 10)
    late: float = 1

    @property
    def stuck(self) -> float:
        """The time after which a driver has hung. USB drivers take no timeout."""
        return self.opening + 2 * self.dead + self.retry[1]
