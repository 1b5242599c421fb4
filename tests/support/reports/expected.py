"""Each report's rows and each table's live figures, from the oracle's account of the chain.

A report is a dict from a row's key to its figures. `wanted` says whether a thing is in the report's scope.
"""

import math
from collections import Counter
from datetime import timedelta

from tests.support.reports.oracle import grouped, ratio, total

SEATS_TOGETHER = 0.33
BREAK = timedelta(minutes=5)

# The columns that tell each report's rows apart.
KEYS = {
    "shifts": ("table", "day", "shift"),
    "tables": ("table",),
    "games": ("game",),
    "dealers": ("dealer",),
    "seats": ("table", "seat"),
    "players": ("player",),
    "cash": ("day", "player"),
}


def place(thing):
    return thing.table, thing.day, thing.shift


def moves_of(chain, opening):
    return [each for each in chain.moves if (*place(each), each.opening) == (*place(opening), opening.number)]


def should_hold(chain, opening):
    moves = moves_of(chain, opening)
    return opening.opener + sum(m.fills - m.credits - m.drop + m.win - m.cage for m in moves)


def boxes_over(chain, opening):
    estimates = grouped((each for each in chain.moves if each.table == opening.table), lambda each: each.box)
    return {
        box: count - total(estimates[box], "drop")
        for box, count in opening.boxes.items()
        if count is not None
    }


def shifts(chain, wanted):
    moves, rounds, openings = (
        grouped(filter(wanted, things), place)
        for things in (chain.moves, chain.rounds.values(), chain.openings.values())
    )
    return {
        key: _shift(chain, moves[key], rounds[key], openings[key]) for key in {*moves, *rounds, *openings}
    }


def _shift(chain, moves, rounds, openings):
    opened = [each for each in openings if each.opener is not None]
    closed = [each for each in opened if each.closer is not None]
    # What no opener covers goes with the first opening, and that waits for its boxes too.
    early = [each for each in openings if each.opener is None]
    counted = [
        each
        for each in closed
        if each.counted
        and (each is not opened[0] or all(None not in other.boxes.values() for other in early))
    ]
    over = [amount for each in openings for amount in boxes_over(chain, each).values()]
    seats = [seat for round in rounds for seat in round.seats.values()]
    row = {
        "rounds": sum(round.stands for round in rounds),
        "voided": sum(not round.stands for round in rounds),
        "unverified": sum(round.status == "unverified" for round in rounds),
        "opener": total(counted or closed or opened, "opener") if opened else None,
        "closer": total(counted or closed, "closer") if closed else None,
        "fills": total(moves, "fills"),
        "credits": total(moves, "credits"),
        "drop_estimated": total(moves, "drop"),
        "rounds_win": total(moves, "win"),
        "rounds_win_uncounted": total(moves, "win"),
        "cage": total(moves, "cage"),
        "mispaid": sum(seat.by_the_rules - seat.paid_then for seat in seats if not seat.held_then),
        "tray_over": sum(each.closer - should_hold(chain, each) for each in closed) if closed else None,
        "box_over": sum(over) if over else None,
        "win": None,
        "variance": None,
        "hold": None,
    }
    if not counted:
        return row | ({"drop_counted": None} if opened else {})
    left_out = {each.number for each in opened if each not in counted}
    covered = [
        m
        for m in moves
        if (m.opening if m.opening in {o.number for o in opened} else opened[0].number) not in left_out
    ]
    drop = sum(sum(each.boxes.values()) for each in counted + early * (counted[0] is opened[0]))
    win = row["closer"] + total(covered, "credits") + drop - row["opener"] - total(covered, "fills")
    win += total(covered, "cage")
    return row | {
        "drop_counted": drop,
        "win": win,
        "hold": ratio(win, drop),
        "variance": win - total(covered, "win"),
        "rounds_win_uncounted": total(moves, "win") - total(covered, "win"),
    }


