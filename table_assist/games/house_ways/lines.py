"""A line of a house way, as a profile writes it."""

from msgspec import Struct

from table_assist.core import Reason, Words, because
from table_assist.core.messages import as_typed
from table_assist.games.conditions.phrases import Text

LINES = "house_way_lines"
MOST_LINES = 120


class HouseWayLine(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """A line of a house way: its condition, what goes in front, and the sentence that the dealer sees."""

    when: Text
    front: Text
    say: Text = ""

    @property
    def sentence(self) -> Reason:
        """`say`, or else a sentence made of the condition and the front."""
        if self.say.strip():
            return as_typed(self.say)
        return because("{when}: in front, {front}", when=_words(self.when), front=_words(self.front))


def _words(text: str) -> Words:
    """Return a built-in text as a message, and any other bare, which is quicker to put into a sentence."""
    typed = as_typed(text)
    return text if typed.args else typed
