"""Putting the meters right when a round is voided or corrected after payment."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from table_assist.core import Event, Refusal, Stamp
from table_assist.core.money import Amount
from table_assist.pit.disputes.models import PaidRound
from table_assist.pit.disputes.restating import check_played, check_settled
from table_assist.pit.meters.changes import MeterChanges, put_back
from table_assist.pit.meters.models import MeterPart, MeterParts, reading
from table_assist.pit.meters.parts import least_share
from table_assist.pit.meters.terms import meter_named
from table_assist.pit.state import Pit, Table
from table_assist.pit.tables.rounds import round_id
from table_assist.pit.tables.setup import profile_in_force, profile_of
from table_assist.rounds.commands import Name, Seat


class MeterCorrection(Struct, frozen=True, forbid_unknown_fields=True):
    """What a seat really staked on a meter, and the share really due. With `empties`, it is all the meter."""

    meter: Name
    seat: Seat
    stake: Amount
    share: Amount = 0
    empties: bool = False


MeterCorrections = Annotated[tuple[MeterCorrection, ...], Meta(max_length=28)]


def voided(table: Table, round: PaidRound, kept: Collection[int]) -> MeterParts:
    """Return the parts that a void leaves. A seat that is not put back keeps its gain and its share."""
    # A void ends what is owed, so a share that is not yet paid would be neither the player's nor the meter's.
    winners = {seat for part in round.meters.values() for seat in part.shares}
    check_settled(table, round, winners.intersection(kept))
    return {meter: part.only(kept) for meter, part in round.meters.items()}


def corrected(pit: Pit, round: PaidRound, corrections: MeterCorrections, lowered: set[int]) -> MeterParts:
    """Return the parts that the corrections change. The seats in `lowered` get less than the record says."""
    named = {(each.meter, each.seat) for each in corrections}
    if len(named) < len(corrections):
        raise Refusal("bad_value", "A seat is given twice for one meter.")
    for meter, part in round.meters.items():
        for seat in lowered & part.shares.keys():
            if (meter, seat) not in named:
                raise Refusal(
                    "bad_value",
                    "Seat {seat} won {share:money} of the meter {meter}. Say what share it is really due.",
                    seat=seat,
                    share=part.shares[seat],
                    meter=meter,
                )
    check_played(round, {each.seat for each in corrections})
    parts = dict(round.meters)
    for each in corrections:
        state = meter_named(pit, each.meter)
        parts[each.meter] = _with_seat(parts.get(each.meter) or MeterPart(state.percent), each, state.seed)
    return {meter: part for meter, part in parts.items() if part != _part(round, meter, part)}


def changes_to(parts: MeterParts, round: PaidRound, pit: Pit, stamp: Stamp) -> list[Event]:
    """Return the events that give a paid round these parts. They go just before its void or correction."""
    changes, table = MeterChanges(pit, stamp), stamp.table or ""
    for meter, due in parts.items():
        was, last_won = _part(round, meter, due), pit.meters[meter].last_won
        changes.move(meter, table, round.number, was, due, after_payment=True)
        if changes.pit.meters[meter].level < 0 < sum(due.shares.values()) - sum(was.shares.values()):
            raise Refusal("bad_value", "The meter {meter} does not hold that share.", meter=meter)
        won_since = [last_won] if last_won and last_won != round_id(table, round.number) else []
        if say := put_back(meter, was, due, won_since):
            changes.alert(say, round.number)
    return changes.events


def unrecorded_shares(
    given: dict[int, int], parts: MeterParts, round: PaidRound, pit: Pit, stamp: Stamp
) -> list[Event]:
    """Return an alert for each seat that is `given` enough to be a share, and has no share on record."""
    changes = MeterChanges(pit, stamp)
    for meter in sorted({*round.meters, *profile_in_force(pit, stamp.table or "").meters}):
        # The round's profile may have been replaced since, and its meter has probably grown.
        state, pinned = pit.meters[meter], (profile_of(pit, digest) for digest in pit.profiles)
        stood = min(reading(state.level), state.seed)
        least = min(least_share(profile, meter, stood) for profile in pinned if meter in profile.meters)
        was = _part(round, meter, MeterPart(state.percent))
        for seat, net in given.items():
            if net >= max(least, 1) and seat not in was.shares | parts.get(meter, was).shares:
                changes.warn_of_unrecorded_share(meter, round.number, seat, net)
    return changes.events


def _part(round: PaidRound, meter: str, like: MeterPart) -> MeterPart:
    return round.meters.get(meter) or like.only(())


def _with_seat(part: MeterPart, real: MeterCorrection, seed: int) -> MeterPart:
    seat = real.seat
    if real.share and not real.stake:
        raise Refusal("bad_value", "Seat {seat} cannot win a share with no stake.", seat=seat)
    if real.empties and not real.share:
        raise Refusal("bad_value", "Say what share seat {seat} is due.", seat=seat)
    others = part.without_shares([seat]).with_stakes({seat: real.stake - part.stakes.get(seat, 0)})
    return replace(
        others,
        shares=others.shares | ({seat: real.share} if real.share else {}),
        seeds=others.seeds | ({seat: part.seeds.get(seat, seed)} if real.empties else {}),
    )
