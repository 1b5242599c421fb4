"""Who sits where. A seat's player and its repeated bets go together."""

from typing import TypeVar

from msgspec.structs import replace

from table_assist.pit.booking import check_seat, dealer_at, open_shift, worked_by
from table_assist.pit.players import Player, player_number
from table_assist.pit.rounds import current_round
from table_assist.pit.state import Pit, decide, evolve
from table_assist.refusal import Refusal
from table_assist.table.betting import place_bets
from table_assist.table.progress import Progress
from table_assist.table.record import Command, Event, Stamp
from table_assist.table.taps import Seat, Stakes

T = TypeVar("T")


class SeatPlayer(Command, frozen=True, tag="seat_player"):
    """None takes the number off the seat, and leaves its bets."""

    seat: Seat
    player: Player | None


class VacateSeat(Command, frozen=True, tag="vacate_seat"):
    seat: Seat


class MoveSeat(Command, frozen=True, tag="move_seat"):
    seat: Seat
    to: Seat


class PlayerSeated(Event, frozen=True):
    TYPE = "player_seated"
    seat: int
    player: str | None


class SeatLeft(Event, frozen=True):
    """For the seat `to`, or else for good."""

    TYPE = "seat_left"
    seat: int
    to: int | None = None
    player: str | None = None


def taken(pit: Pit, id: str) -> list[int]:
    table, round = pit.table(id), pit.round_at(id)
    return sorted({*table.players, *table.last_stakes, *(round.stakes if round else ())})


@decide.register
def _seat(command: SeatPlayer, pit: Pit, stamp: Stamp) -> list[Event]:
    table = worked_by(pit, stamp)
    open_shift(pit, stamp)
    check_seat(pit, stamp, command.seat)
    player = None if command.player is None else player_number(command.player)
    return [] if table.players.get(command.seat) == player else [PlayerSeated(command.seat, player)]


@decide.register
def _leave(command: VacateSeat | MoveSeat, pit: Pit, stamp: Stamp) -> list[Event]:
    table, round, seat = dealer_at(pit, stamp), current_round(pit, stamp), command.seat
    to = command.to if isinstance(command, MoveSeat) else None
    check_seat(pit, stamp, to)
    occupied = taken(pit, stamp.table or "")
    if seat not in occupied:
        raise Refusal("stale", "Seat {seat} is empty.", seat=seat)
    if to and to in occupied:
        raise Refusal("bad_seat", "Seat {seat} is taken. Vacate it first.", seat=to)
    left = SeatLeft(seat, to, table.players.get(seat))
    if seat not in round.stakes:
        return [left]
    if round.closed_at is not None:
        raise Refusal("not_now", "Seat {seat} is in this round. Wait until it has been paid.", seat=seat)
    bets = {seat: Stakes()} | ({to: round.stakes[seat]} if to else {})
    return [replace(place_bets(Progress(round), bets, stamp.approver is not None), moved=True), left]


@evolve.register
def _seated(event: PlayerSeated, pit: Pit, stamp: Stamp) -> Pit:
    others = _moved(pit.table(stamp.table).players, event.seat, None)
    return pit.with_table(stamp.table, players=others | ({event.seat: event.player} if event.player else {}))


@evolve.register
def _left(event: SeatLeft, pit: Pit, stamp: Stamp) -> Pit:
    table = pit.table(stamp.table)
    return pit.with_table(
        stamp.table,
        players=_moved(table.players, event.seat, event.to),
        last_stakes=_moved(table.last_stakes, event.seat, event.to),
        carried=_carried(table.carried, event.seat, event.to),
    )


def _carried(carried: dict[str, int], seat: int, to: int | None) -> dict[str, int]:
    own = {key: value for key, value in carried.items() if key.endswith(f":{seat}")}
    moved = {f"{key.rpartition(':')[0]}:{to}": value for key, value in own.items() if to}
    return {key: value for key, value in carried.items() if key not in own} | moved


def _moved(seats: dict[int, T], seat: int, to: int | None) -> dict[int, T]:
    moved = {(to if each == seat else each): held for each, held in seats.items()}
    return {each: moved[each] for each in sorted(filter(None, moved))}
