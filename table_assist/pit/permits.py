"""Who may do what. A command that is not listed here is refused for everyone."""

from typing import get_args

from msgspec import Struct

from table_assist.pit import (
    alerts,
    amends,
    boxes,
    camera,
    certificate,
    clock,
    commission,
    counts,
    devices,
    drop,
    fairness,
    losses,
    markers,
    outages,
    results,
    reversals,
    seats,
    slips,
    staff,
    tables,
    tips,
    tray,
)
from table_assist.pit import watch as watch  # it has no commands, but its rules must be registered
from table_assist.pit.state import Pit, Role
from table_assist.refusal import Refusal
from table_assist.table import taps
from table_assist.table.record import Command
from table_assist.table.state import DEVICE


class Permit(Struct, frozen=True):
    """`approved_by` must approve every time. `referred_to` must approve when the rules ask for it.

    Without `by_api`, only the server sends it, on behalf of the person whose route has done the thing.
    """

    by: frozenset[str]
    approved_by: frozenset[str] = frozenset()
    referred_to: frozenset[str] = frozenset()
    by_api: bool = True


DEALER = frozenset({"dealer"})
SUPERVISOR = frozenset({"supervisor"})
ADMIN = frozenset({"admin"})
CASHIER = frozenset({"cashier"})
COUNT = frozenset({"count"})
IN_THE_PIT = DEALER | SUPERVISOR
STAFF = frozenset(get_args(Role))
SERVER = frozenset({"system"})
A_DEVICE = frozenset({"device"})

