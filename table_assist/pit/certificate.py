"""The alert for a TLS certificate that browsers refuse, or soon will."""

from table_assist.pit.alerts import AlertRaised
from table_assist.pit.state import Pit, decide
from table_assist.table.record import Command, Event, Stamp
from table_assist.words import Reason


class NoteCertificate(Command, frozen=True, tag="note_certificate"):
    warning: Reason


@decide.register
def _note(command: NoteCertificate, pit: Pit, stamp: Stamp) -> list[Event]:
    waiting = any(alert.say == command.warning for alert in pit.alerts.values())
    return [] if waiting else [AlertRaised("certificate", command.warning)]