def _by(chain, wanted, of_seat, of_move, alone=False):
    played = [
        (round, seat)
        for round in filter(wanted, chain.rounds.values())
        for seat in round.seats.values()
        if seat.played
    ]
    seats = grouped(played, lambda each: of_seat(*each))
    moves = grouped((each for each in filter(wanted, chain.moves) if each.kind != "slip"), of_move)
    rows = {key: _play(chain, seats[key], moves[key], alone) for key in {*seats, *moves}}
    return {key: row for key, row in rows.items() if any(row.values())}


def _play(chain, played, moves, alone):
    standing = [(each, seat) for each, seat in played if each.stands]
    seats = [seat for _, seat in standing]
    theory = variance = 0
    for deal, seat in standing:
        sheet = chain.sheets[deal.profile]
        for name in sheet.keys() & set(seat.wagers if seat.rated else seat.against_house):
            stake, odds = seat.wagers[name]["stake"], sheet[name]
            others = [
                each
                for each in deal.seats.values()
                if each.rated and each is not seat and name in each.wagers
            ]
            beside = (
                0
                if alone or name != next(iter(sheet))
                else sum(each.wagers[name]["stake"] for each in others)
            )
            theory += stake * odds.edge
            variance += odds.deviation**2 * stake * (stake + SEATS_TOGETHER * beside)
    return {
        "rounds": len({each.id for each, _ in standing}),
        "voided": len({each.id for each, _ in played if not each.stands}),
        "hands": sum(seat.wagered > 0 for seat in seats),
        "drop_estimated": total(moves, "drop"),
        "rounds_win": total(moves, "win"),
        "hold_estimated": ratio(total(moves, "win"), total(moves, "drop")),
        "wagered": total(seats, "wagered"),
        "commission": total(seats, "commission"),
        "tips": total(seats, "tips") + total(moves, "tips"),
        "actual": -sum(seat.due for seat in seats if seat.rated)
        - sum(seat.wagers[name]["net"] for seat in seats for name in seat.against_house),
        "theoretical": round(theory),
        "spread": round(math.sqrt(variance)),
    }


def _alike(name):
    return lambda chain, wanted: _by(
        chain, wanted, lambda round, _: (getattr(round, name),), lambda move: (getattr(move, name),)
    )


games, dealers = _alike("game"), _alike("dealer")


def tables(chain, wanted):
    rows = _alike("table")(chain, wanted)
    counted = grouped(
        (each for each in shifts(chain, wanted).items() if each[1]["win"] is not None),
        lambda each: each[0][:1],
    )
    for key in {*rows, *counted}:
        drop, win = (
            sum(row[name] for _, row in counted[key]) if counted[key] else None
            for name in ("drop_counted", "win")
        )
        figures = {
            "shifts_counted": len(counted[key]),
            "drop_counted": drop,
            "win": win,
            "hold": ratio(win, drop),
        }
        rows[key] = rows.get(key, _play(chain, [], [], False)) | figures
    return rows


def seats(chain, wanted):
    return _by(
        chain,
        wanted,
        lambda round, seat: (round.table, seat.number),
        lambda move: (move.table, move.seat),
        True,
    )


def players(chain, wanted):
    rows = _by(chain, wanted, lambda _, seat: (seat.player,), lambda move: (move.player,), True)
    rows.pop((None,), None)
    for (player,), row in rows.items():
        rounds = [
            each
            for each in filter(wanted, chain.rounds.values())
            if player in {seat.player for seat in each.seats.values()}
        ]
        spells = []
        for began, ended in sorted((each.began, each.ended) for each in rounds):
            if spells and began - spells[-1][1] <= BREAK:
                spells[-1][1] = max(spells[-1][1], ended)
            else:
                spells.append([began, ended])
        row["minutes"] = round(sum((ended - began).total_seconds() for began, ended in spells) / 60)
        row["average_bet"] = row["wagered"] // row["hands"] if row["hands"] else None
    return rows


def cash(chain, wanted):
    rows = {}
    for key, all_day in grouped(
        (each for each in chain.cash if each.amount), lambda each: (each.day, each.player)
    ).items():
        if any(map(wanted, all_day)):
            amount = sum(each.amount for each in all_day if not each.marker)
            passed = [action for action in ("report", "log") if amount > chain.house[f"cash_{action}_over"]]
            rows[key] = {
                "cash": amount,
                "markers": total(all_day, "amount") - amount,
                "action": next(iter(passed), None),
            }
    return rows


