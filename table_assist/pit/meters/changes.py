"""The entries that take a round's part in a meter from what it is to what it should be."""

from decimal import Decimal
from typing import Any

from msgspec.structs import replace

from table_assist.core import Event, Reason, Stamp, because
from table_assist.pit.alerts.raising import AlertKind
from table_assist.pit.meters import events as m
from table_assist.pit.meters.models import MeterPart, gain_on, plain
from table_assist.pit.state import Pit

METER_ALERT = AlertKind(
    "meter",
    because("progressive meter"),
    because("Check the hand or the reason, and then the meter on the Meters page."),
    for_another=True,
)


class MeterChanges:
    """Gathers one command's events. `pit` is the state after those so far, so each knows the level."""

    def __init__(self, pit: Pit, stamp: Stamp):
        self.pit, self.stamp = pit, stamp
        self.events: list[Event] = []

    def move(self, meter: str, table: str, round: int, was: MeterPart, due: MeterPart, **more: Any) -> None:
        """Put back each share that differs, bring the stakes into line, and then take what is missing."""
        same = [seat for seat in was.shares if _share(was, seat) == _share(due, seat)]
        back, taken = was.without_shares(same), due.without_shares(same)
        about = {"meter": meter, "table": table, "round": round, "level": Decimal(0), **more}
        if back.shares:
            self._add(m.ShareReturned(**about, shares=back.shares, seeds=back.seeds))
        added = due.with_stakes(was.stakes, -1).stakes
        for kind, sign in ((m.GainTakenBack, -1), (m.MeterFed, 1)):
            if stakes := {seat: abs(stake) for seat, stake in added.items() if stake * sign > 0}:
                self._add(
                    kind(**about, stakes=stakes, percent=due.percent, gain=gain_on(stakes, due.percent))
                )
        if taken.shares:
            self._add(m.ShareTaken(**about, shares=taken.shares, seeds=taken.seeds, stood=taken.stood))

    def alert(self, say: Reason, round: int) -> None:
        self.events.append(METER_ALERT.raised(say, round))

    def warn_of_unrecorded_share(self, meter: str, round: int, seat: int, net: int) -> None:
        """Raise an alert for a payment that may include a share, which the meter would then pay twice."""
        say = because(
            "Seat {seat} was paid {net:money}, and none of it came out of the meter {meter}. "
            "If it includes a share, correct the round.",
            seat=seat,
            net=net,
            meter=meter,
        )
        self.alert(say, round)

    def _add(self, event: m.MeterRoundEvent) -> None:
        event = replace(event, level=plain(self.pit.meters[event.meter].level + event.change()))
        self.pit = event.evolve(self.pit, self.stamp)
        self.events.append(event)


def put_back(meter: str, was: MeterPart, now: MeterPart, won_since: list[str]) -> Reason | None:
    """Return the words of an alert, if a round now has less of the meter than it had."""
    back = sum(was.shares.values()) - sum(now.shares.values())
    if back <= 0:
        return None
    say = because("A share of {back:money} went back into the meter {meter}.", back=back, meter=meter)
    if not won_since:
        return say
    return because(
        "{say} Meanwhile {rounds} won a share of the lower meter: check what is due there.",
        say=say,
        rounds=", ".join(dict.fromkeys(won_since)),
    )


def _share(part: MeterPart, seat: int) -> tuple[int | None, int | None]:
    return part.shares.get(seat), part.seeds.get(seat)
