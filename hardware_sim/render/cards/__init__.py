"""Playing cards, printed from strokes and laid on a table."""

from hardware_sim.render.cards.laying import FACE_DOWN, draw_cards

__all__ = ["FACE_DOWN", "draw_cards"]
