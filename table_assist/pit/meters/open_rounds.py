"""Keeping the meters in step with the rounds in play."""

from contextlib import suppress

from msgspec.structs import replace

from table_assist.core import Event, Refusal, Stamp, because
from table_assist.games.engine.steps import Settle
from table_assist.pit.meters import parts
from table_assist.pit.meters.changes import MeterChanges, put_back
from table_assist.pit.meters.models import MeterPart, reading
from table_assist.pit.state import Pit
from table_assist.pit.tables.rounds import round_id
from table_assist.rounds import events as e
from table_assist.rounds.progress import Progress, progress_of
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
        due = _at_payout(progress_of(round), meter) or replace(
            held, stakes=parts.in_play(round, meter).stakes
        )
        if due != held:
            _restate(changes, round, meter, parts.in_play(round, meter), goes_on=True)
    return changes.events


def before_ending(ended: e.RoundEnded, pit: Pit, stamp: Stamp) -> list[Event]:
    """Return the events that go just before a round's last entry. A settled round is already in step."""
    round = pit.round_at(stamp.table)
    if round is None or isinstance(ended, e.RoundSettled):
        return []
    changes = MeterChanges(pit, stamp)
    for meter in round.profile.meters:
        due = parts.unsettled(round, meter, ended, _part(changes.pit, round, meter))
        _restate(changes, round, meter, due, goes_on=False)
        _warn_of_unrecorded_share(changes, round, meter, ended, due)
    return changes.events


def _restate(changes: MeterChanges, round: Round, meter: str, due: MeterPart, goes_on: bool) -> None:
    """Give the round the part `due`, and then, if it `goes_on`, the shares that it now wins.

    A share that another table has won since was of a lower meter. If it is not yet approved, it is taken
    again, after this round's. If it is, chips may have moved, so it stands and an alert names it.
    """
    pit, state = changes.pit, changes.pit.meters[meter]
    held, table = _part(pit, round, meter), round.began.table or ""
    after = state.held_by[state.held_by.index(table) + 1 :] if held.shares != due.shares else ()
    later = [pit.rounds[each] for each in after]
    again = [each for each in later if each.approved is None]
    for each in reversed(again):
        _move(changes, each, meter, parts.in_play(each, meter))
    _move(changes, round, meter, due)
    for each in [round] * goes_on + again:
        _take_shares(changes, each, meter)

    now, number = _part(changes.pit, round, meter), round.terms.number
    won_since = [_id(each) for each in later if each.approved is not None]
    if state.last_won and state.last_won not in map(_id, [round, *later]):
        won_since.append(state.last_won)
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
    if isinstance(progress_of(round).step, Settle):
        stands = reading(changes.pit.meters[meter].level)
        if due := _at_payout(Progress(replace(round, meters=round.meters | {meter: stands})), meter):
            _move(changes, round, meter, due)


def _at_payout(now: Progress, meter: str) -> MeterPart | None:
    """Return the round's part by its settlement, or None if it cannot be settled yet."""
    if isinstance(now.step, Settle):
        with suppress(Refusal):
            return parts.settled(now.round, meter, now.settlement(), now.round.readings[meter])
    return None


def _warn_of_unrecorded_share(
    changes: MeterChanges, round: Round, meter: str, ended: e.RoundEnded, due: MeterPart
) -> None:
    """Raise an alert for a seat that was paid enough to have had a share, which the meter still holds."""
    bets = (round.profile.side_bets[bet] for bet in parts.bets_on(round.profile, meter))
    least = min(line.pays.figure for bet in bets for line in bet.lines if line.pays.kind == "share")
    least *= reading(changes.pit.meters[meter].level)
    for seat in parts.staked(round, meter).stakes.keys() - due.shares.keys():
        net, staked = ended.paid.get(seat, 0), sum(round.stakes[seat].bets.values())
        if net > 0 and net + staked >= least:
            say = because(
                "Seat {seat} was paid {net:money}, and none of it came out of the meter {meter}. "
                "If it includes a share, correct the round.",
                seat=seat,
                net=net,
                meter=meter,
            )
            changes.alert(say, round.terms.number)


def _part(pit: Pit, round: Round, meter: str) -> MeterPart:
    return pit.meter_parts.get(round.began.table or "", {}).get(meter) or parts.staked(round, meter).only(())


def _move(changes: MeterChanges, round: Round, meter: str, due: MeterPart) -> None:
    changes.move(meter, round.began.table or "", round.terms.number, _part(changes.pit, round, meter), due)


def _id(round: Round) -> str:
    return round_id(round.began.table or "", round.terms.number)
