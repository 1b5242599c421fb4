"""Roles, and the permit in which a command says who may send it."""

from typing import Literal, get_args

from msgspec import Struct

Role = Literal["dealer", "supervisor", "cashier", "count", "regulator", "admin"]

DEALER = frozenset({"dealer"})
SUPERVISOR = frozenset({"supervisor"})
ADMIN = frozenset({"admin"})
CASHIER = frozenset({"cashier"})
COUNT = frozenset({"count"})
IN_THE_PIT = DEALER | SUPERVISOR
MANAGERS = SUPERVISOR | ADMIN
STAFF = frozenset(get_args(Role))
SERVER = frozenset({"system"})
A_DEVICE = frozenset({"device"})


class Permit(Struct, frozen=True):
    """Who may send a command, and who approves it.

    `approved_by` must approve every time, and `referred_to` only when the rules ask. Without `by_api`, only
    the server sends the command, for the person who used one of its routes.
    """

    by: frozenset[str]
    approved_by: frozenset[str] = frozenset()
    referred_to: frozenset[str] = frozenset()
    by_api: bool = True
