"""Card scanners and RFID readers: one code a line, or `reader|UID`."""

import re
from collections.abc import Iterable

from drivers.protocols.protocol import CodeMap, DelimitedDecoder, Encoder, Protocol
from table_assist.pieces.cards import card as parse_card
from table_assist.refusal import Refusal
from table_assist.table.observations import CardDrawn, Gap, Noise, Observation

# Scanners can be set to wrap a code in STX and ETX, and a saved capture may open with a byte-order mark.
_WRAPPING = " \t\x02\x03\ufeff"
_UNPRINTABLE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f-\x9f\udc80-\udcff]")
_NO_READ = "NOREAD"


def _text(line: bytes) -> str:
    return line.decode(errors="surrogateescape").strip(_WRAPPING).upper()


class BarcodeDecoder(DelimitedDecoder):
    def __init__(self, code_map: CodeMap | None = None) -> None:
        super().__init__()
        self._codes = {code.upper(): card for code, card in code_map.items()} if code_map else None
        self._shortest = min(map(len, self._codes)) if self._codes else 2

    def read(self, stretch: bytes, dropped: int) -> list[Observation]:
        text = _text(stretch)
        if not text and not dropped:
            return []
        *damaged, last = _UNPRINTABLE.split(text)
        card = self._card(last)
        if damaged or dropped:
            if card is None:
                return [Noise(dropped + len(stretch)), Gap()]
            return [Noise(max(1, dropped + len(stretch) - len(last.encode()))), Gap(), CardDrawn(card)]
        if self._miscounted(text, card):
            return [Gap(), CardDrawn(card)]
        return [CardDrawn(card)]

    def read_unfinished(self, stretch: bytes, dropped: int) -> list[Observation]:
        text = _text(stretch)
        if not text and not dropped:
            return []
        starts = (text, text.rpartition("|")[2].strip())
        may_go_on = any(code.startswith(starts) and code not in starts for code in self._codes or ())
        if self._card(text) and not may_go_on:
            return self.read(stretch, dropped)
        return [Noise(dropped + len(stretch)), Gap()]

    def _card(self, text: str) -> str | None:
        return self._look_up(text) or self._look_up(text.rpartition("|")[2].strip())

    def _look_up(self, code: str) -> str | None:
        if self._codes:
            return self._codes.get(code)
        try:
            return parse_card(code)
        except Refusal:
            return None

    def _miscounted(self, text: str, card: str | None) -> bool:
        """Whether this line may be half of one, or two whose line end was lost."""
        if self._look_up(text):
            return False
        if text.count("|") > 1:
            return True
        if card:
            return False
        cuts = range(1, len(text))
        return len(text) < self._shortest or (
            any(self._look_up(text[:cut]) for cut in cuts) and any(self._look_up(text[cut:]) for cut in cuts)
        )


class BarcodeEncoder(Encoder):
    def __init__(self, code_map: CodeMap | None = None) -> None:
        self._codes = {card: code for code, card in code_map.items()} if code_map else None

    def encode(self, observations: Iterable[Observation]) -> bytes:
        cards = (each.card for each in observations if isinstance(each, CardDrawn))
        return "".join(f"{self._code(card) or _NO_READ}\r\n" for card in cards).encode()

    def _code(self, card: str | None) -> str | None:
        return self._codes.get(card or "") if self._codes else card


BARCODE = Protocol(
    name="barcode",
    title="Card scanner or RFID reader",
    baud=9600,
    decoder=BarcodeDecoder,
    encoder=BarcodeEncoder,
    echoes=True,
    reads_joker=True,
    takes_code_map=True,
)
