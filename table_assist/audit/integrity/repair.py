"""Rebuilding the tables beside a ledger's chain, and recording on the chain what was wrong with them."""

import secrets
from collections.abc import Collection, Iterable

import msgspec

from table_assist.audit.integrity.derived_tables import FOLD_ERRORS, Inspection
from table_assist.core import Event, Reason, Refusal, Stamp, because
from table_assist.ledger import migrations, schema, working_tables
from table_assist.ledger.entry import HOUSE
from table_assist.ledger.writer import Ledger
from table_assist.pit.alerts.ledger_checks import RECORD_ALERT, BooksRebuilt, RoundsLost
from table_assist.pit.dispatch import evolve
from table_assist.pit.staff.members import SYSTEM
from table_assist.pit.state import Pit
from table_assist.pit.tables.rounds import round_id
from table_assist.projections import projector, snapshot
from table_assist.projections.models import MODELS

# More rounds than a table can deal between two checkpoints, which are at most a day apart.
_UNSIGNED_ROUNDS = 2000

# An event, and its table.
Notice = tuple[Event, str | None]


def rebuild(ledger: Ledger, found: Inspection, cause: Reason | None) -> None:
    """Rebuild every table but the chain and its entries. Call it in a transaction.

    With no `cause` the projections are only out of date, and the rebuild is not recorded.
    """
    sql = ledger.sql
    migrations.migrate(sql)
    schema.restore_layout(sql)
    if names := schema.altered(sql):
        raise Refusal(
            "damaged_ledger",
            "The ledger's table '{name}' was altered: use table-assist restore to copy it to a new folder.",
            name=names[0],
        )
    try:
        pit = projector.rebuild(sql, ledger)
    except Refusal:
        raise
    except FOLD_ERRORS:
        raise Refusal("damaged_ledger", "The books cannot be rebuilt: run table-assist verify.") from None
    notices: list[Notice] = []
    if cause:
        lost = _keep_sound_rounds(ledger, found)
        if "cursors" not in found.sound_parts:
            working_tables.rebuild_cursors(sql)
        say = because("The books were rebuilt from the ledger, because {cause} Call an admin.", cause=cause)
        notices = [(BooksRebuilt(cause), None), (RECORD_ALERT.raised(say), None)]
        notices += open_rounds_lost(pit, lost)
        if found.predates_seals:
            notices += _maybe_open(pit, {*lost, *working_tables.open_rounds(sql)})
    if cause or found.seal is None:
        working_tables.recount(sql)
    seal_and_record(ledger, pit, notices, ledger.opened_at)


def _keep_sound_rounds(ledger: Ledger, found: Inspection) -> list[str]:
    """Drop the open rounds that were changed, and return their ids. They cannot be rebuilt or trusted."""
    if found.seal:
        # Its entries may be whole, and only the list of them changed.
        working_tables.keep_open(ledger.sql, found.seal.rounds)
        found = Inspection(ledger)
    working_tables.keep_open(ledger.sql, working_tables.open_rounds(ledger.sql).keys() - found.wrong_rounds)
    return found.wrong_rounds


def open_rounds_lost(pit: Pit, streams: Collection[str]) -> Iterable[Notice]:
    for id, table in pit.tables.items():
        if (round := round_id(id, number := table.rounds + 1)) in streams:
            say = because(
                "Round {id} was open and cannot go on, so none of it is booked. Settle it from the felt.",
                id=round,
            )
            yield from ((RoundsLost(number, number), id), (RECORD_ALERT.raised(say), id))
            yield from _shares_lost(pit, id)


def feeding_meters(pit: Pit) -> set[str]:
    """Return the rounds that the meters' entries show to be open."""
    return {round_id(id, pit.tables[id].rounds + 1) for id in pit.meter_parts}


def _shares_lost(pit: Pit, table: str) -> Iterable[Notice]:
    for meter, part in pit.meter_parts.get(table, {}).items():
        if part.shares:
            say = because(
                "A lost round had taken {shares:money} from the meter {meter}. "
                "If that is not paid, adjust the meter.",
                shares=sum(part.shares.values()),
                meter=meter,
            )
            yield RECORD_ALERT.raised(say), table


