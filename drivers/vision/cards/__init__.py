"""Reads face-up playing cards by their corner indices."""

from drivers.vision.cards.learning import learn, reader
from drivers.vision.cards.recogniser import read

__all__ = ["learn", "read", "reader"]
