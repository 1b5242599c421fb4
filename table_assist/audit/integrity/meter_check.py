"""Recomputing each progressive meter from the chain.

A meter's entries join the chain at once, and a round's only when it ends. So each entry is first checked
against the level before it. It then waits for its round's end, or for the void or correction that caused it,
and is held to that. After a checkpoint, a meter's first entry gives its level, and a table's first round may
have fed or won the meter earlier, so only what is seen of that round is checked.
"""

from collections.abc import Iterable, Iterator, Sequence
from decimal import Decimal
from typing import NamedTuple

from msgspec import Struct, json

from table_assist.audit.history.ended_round import folded, not_undone
from table_assist.audit.integrity.errors import CheckError
from table_assist.core import Event, Reason, because, quoted
from table_assist.games.profiles.profile import Profile
from table_assist.ledger.entry import Entry
from table_assist.pit.alerts.ledger_checks import RoundsLost
from table_assist.pit.alerts.raising import AlertRaised
from table_assist.pit.disputes.restating import PaidRoundEvent
from table_assist.pit.meters import events as m
from table_assist.pit.meters import parts
from table_assist.pit.meters.models import MeterPart, MeterParts, as_paid, exact_money, gain_on, reading
from table_assist.pit.meters.terms import terms_of
from table_assist.pit.tables.rounds import RECENT, round_id
from table_assist.projections.event_types import EVENTS
from table_assist.rounds import events as e
from table_assist.rounds.state import Round

# No round comes near this. It bounds the memory that forged entries can take.
_MOST_WAITING = 10_000
_NO_PART = because("was changed by an amount that its round does not give.")


class Waiting(NamedTuple):
    """An entry that changes a round's part in a meter, and its place on the chain."""

    n: int
    command: str
    type: str
    data: str

    @property
    def event(self) -> m.MeterRoundEvent:
        event = json.decode(self.data, type=EVENTS[self.type])
        assert isinstance(event, m.MeterRoundEvent)
        return event


class MeterPosition(Struct):
    """All that is needed to go on checking the meters. `open` and `paid` are by table."""

    levels: dict[str, Decimal] = {}
    open: dict[str, list[Waiting]] = {}
    amending: list[Waiting] = []
    # The parts of each table's latest rounds that have any. An older round's void says what it had.
    paid: dict[str, dict[int, MeterParts]] = {}


