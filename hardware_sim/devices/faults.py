"""What can go wrong with a device."""

from enum import Enum, StrEnum
from typing import NamedTuple

from drivers.protocols import Protocol


class Fault(StrEnum):
    """The cards on the felt are always those given to `deal`: a fault changes only what is reported."""

    UNREAD = "unread"  # a card is reported with no face
    REPEAT = "repeat"  # a card is misread as an earlier one of this deal
    ECHO = "echo"  # a scanner sends a card twice
    OVERDRAW = "overdraw"  # after the deal, the top card of the stub is drawn too
    GAP = "gap"  # a card, or its whole packet, is lost on the line
    NOISE = "noise"  # stray bytes come before a card, which still arrives
    RESET = "reset"  # the device restarts and misses a card or packet
    UNPLUG = "unplug"  # the cable is out for a card or packet
    JAM = "jam"  # a shuffler jams and is cleared before a packet
    SHORT_DECK = "short-deck"  # a shuffler counts one card missing
    WRONG_STUB = "wrong-stub"  # a shuffler counts the stub one out


class Injected(NamedTuple):
    """`at` counts the cards dealt before it since `deck_up`."""

    fault: Fault
    at: int


class Plug(Enum):
    OUT = "out"
    IN = "in"


# Bytes are one write, which may end anywhere in a frame.
Signal = bytes | Plug


def faults_of(protocol: Protocol) -> set[Fault]:
    """Those that this kind of device can have."""
    faults = {Fault.UNREAD, Fault.REPEAT, Fault.GAP, Fault.NOISE, Fault.UNPLUG}
    faults |= {Fault.JAM, Fault.SHORT_DECK, Fault.WRONG_STUB} if protocol.packets else {Fault.OVERDRAW}
    if protocol.echoes:
        faults.add(Fault.ECHO)
    # Only a device that numbers its frames says that it has restarted.
    if protocol.checksum:
        faults.add(Fault.RESET)
    return faults


def every_fault(chance: float) -> dict[Fault, float]:
    return dict.fromkeys(Fault, chance)
