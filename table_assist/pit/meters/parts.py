"""The part that a round should have in a meter. The table records it, and `verify` holds the chain to it."""

from contextlib import suppress
from math import floor

from msgspec.structs import replace

from table_assist.core import Refusal
from table_assist.games.engine.settlement import Settlement
from table_assist.games.engine.steps import Settle
from table_assist.games.profiles.profile import Profile
from table_assist.pit.meters.models import MeterPart, as_percent
from table_assist.rounds import events as e
from table_assist.rounds.progress import Progress
from table_assist.rounds.state import Round


def bets_on(profile: Profile, meter: str) -> list[str]:
    """Return the side bets that feed a meter, in the order in which they are settled."""
    meters = {name: bet.definition.meter for name, bet in profile.side_bets.items()}
    return [name for name, its in meters.items() if its and its.name == meter]


def least_share(profile: Profile, meter: str, stood: int) -> int:
    """Return the smallest share that any line pays from that reading."""
    pays = (line.pays for bet in bets_on(profile, meter) for line in profile.side_bets[bet].lines)
    return floor(stood * min(each.figure for each in pays if each.kind == "share"))


def staked(round: Round, meter: str) -> MeterPart:
    """Return the round's part with no share. A dead seat's stake goes back to it, and so feeds nothing."""
    bets = bets_on(round.profile, meter)
    live = ((seat, each) for seat, each in round.stakes.items() if seat not in round.dead)
    stakes = {seat: sum(each.bets.get(bet, 0) for bet in bets) for seat, each in live}
    percent = as_percent(round.profile.meters[meter].gains_percent)
    return MeterPart(percent, {seat: stake for seat, stake in stakes.items() if stake})


def in_play(round: Round, meter: str) -> MeterPart:
    """Return an open round's part with no share. Stakes count only while betting is closed."""
    part = staked(round, meter)
    return part if round.closed_at is not None else part.only(())


def settled(round: Round, meter: str, settlement: Settlement, stood: int) -> MeterPart:
    """Return the round's part, given its settlement against the reading `stood`."""
    shares: dict[int, int] = {}
    seeds: dict[int, int] = {}
    bets, left, seed = bets_on(round.profile, meter), stood, round.profile.meters[meter].seed
    for result in sorted(settlement.seats, key=lambda result: -result.seat):
        for share in (result.wagers[bet].share for bet in bets if bet in result.wagers):
            if share is None:
                continue
            shares[result.seat] = shares.get(result.seat, 0) + share
            if not (left := left - share):
                left, seeds[result.seat] = seed, seeds.get(result.seat, 0) + seed
    return replace(staked(round, meter), shares=shares, seeds=seeds, stood=stood if shares else None)


def at_payout(now: Progress, meter: str) -> MeterPart | None:
    """Return the round's part by its settlement, or None if it cannot be settled yet."""
    if isinstance(now.step, Settle):
        with suppress(Refusal):
            return settled(now.round, meter, now.settlement(), now.round.readings[meter])
    return None


def at_reading(round: Round, meter: str, stood: int) -> MeterPart | None:
    """Return `at_payout` for the round settled against that reading."""
    return at_payout(Progress(replace(round, meters=round.meters | {meter: stood})), meter)


def unsettled(round: Round, meter: str, ended: e.RoundEnded, held: MeterPart) -> MeterPart:
    """Return the part of a round that ends with no settlement. `held` is its part until then.

    A result-only round feeds the meter and wins no share, since no hand is on record. A void takes all back,
    except at a seat that keeps its share: putting that back would let it be won twice.
    """
    if not isinstance(ended, e.RoundVoided | e.RoundWithdrawn):
        return staked(round, meter)
    return held.only([seat for seat, share in held.shares.items() if _keeps(round, ended, seat, share)])


def _keeps(round: Round, ended: e.RoundEnded, seat: int, share: int) -> bool:
    """Whether a void leaves the seat with all that was approved for it, or with enough to hold the share."""
    net, approved = ended.paid.get(seat, 0), (round.approved or {}).get(seat, 0)
    return net > 0 and (0 < approved <= net or share <= net + sum(round.stakes[seat].bets.values()))