class MeterCheck:
    """Raises a `CheckError` at an entry that the meters do not bear out."""

    def __init__(self, position: MeterPosition, from_start: bool):
        self._at, self._from_start = position, from_start

    def check_entry(self, entry: Entry, event: Event, n: int, profiles: Iterable[Profile]) -> None:
        """Check an entry that is in no round. `profiles` are those pinned so far."""
        if isinstance(event, PaidRoundEvent):
            return self._check_amendment(entry, event, n)
        after_payment = isinstance(event, m.MeterRoundEvent) and event.after_payment
        if not (after_payment or isinstance(event, AlertRaised)):
            self.check_nothing_waits()
        if isinstance(event, RoundsLost):
            self._at.open.pop(entry.table or "", None)
        if not isinstance(event, m.MeterEvent):
            return None
        meter, stood = event.meter, reading(self._level_before(event, n))
        by_hand = isinstance(event, m.MeterAdjusted | m.MeterTermsChanged) and event.reason is not None
        if (after_payment or by_hand) and entry.approver in (None, entry.actor):
            raise _wrong(n, meter, because("was changed with nobody's approval."))
        if isinstance(event, m.MeterStarted | m.MeterTermsChanged) and not by_hand:
            offered = filter(None, (profile.meters.get(meter) for profile in profiles))
            if (event.seed, event.percent) not in map(terms_of, offered):
                raise _wrong(n, meter, because("has a seed or a gain that no profile gives it."))
        if isinstance(event, m.ShareTaken) and not after_payment and event.stood != stood:
            raise _wrong_level(n, meter, round_id(event.table, event.round), event.stood or 0, stood)
        if isinstance(event, m.MeterRoundEvent):
            waiting = self._at.amending if after_payment else self._at.open.setdefault(event.table, [])
            if len(waiting) >= _MOST_WAITING:
                raise _wrong(n, meter, _NO_PART)
            waiting.append(Waiting(n, entry.command, entry.type, bytes(entry.data).decode()))
        return None

    def check_round(
        self, round: Round, ended: e.RoundEnded, entries: Sequence[Entry], n: int, whole: bool
    ) -> None:
        """Check a round that ends at `n`. Unless it is `whole`, it may have begun before the checkpoint."""
        self.check_nothing_waits()
        table, meters = entries[0].table or "", round.profile.meters
        waiting = self._at.open.pop(table, [])
        for each in waiting:
            if (event := each.event).round != ended.number or event.meter not in meters:
                raise _wrong(each.n, event.meter, _NO_PART)
        found = {}
        for meter in meters:
            own, part = [each for each in waiting if each.event.meter == meter], None
            if whole:
                part = found[meter] = _part_in(round, meter, own, entries)
            if isinstance(ended, e.RoundSettled):
                stood = ended.round["meters"][meter]
                due = parts.settled(round, meter, round.profile.settle(ended.round), stood)
                self._check_reading(meter, due, stood, own, entries[0].stream, n)
                if due.shares:
                    _check_approved(meter, ended, entries, n)
            else:
                held = part or parts.staked(round, meter)
                # A share that a void leaves with its seat is held to the hands, if they are all on record.
                won = None if held.stood is None else parts.at_reading(round, meter, held.stood)
                due = parts.unsettled(round, meter, ended, won.only(held.shares) if won else held)
            if part and part != due:
                raise _differs(n, meter, entries[0].stream, part, due)
        if found := as_paid(found):
            self._keep(table, ended.number, found)

    def check_nothing_waits(self) -> None:
        """Check that each change after payment has been followed by its void or correction."""
        for each in self._at.amending:
            raise _wrong(each.n, each.event.meter, because("was changed with no void or correction."))

    def _level_before(self, event: m.MeterEvent, n: int) -> Decimal:
        """Check an entry's arithmetic, and return the level before it."""
        meter, levels = event.meter, self._at.levels
        if isinstance(event, m.GainEvent) and event.gain != (due := gain_on(event.stakes, event.percent)):
            cause = because(
                "records a gain of {gain}, where the stakes give {due}.",
                gain=exact_money(event.gain),
                due=exact_money(due),
            )
            raise _wrong(n, meter, cause)
        starts = isinstance(event, m.MeterStarted)
        if meter in levels if starts else meter not in levels and self._from_start:
            raise _wrong(n, meter, because("was started twice, or not at all."))
        before = levels.get(meter, Decimal(0) if starts else event.level - event.change())
        if event.level != (due := before + event.change()):
            cause = because(
                "records a level of {level}, where the entries until here give {due}.",
                level=exact_money(event.level),
                due=exact_money(due),
            )
            raise _wrong(n, meter, cause)
        levels[meter] = event.level
        return before

    def _check_reading(
        self, meter: str, due: MeterPart, used: int, own: list[Waiting], id: str, n: int
    ) -> None:
        """A round is settled against the reading at which its shares were taken, or else that at its end."""
        if due.shares:
            taken = (each.event for each in reversed(own))
            stood = next((each.stood for each in taken if isinstance(each, m.ShareTaken)), None)
        else:
            stood = reading(self._at.levels[meter]) if meter in self._at.levels else None
        if stood is not None and used != stood:
            raise _wrong_level(n, meter, id, used, stood)

    def _check_amendment(self, entry: Entry, event: PaidRoundEvent, n: int) -> None:
        """Check that the entries just before a void or a correction give the parts that it records."""
        table, waiting, self._at.amending = entry.table or "", self._at.amending, []
        for each in waiting:
            change = each.event
            about = each.command, change.table, change.round
            if about != (entry.command, table, event.round) or change.meter not in event.meters:
                raise _wrong(each.n, change.meter, _NO_PART)
        had = self._at.paid.get(table, {}).get(event.round, event.recalled and event.recalled.meters)
        if had is None and not self._from_start:
            return
        had = had or {}
        for meter, due in (had | event.meters).items():
            part = had.get(meter) or due.only(())
            for each in waiting:
                if each.event.meter == meter:
                    part = _applied(part, each)
            # A void leaves nothing to the seats that it puts back.
            due = due.only((due.stakes | due.shares).keys() - event.paid.keys()) if event.VOIDS else due
            if part != due:
                raise _differs(n, meter, round_id(table, event.round), part, due)
        if event.meters:
            self._keep(table, event.round, as_paid(had | event.meters))

    def _keep(self, table: str, number: int, found: MeterParts) -> None:
        paid = self._at.paid.setdefault(table, {})
        paid[number] = found
        if len(paid) > RECENT:
            del paid[min(paid)]