def differences(chain, wanted):
    """Each kind's sum, by table, day, shift and round."""
    found = Counter()
    for move in filter(wanted, chain.moves):
        kind = move.kind
        if kind == "round":
            seat = move.round.seats[move.seat]
            if move.round.status_then == "settled":
                found[*place(move), seat.held_then or "mispay", move.round.id] += (
                    seat.by_the_rules - seat.paid_then
                )
                continue
            kind = {"voided": "void", "unverified": "unverified"}[move.round.status_then]
        found[*place(move), kind, move.round and move.round.id] += move.win
    for opening in filter(wanted, chain.openings.values()):
        found[*place(opening), "box_over", None] += sum(boxes_over(chain, opening).values())
        if opening.closer is not None:
            found[*place(opening), "tray_over", None] += opening.closer - should_hold(chain, opening)
    return {key: amount for key, amount in found.items() if amount}


def exceptions(chain, wanted):
    """Those about chips and counts, as (kind, round, seat, amount). There may be others."""
    found = Counter()
    for move in filter(wanted, chain.moves):
        if move.kind in ("correction", "ruling", "gap"):
            found[move.kind, move.round and move.round.id, move.seat, -move.win] += 1
        elif move.kind == "round":
            seat = move.round.seats[move.seat]
            if seat.held_then or seat.paid_then != seat.by_the_rules:
                found[
                    seat.held_then or "mispay", move.round.id, seat.number, seat.paid_then - seat.by_the_rules
                ] += 1
    return found


def noted(chain, wanted):
    """Recounts, write-offs, and corrections of counts and buy-ins, as (kind, amount)."""
    return Counter((each.kind, each.amount) for each in filter(wanted, chain.noted))


def live(chain, table, now):
    """A table's figures on the floor, in the shape of the API's view."""
    opening, day = chain.latest.get(table), chain.gaming_day(now)
    is_open = opening is not None and opening.closer is None
    on = opening.day if is_open else day
    moves = [each for each in chain.moves if (each.table, each.day) == (table, on)]
    played = [each for each in chain.rounds.values() if each.table == table]
    rounds = [each for each in played if each.day == on]
    by_seat = grouped((each for each in moves if each.round), lambda each: each.seat)
    by_hand = grouped((each for each in moves if each.round), lambda each: (each.round.id, each.seat))
    # Box 0 stands for none.
    pulled = [0, *(box for each in chain.openings.values() if each.table == table for box in each.boxes)]
    figures = {
        "name": chain.tables[table]["name"],
        "gaming_day": day,
        "commission_owed": [
            {"round": each.number, "seat": seat.number, "amount": seat.commission_owed}
            for each in played
            for _, seat in sorted(each.seats.items())
            if seat.commission_owed
        ],
        "drop_estimated": sum(m.drop for m in chain.moves if m.table == table and m.box not in pulled),
        "today": {
            "day": on,
            "rounds": sum(each.stands for each in rounds),
            "voided": sum(not each.stands for each in rounds),
            "wagered": sum(total(each.seats.values(), "wagered") for each in rounds if each.stands),
            "win": total(moves, "win"),
            "paid": sum(max(0, -total(each, "win")) for each in by_hand.values()),
            "seats": {str(seat): -total(each, "win") for seat, each in by_seat.items()},
        },
    }
    if opening:
        own = moves_of(chain, opening)
        figures["tray"] = should_hold(chain, opening) if is_open else None
        figures["shift"] = {name: total(own, name) for name in ("fills", "credits", "win")}
        figures["shift"] |= {"opener": opening.opener, "drop_estimated": total(own, "drop")}
    if played:
        seats = [
            {"seat": seat.number, "net": seat.paid, "held": seat.held, "bank": seat.bank * played[-1].stands}
            for seat in played[-1].seats.values()
        ]
        figures["last"] = {"number": played[-1].number, "voided": not played[-1].stands, "seats": seats}
    return figures
