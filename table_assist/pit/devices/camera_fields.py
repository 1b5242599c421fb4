"""How the log words the fields that a camera's entries share."""

from typing import Annotated

from table_assist.core import because
from table_assist.core.field_formats import Codes
from table_assist.rounds.inputs.camera_messages import Kind

KINDS: Codes = {"dice": because("dice"), "tiles": because("tiles"), "cards": because("cards")}
KindField = Annotated[Kind, because("pieces"), KINDS]


def short_digest(digest: str) -> str:
    return digest[:12]
