"""What the pit keeps of a proposed profile."""

from typing import Any, Literal

from msgspec import Struct

Verdict = Literal["approved", "rejected", "withdrawn"]


class Decision(Struct, frozen=True):
    verdict: Verdict
    by: str
    at: int
    reason: str = ""


class Proposal(Struct, frozen=True):
    """A checked profile, proposed for some tables. `settings` is what is dealt, and `text` what was typed."""

    number: int
    name: str
    game: str
    digest: str
    settings: dict[str, Any]
    text: str
    tables: tuple[str, ...]
    note: str
    by: str
    at: int
    decision: Decision | None = None

    @property
    def approved(self) -> bool:
        return self.decision is not None and self.decision.verdict == "approved"
