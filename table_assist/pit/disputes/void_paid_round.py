"""Voiding a round that has been paid. For a round in play, see `rounds/void_open_round.py`."""

from typing import Annotated

from table_assist.core import Event, Note, Refusal, Stamp, because
from table_assist.core.permits import IN_THE_PIT, SUPERVISOR, Permit
from table_assist.core.records import ExceptionRows
from table_assist.pit import log_groups as groups
from table_assist.pit.alerts.raising import VOID_ALERT
from table_assist.pit.checks import check_version, worked_by
from table_assist.pit.chips.movements import WinKind
from table_assist.pit.disputes.restating import PaidRoundCommand, PaidRoundEvent, check_played, paid_round
from table_assist.pit.meters import paid_rounds
from table_assist.pit.state import Pit
from table_assist.rounds import exception_kinds as kinds
from table_assist.rounds.commands import Seat


class VoidPaidRound(PaidRoundCommand, frozen=True, tag="void_paid_round"):
    """Voids a paid round. Every seat is put back as it was, except those in `kept`, who may have left."""

    PERMIT = Permit(IN_THE_PIT, approved_by=SUPERVISOR)
    version: int
    round: int
    reason: Note
    kept: tuple[Seat, ...] = ()
    before_closer: bool = False

    def decide(self, pit: Pit, stamp: Stamp) -> list[Event]:
        table = worked_by(pit, stamp)
        check_version(self.version, table.amendments)
        round = paid_round(table, self.round)
        if round.voided:
            raise Refusal("stale", "Round {number} is already void.", number=round.number)
        check_played(round, set(self.kept))
        paid = {seat: -net for seat, net in round.paid.items() if net and seat not in self.kept}
        say = because("The round was voided after payment: {reason}", reason=self.reason)
        parts = paid_rounds.voided(table, round, self.kept)
        event = PaidRoundVoided.paying(
            pit, stamp, self.round, paid, self.before_closer, reason=self.reason, meters=parts
        )
        changes = paid_rounds.changes_to(parts, round, pit, stamp)
        return [*changes, *event.with_alerts(pit, stamp), VOID_ALERT.raised(say, self.round)]


class PaidRoundVoided(PaidRoundEvent, frozen=True, kw_only=True):
    """A paid round was voided. Anything still owed or disputed in it ends too."""

    TYPE = "paid_round_voided"
    TITLE = groups.CORRECTIONS.titled(because("voided after payment"))
    WIN = WinKind("void", because("Void"))
    VOIDS = True
    ENDS = ("debts", "disputes", "commission")
    reason: Annotated[str, because("reason")]

    def exception_rows(self) -> ExceptionRows:
        why = self.with_place(because("After payment: {note}", note=self.reason))
        yield kinds.VOID.row(why, amount=sum(self.paid.values()))
