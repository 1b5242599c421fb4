"""A table's overhead camera. Only the worker's modules import OpenCV, and only its process runs them."""

from drivers.camera.link import CameraLink
from drivers.camera.source import Patience, Source

__all__ = ["CameraLink", "Patience", "Source"]
