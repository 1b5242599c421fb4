"""Keeping the meters in step with the rounds in play."""

from msgspec.structs import replace

from table_assist.core import Event, Stamp, because
from table_assist.games.engine.steps import Settle
from table_assist.pit.meters import parts
from table_assist.pit.meters.changes import MeterChanges, put_back
from table_assist.pit.meters.models import MeterPart, reading
from table_assist.pit.state import Pit
from table_assist.pit.tables.rounds import round_id
from table_assist.rounds import events as e
from table_assist.rounds.progress import progress_of
from table_assist.rounds.state import DEVICE, Round


def after_command(pit: Pit, stamp: Stamp) -> list[Event]:
    """Return the events that the table's round, as the command has left it, owes its meters."""
    round = pit.round_at(stamp.table)
    if round is None or not round.profile.meters:
        return []
    # Most commands are a device's cards, which change no stake.
    if stamp.actor.startswith(DEVICE) and not isinstance(progress_of(round).step, Settle):
        return []
    changes = MeterChanges(pit, stamp)
    for meter in round.profile.meters:
        held = _part(changes.pit, round, meter)
        # The shares stay as they are while a correction takes the round back a step.
        due = parts.at_payout(progress_of(round), meter) or replace(
            held, stakes=parts.in_play(round, meter).stakes
        )
        if due == held:
            continue
        if due.shares and due.shares == held.shares and _won_since(changes.pit, round, meter):
            # Only a stake has changed. Taking the shares again would put them behind a later winner's.
            _move(changes, round, meter, due)
        else:
            _restate(changes, round, meter, parts.in_play(round, meter), goes_on=True)
    return changes.events


def before_ending(ended: e.RoundEnded, pit: Pit, stamp: Stamp) -> list[Event]:
    """Return the events that go just before a round's last entry. A settled round is already in step."""
    round = pit.round_at(stamp.table)
    if round is None:
        return []
    changes = MeterChanges(pit, stamp)
    for meter in round.profile.meters:
        held = due = _part(changes.pit, round, meter)
        if isinstance(ended, e.RoundSettled):
            beyond_the_rules = {seat: ended.paid[seat] - net for seat, net in ended.dues().items()}
        else:
            due, beyond_the_rules = parts.unsettled(round, meter, ended, held), ended.paid
            _restate(changes, round, meter, due, goes_on=False)
        least = parts.least_share(round.profile, meter, reading(changes.pit.meters[meter].level))
        for seat in sorted(parts.staked(round, meter).stakes.keys() - due.shares.keys()):
            net, staked = beyond_the_rules.get(seat, 0), sum(round.stakes[seat].bets.values())
            if net > 0 and (seat in held.shares or net + staked >= least):
                changes.warn_of_unrecorded_share(meter, round.terms.number, seat, net)
    return changes.events


def _restate(changes: MeterChanges, round: Round, meter: str, due: MeterPart, goes_on: bool) -> None:
    """Give the round the part `due`, and then, if it `goes_on`, the shares that it now wins.

    A share that another table has won since was of a lower meter. If it is not yet approved, it is taken
    again, after this round's. If it is, chips may have moved, so it stands and an alert names it.
    """
    held, won_since = _part(changes.pit, round, meter), _won_since(changes.pit, round, meter)
    later = _held_since(changes.pit, round, meter) if held.shares != due.shares else []
    again = [each for each in later if each.approved is None]
    for each in reversed(again):
        _move(changes, each, meter, parts.in_play(each, meter))
    _move(changes, round, meter, due)
    for each in [round] * goes_on + again:
        _take_shares(changes, each, meter)

    now, number = _part(changes.pit, round, meter), round.terms.number
    if say := put_back(meter, held, now, won_since):
        changes.alert(say, number)
    for seat, share in now.shares.items():
        if share != held.shares.get(seat):
            say = because(
                "Seat {seat} wins {share:money} of the meter {meter}, and the payout waits for approval.",
                seat=seat,
                share=share,
                meter=meter,
            )
            changes.alert(say, number)


def _take_shares(changes: MeterChanges, round: Round, meter: str) -> None:
    """Take whatever the round wins from the meter as it now stands."""
    if due := parts.at_reading(round, meter, reading(changes.pit.meters[meter].level)):
        _move(changes, round, meter, due)


def _held_since(pit: Pit, round: Round, meter: str) -> list[Round]:
    """Return the open rounds that took a share after this round took its own."""
    held_by, table = pit.meters[meter].held_by, round.began.table
    return [pit.rounds[each] for each in held_by[held_by.index(table) + 1 :]] if table in held_by else []


def _won_since(pit: Pit, round: Round, meter: str) -> list[str]:
    """Return the ids of the rounds whose later shares stand, since they are approved or paid."""
    later, last_won = _held_since(pit, round, meter), pit.meters[meter].last_won
    paid = [last_won] if last_won and last_won not in map(_id, [round, *later]) else []
    return [_id(each) for each in later if each.approved is not None] + paid


def _part(pit: Pit, round: Round, meter: str) -> MeterPart:
    return pit.meter_parts.get(round.began.table or "", {}).get(meter) or parts.staked(round, meter).only(())


def _move(changes: MeterChanges, round: Round, meter: str, due: MeterPart) -> None:
    changes.move(meter, round.began.table or "", round.terms.number, _part(changes.pit, round, meter), due)


def _id(round: Round) -> str:
    return round_id(round.began.table or "", round.terms.number)
