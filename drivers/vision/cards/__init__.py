"""Reads face-up playing cards by their corner indices."""

from drivers.vision.cards.judging import read

__all__ = ["read"]
