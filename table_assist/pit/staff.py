"""Who works here, and their comings and goings. No PIN or session is ever part of an event."""

import re

from msgspec.structs import replace

from table_assist.pit.house import Label
from table_assist.pit.state import Member, Pit, Role, decide, evolve
from table_assist.refusal import Refusal, quoted
from table_assist.table.record import Command, Event, Stamp

# The actor for what the server does by itself. No person can have this id.
SYSTEM = "system:"

_ID = re.compile(r"[a-z0-9][a-z0-9._-]{0,31}")


class AddMember(Command, frozen=True, tag="add_member"):
    id: str
    name: Label
    role: Role


class SignIn(Command, frozen=True, tag="sign_in"):
    pass


class SignOut(Command, frozen=True, tag="sign_out"):
    pass


class MemberAdded(Event, frozen=True):
    TYPE = "member_added"
    id: str
    name: str
    role: Role


class SignedIn(Event, frozen=True):
    TYPE = "signed_in"


class SignedOut(Event, frozen=True):
    TYPE = "signed_out"


def staff_id(typed: str) -> str:
    """Tablets capitalise the first letter and add a space."""
    return typed.strip().lower()


@decide.register
def _add(command: AddMember, pit: Pit, stamp: Stamp) -> list[Event]:
    if not _ID.fullmatch(command.id):
        raise Refusal(
            "bad_value",
            "{id} cannot be a staff id: use up to 32 small letters, digits, points and hyphens.",
            id=quoted(command.id),
        )
    if command.id in pit.staff:
        raise Refusal("taken", "The staff id {id} is taken.", id=quoted(command.id))
    return [MemberAdded(command.id, command.name, command.role)]


@decide.register
def _sign_in(command: SignIn, pit: Pit, stamp: Stamp) -> list[Event]:
    return [SignedIn()]


@decide.register
def _sign_out(command: SignOut, pit: Pit, stamp: Stamp) -> list[Event]:
    return [SignedOut()]


@evolve.register
def _added(event: MemberAdded, pit: Pit, stamp: Stamp) -> Pit:
    return replace(pit, staff=pit.staff | {event.id: Member(event.name, event.role)})
