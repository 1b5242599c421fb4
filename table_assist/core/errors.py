"""`Refusal`, the one error that people and programs are meant to see, and every code that it can have."""

from typing import Literal, get_args

from table_assist.core.messages import Reason, because, say

BadInput = Literal[
    # In a request or a file
    "bad_csv", "bad_json", "bad_period", "bad_request", "bad_settings", "bad_toml", "bad_value",
    "missing_field", "no_file", "no_header", "not_text", "repeated_key", "too_deep", "unknown_command",
    "unknown_field", "usage",
    # In a round
    "bad_amount", "bad_banker", "bad_bets", "bad_card", "bad_insurance", "bad_low", "bad_purchase",
    "bad_raise", "bad_seat", "bad_tile", "dead_banker", "face_down", "missing_hand", "no_banking",
    "no_bets", "no_choice", "no_house_way", "no_main_wager", "no_prepaid", "no_seats", "not_in_pack",
    "not_offered", "out_of_bounds", "repeated_piece", "repeated_seat", "short_bank", "too_many_boxes",
    "two_dead_seats", "wrong_size",
    # In a profile
    "bad_exception", "bad_rule", "empty_profile", "foul_exception", "foul_house_way", "unknown_game",
    "unknown_profile", "unknown_rules", "unset_hand", "wrong_game",
    # In a device, a port or a picture
    "bad_baud", "bad_code_map", "bad_fault", "bad_host", "bad_port", "bad_protocol", "bad_spool",
    "damaged_picture", "no_address", "no_port", "no_pty", "not_a_picture", "picture_too_large",
    "bad_taught", "cannot_teach", "unknown_protocol",
    # In a data folder
    "bad_checkpoint", "damaged_ledger", "disk_full", "exists", "file_exists", "in_use", "newer_ledger",
    "no_driver", "no_entries", "no_key", "no_ledger", "old_sqlite", "older_ledger", "other_books",
    "unreadable", "unreadable_file", "wrong_mode",
]  # fmt: skip
Forbidden = Literal[
    "forbidden", "needs_approval", "bad_csrf", "wrong_pin", "locked", "not_your_table", "not_paired"
]
NotFound = Literal["not_found", "no_table", "no_round", "no_member", "no_device"]
Conflict = Literal[
    "stale", "not_now", "id_reused", "taken", "cannot_undo", "payout_held", "deal_stopped", "recount"
]
Unavailable = Literal["not_recorded", "unavailable", "damaged_access"]
Code = (
    BadInput
    | Forbidden
    | NotFound
    | Conflict
    | Unavailable
    | Literal["signed_out", "bad_method", "too_large", "too_fast", "internal"]
)

# The HTTP status of each code.
STATUSES: dict[str, int] = {
    **dict.fromkeys(get_args(BadInput), 400),
    "signed_out": 401,
    **dict.fromkeys(get_args(Forbidden), 403),
    **dict.fromkeys(get_args(NotFound), 404),
    "bad_method": 405,
    **dict.fromkeys(get_args(Conflict), 409),
    "too_large": 413,
    "too_fast": 429,
    "internal": 500,
    **dict.fromkeys(get_args(Unavailable), 503),
}


class Refusal(ValueError):
    """Bad input, or an action that the rules do not allow. Nothing was changed.

    `code` is for programs; the message is one sentence that names the cause and the place.
    """

    # The path of the key at fault in a file or request, where it is known. Items count from 0.
    key: tuple[str | int, ...] = ()
    # The line at fault in a profile, where it is known.
    line: int | None = None

    def __init__(self, code: Code, message: str | Reason, /, **args: str | int | Reason | list[Reason]):
        self.code = code
        self.reason = message if isinstance(message, Reason) else because(message, **args)
        super().__init__(code, self.reason)

    @property
    def status(self) -> int:
        return STATUSES[self.code]

    def __str__(self) -> str:
        return say(self.reason)


def quoted(text: object, most: int = 40) -> str:
    """Return what someone typed, made short and printable enough to stand in a one-line error."""
    shown = repr(text)
    return shown if len(shown) <= most else shown[: most - 1] + "…"