def _part_in(round: Round, meter: str, own: list[Waiting], entries: Sequence[Entry]) -> MeterPart:
    """Return the part that a round's entries add up to. Stakes that came and went are checked too."""
    part = parts.staked(round, meter).only(())
    gains = [each for each in own if isinstance(each.event, m.GainEvent)]
    # The last entry of each command. The stakes after the last of all are checked against the round's end.
    passing = set({each.command: each.n for each in gains}.values()) - {each.n for each in gains[-1:]}
    for each in own:
        part = _applied(part, each)
        if each.n in passing and part.stakes not in _stakes_after(each.command, round, meter, entries):
            raise _wrong(each.n, meter, _NO_PART)
    return part


def _stakes_after(
    command: str, round: Round, meter: str, entries: Sequence[Entry]
) -> Iterator[dict[int, int]]:
    """Yield the stakes that fed the meter after a command, if it was one of the round's."""
    for last in [entry.seq for entry in entries if entry.command == command][-1:]:
        then = folded(round.profile, round.terms, [*entries[:last], entries[-1]])
        yield parts.in_play(then, meter).stakes


def _applied(part: MeterPart, waiting: Waiting) -> MeterPart:
    """Return the part after an entry, which must fit it."""
    match event := waiting.event:
        case m.GainEvent():
            fits = event.percent == part.percent
        case m.ShareReturned():
            held = part.only(event.shares)
            fits = (held.shares, held.seeds) == (event.shares, event.seeds)
        case m.ShareTaken():
            fits = part.shares.keys().isdisjoint(event.shares) and event.seeds.keys() <= event.shares.keys()
    if not fits:
        raise _wrong(waiting.n, event.meter, _NO_PART)
    return event.applied(part)


def _check_approved(meter: str, ended: e.RoundSettled, entries: Sequence[Entry], n: int) -> None:
    approvals = [entry for entry in not_undone(entries) if entry.type == e.PayoutApproved.TYPE]
    for entry in approvals[-1:]:
        nets = json.decode(entry.data, type=e.PayoutApproved).nets
        if nets == ended.dues() and entry.approver not in (None, entry.actor):
            return
    raise _wrong(
        n, meter, because("paid a share in round {id} that nobody approved.", id=entries[0].stream[:60])
    )


def _wrong(n: int, meter: str, cause: Reason) -> CheckError:
    return CheckError(
        "wrong_meter", n, because("the meter {meter} {cause}", meter=quoted(meter), cause=cause)
    )


def _wrong_level(n: int, meter: str, id: str, used: int, stood: int) -> CheckError:
    cause = because(
        "stood at {stood:money}, and round {id} was settled against {used:money}.",
        stood=stood,
        id=id[:60],
        used=used,
    )
    return _wrong(n, meter, cause)


def _differs(n: int, meter: str, id: str, found: MeterPart, due: MeterPart) -> CheckError:
    cause = because(
        "has entries for {found} in round {id}, which gives {due}: one is missing or wrong.",
        found=found.in_words(),
        id=id[:60],
        due=due.in_words(),
    )
    return _wrong(n, meter, cause)