def _maybe_open(pit: Pit, known: Collection[str]) -> Iterable[Notice]:
    """Skip each open table's next round number, since with no seal any of them may have lost a round."""
    for id, table in pit.tables.items():
        if not table.closed and round_id(id, number := table.rounds + 1) not in known:
            yield RoundsLost(number, number), id


def entries_lost(pit: Pit, last: int, known: int) -> Iterable[Notice]:
    """Yield the notices of a restore that lost `known` or more entries after `last`."""
    for id, table in pit.tables.items():
        # A round has at least two entries.
        beyond = table.rounds + known // 2 + _UNSIGNED_ROUNDS
        yield RoundsLost(table.rounds + 1, beyond + -beyond % 1000), id
        yield from _shares_lost(pit, id)
    say = because(
        "The ledger was restored, and whatever came after entry {n} is lost. Round numbers skip ahead. "
        "A slip, marker, box or table that was new since then may be given the same number again.",
        n=last,
    )
    yield RECORD_ALERT.raised(say), None
    for meter, level in pit.readings(pit.meters).items():
        say = because(
            "The meter {meter} is back at {level:money}. If it was won or fed in what was lost, "
            "adjust it before the next deal.",
            meter=meter,
            level=level,
        )
        yield RECORD_ALERT.raised(say), None


def seal_and_record(ledger: Ledger, pit: Pit, notices: Iterable[Notice], now: int) -> None:
    """Seal projections that have just been rebuilt to `pit`, and record the notices."""
    ledger.seal_afresh(projector.sealed_rows(ledger.sql))
    after = _record(ledger, pit, [*notices, *_failure_alerts(ledger, 0)], now)
    save_snapshot(ledger, pit, record_failures(ledger, after, now))


def record_failures(ledger: Ledger, pit: Pit, now: int) -> Pit:
    """Seal the projections' failures in this transaction, and raise an alert for each one's first."""
    after = ledger.seal.n
    # An alert is an entry too, so a projection can fail on it.
    while ledger.last_n > after and (failures := projector.failures(ledger.sql, after)):
        for failure in failures:
            if _is_real_failure(ledger, *failure[1:]):
                ledger.seal.change("standing", None, failure)
        alerts, after = _failure_alerts(ledger, after), ledger.last_n
        pit = _record(ledger, pit, alerts, now)
    return pit


def _is_real_failure(ledger: Ledger, model: str, n: int) -> bool:
    """Whether the model has no rows for the entry. A failure that was planted ahead must not be sealed."""
    query = f"SELECT 1 FROM {model} WHERE site = ? AND n = ?"
    return model in MODELS and not ledger.sql.execute(query, (ledger.identity().id, n)).fetchone()


def save_snapshot(ledger: Ledger, before: Pit, after: Pit) -> None:
    for old, new in snapshot.save(ledger.sql, before, after):
        ledger.seal.change("standing", old, new)


def _failure_alerts(ledger: Ledger, after: int) -> list[Notice]:
    messages = (
        because(
            "The report table '{name}' could not be written. Play is still recorded, but reports are "
            "stopped until an admin runs table-assist rebuild.",
            name=name,
        )
        for name in projector.incomplete(ledger.sql, after)
    )
    return [(RECORD_ALERT.raised(say), None) for say in messages]


def _record(ledger: Ledger, pit: Pit, notices: Iterable[Notice], now: int) -> Pit:
    site, command = ledger.identity().id, secrets.token_urlsafe(12)
    for event, table in notices:
        stamp = Stamp(command, SYSTEM, None, now, *pit.house.day_and_shift(now), table)
        stream = f"table:{table}" if table else HOUSE
        links = ledger.append(stream, event.TYPE, event, sealed=False, **msgspec.structs.asdict(stamp))
        projector.project(ledger.sql, site, event, links)
        pit = evolve(event, pit, stamp)
    return pit