PERMITS: dict[type[Command], Permit] = {
    taps.PlaceBets: Permit(DEALER, referred_to=SUPERVISOR),
    taps.RepeatBets: Permit(DEALER, referred_to=SUPERVISOR),
    taps.ClearBets: Permit(DEALER),
    taps.CloseBets: Permit(DEALER, referred_to=SUPERVISOR),
    taps.EnterDice: Permit(DEALER),
    taps.FinishDeal: Permit(DEALER),
    taps.MarkDraw: Permit(DEALER),
    taps.CountStub: Permit(DEALER),
    taps.DoubtDeal: Permit(DEALER, referred_to=SUPERVISOR),
    taps.Decide: Permit(DEALER, referred_to=SUPERVISOR),
    taps.Turn: Permit(DEALER),
    taps.AskHouseWay: Permit(DEALER),
    taps.EnterPieces: Permit(DEALER, referred_to=SUPERVISOR),
    taps.SwapHands: Permit(DEALER, referred_to=SUPERVISOR),
    taps.SetLow: Permit(DEALER),
    taps.ConfirmHands: Permit(DEALER),
    taps.CorrectStakes: Permit(DEALER, referred_to=SUPERVISOR),
    taps.CorrectDecision: Permit(DEALER, referred_to=SUPERVISOR),
    taps.RuleDead: Permit(DEALER, approved_by=SUPERVISOR),
    taps.ApprovePayout: Permit(DEALER, approved_by=SUPERVISOR),
    taps.NotePayment: Permit(DEALER),
    taps.ConfirmPaid: Permit(DEALER, referred_to=SUPERVISOR),
    taps.VoidRound: Permit(DEALER, approved_by=SUPERVISOR),
    taps.Undo: Permit(DEALER, referred_to=SUPERVISOR),
    tables.TakeTable: Permit(DEALER, referred_to=SUPERVISOR),
    tables.SetUpTable: Permit(SERVER),
    tables.SetHouse: Permit(SERVER),
    tables.ChangeTable: Permit(SUPERVISOR),
    tables.AssignDealer: Permit(SUPERVISOR),
    tray.OpenTable: Permit(IN_THE_PIT, approved_by=IN_THE_PIT),
    tray.ChangeShift: Permit(IN_THE_PIT, approved_by=IN_THE_PIT),
    tray.CloseTable: Permit(IN_THE_PIT, approved_by=IN_THE_PIT),
    outages.RecordGap: Permit(IN_THE_PIT, approved_by=IN_THE_PIT),
    outages.VoidGap: Permit(IN_THE_PIT, approved_by=IN_THE_PIT),
    counts.CorrectCount: Permit(IN_THE_PIT, approved_by=IN_THE_PIT),
    counts.CorrectBoxCount: Permit(COUNT, approved_by=COUNT | SUPERVISOR),
    drop.BuyIn: Permit(DEALER),
    drop.CorrectBuyIn: Permit(IN_THE_PIT, approved_by=IN_THE_PIT),
    tips.Tip: Permit(DEALER),
    tips.CorrectTip: Permit(DEALER, approved_by=SUPERVISOR),
    markers.IssueMarker: Permit(DEALER, approved_by=SUPERVISOR),
    markers.RepayMarker: Permit(DEALER, approved_by=SUPERVISOR),
    markers.RedeemMarker: Permit(CASHIER, referred_to=CASHIER | SUPERVISOR),
    reversals.ReverseRepayment: Permit(SUPERVISOR | CASHIER, approved_by=IN_THE_PIT | CASHIER),
    boxes.ChangeBox: Permit(SUPERVISOR),
    boxes.CountBox: Permit(COUNT),
    slips.WriteSlip: Permit(SUPERVISOR | CASHIER),
    slips.SignSlip: Permit(slips.RUNNERS, referred_to=slips.RUNNERS),
    slips.VoidSlip: Permit(SUPERVISOR | CASHIER, approved_by=SUPERVISOR | CASHIER),
    seats.SeatPlayer: Permit(IN_THE_PIT),
    seats.VacateSeat: Permit(DEALER),
    seats.MoveSeat: Permit(DEALER, referred_to=SUPERVISOR),
    results.AllowResults: Permit(IN_THE_PIT, referred_to=SUPERVISOR),
    results.RecordResult: Permit(DEALER, referred_to=SUPERVISOR),
    amends.PayOwed: Permit(DEALER),
    amends.RecordClaim: Permit(IN_THE_PIT),
    amends.RuleOnDispute: Permit(IN_THE_PIT, referred_to=IN_THE_PIT),
    amends.CorrectRound: Permit(IN_THE_PIT, approved_by=SUPERVISOR),
    amends.VoidPaidRound: Permit(IN_THE_PIT, approved_by=SUPERVISOR),
    commission.CollectCommission: Permit(DEALER),
    commission.WriteOffCommission: Permit(IN_THE_PIT, approved_by=IN_THE_PIT),
    devices.Observe: Permit(A_DEVICE),
    devices.SetSilent: Permit(SERVER),
    devices.ClearDeck: Permit(DEALER, approved_by=SUPERVISOR),
    camera.See: Permit(A_DEVICE),
    camera.SetCameraHealth: Permit(SERVER),
    camera.Calibrate: Permit(SUPERVISOR),
    fairness.RaiseFairnessFlag: Permit(SERVER),
    fairness.ClearFairnessFlag: Permit(SUPERVISOR),
    certificate.NoteCertificate: Permit(SERVER),
    clock.NoteClockJump: Permit(SERVER),
    alerts.Acknowledge: Permit(SUPERVISOR),
    alerts.NoteFailedCheckpoint: Permit(SERVER),
    losses.NoteFailedVerification: Permit(SERVER),
    staff.AddMember: Permit(ADMIN | SERVER),
    staff.ChangeMember: Permit(ADMIN),
    staff.SignIn: Permit(STAFF, by_api=False),
    staff.SignOut: Permit(STAFF, by_api=False),
    staff.NoteAccess: Permit(STAFF | SERVER, by_api=False),
}


def role_of(pit: Pit, actor: str) -> str | None:
    if actor == staff.SYSTEM:
        return "system"
    if actor.startswith(DEVICE):
        return "device"
    member = pit.staff.get(actor)
    return member.role if member and member.active else None


def check(pit: Pit, command: Command, actor: str, approver: str | None) -> None:
    permit = PERMITS.get(type(command))
    if permit is None or role_of(pit, actor) not in permit.by:
        raise Refusal("forbidden", "Your role may not do that.")
    if approver is None:
        if permit.approved_by == SUPERVISOR:
            raise Refusal("needs_approval", "A supervisor must approve that.")
        if permit.approved_by:
            raise Refusal("needs_approval", "A second person must sign for that.")
    elif approver == actor:
        raise Refusal("forbidden", "Nobody approves their own action.")
    elif role_of(pit, approver) not in permit.approved_by | permit.referred_to:
        raise Refusal("forbidden", "That person may not approve this.")
