"""How an event's fields are shown in the audit log.

A field says so in its `Annotated` type, as in `total: Annotated[Money, because("total")]`. It may hold:

    a Reason, or None    the label, or that the value needs none
    a dict               the words for each value
    a function           the words for a value
    a Lookup             that the log must look the words up; a WAGER, in its struct's `profile`

A struct with none of the last three is shown field by field, a dict key by key, and a tuple item by item.
"""

from enum import Enum
from typing import Annotated

from table_assist.core.messages import Reason

Lookup = Enum("Lookup", "PERSON TIME SIGNATURE TABLE PROFILE GAME WAGER ODD_COUNT")

StaffId = Annotated[str, Lookup.PERSON]
# Milliseconds since 1970, UTC.
Time = Annotated[int, Lookup.TIME]
Codes = dict[str, Reason]
