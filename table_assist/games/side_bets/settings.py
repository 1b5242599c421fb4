"""The settings that give a game its side bets, push rules and table cap."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Annotated, Any

from msgspec import Meta

from table_assist.core import Reason, Refusal, quoted
from table_assist.core.money import Stake
from table_assist.core.validation import faults_at
from table_assist.games.engine.game import Settings
from table_assist.games.engine.steps import Wager
from table_assist.games.side_bets.definition import MOST_LINES, MOST_SIDE_BETS, Conditions, Meter, SideBet
from table_assist.games.side_bets.offer import OfferedSideBet, read_fits
from table_assist.games.side_bets.subjects import SEAT, Fit, Subject, parts_of


class SideBetSettings(Settings, frozen=True, kw_only=True, dict=True):
    # None is a side bet that a base profile offers and this one has withdrawn.
    side_bets: dict[str, SideBet | None] = {}
    mains_push_when: Annotated[tuple[Conditions, ...], Meta(max_length=MOST_LINES)] = ()
    table_max_payout: Stake | None = None

    @property
    def subjects(self) -> Mapping[str, Subject]:
        """What a line may look at in this game."""
        raise NotImplementedError

    def completed(self, name: str, side_bet: SideBet) -> SideBet | None:
        """Return the side bet with what the game's other settings add to it, or None if they withdraw it."""
        return side_bet

    @cached_property
    def offered(self) -> dict[str, OfferedSideBet]:
        whole = {name: each and self.completed(name, each) for name, each in self.side_bets.items()}
        return {name: OfferedSideBet(name, each, self.subjects) for name, each in whole.items() if each}

    @cached_property
    def meters(self) -> dict[str, Meter]:
        return {meter.name: meter for bet in self.offered.values() if (meter := bet.definition.meter)}

    @cached_property
    def push_rules(self) -> list[tuple[Reason, dict[str, Fit]]]:
        """Each push rule's name and tests."""
        subjects = {name: each for name, each in self.subjects.items() if SEAT not in parts_of(name)}
        rules = enumerate(self.mains_push_when)
        return [(rule.label, read_fits(rule, subjects, ("mains_push_when", at))) for at, rule in rules]

    def side_wagers(self, seats: tuple[int, ...]) -> tuple[Wager, ...]:
        return tuple(bet.kind.offered_to(seats) for bet in self.offered.values())

    def looked_at(self, bets: Iterable[str], folded: bool = False) -> set[str]:
        """Return what must be shown to settle the side bets among `bets`. Joint subjects are split."""
        placed = (self.offered[name] for name in bets if name in self.offered)
        standing = (bet for bet in placed if bet.definition.stands_on_fold or not folded)
        return {part for bet in standing for subject in bet.looks_at for part in parts_of(subject)}

    def pushing_rule(self, table: Mapping[str, Any]) -> Reason | None:
        """Return the name of the first push rule that fits. `table` has the pieces of each subject."""
        for label, fits in self.push_rules:
            if all(fit.test(self.subjects[name].group(table[name])) for name, fit in fits.items()):
                return label
        return None

    def check(self) -> None:
        super().check()
        with faults_at("side_bets"):
            if len(self.offered) > MOST_SIDE_BETS:
                raise Refusal(
                    "bad_rule",
                    "a table offers at most {most} side bets, and this has {names}.",
                    most=MOST_SIDE_BETS,
                    names=", ".join(self.offered),
                )
        for bet in self.offered.values():
            bet.check()
            with faults_at("side_bets", bet.name, "meter"):
                if (meter := bet.definition.meter) and meter != self.meters[meter.name]:
                    raise Refusal(
                        "bad_rule", "the meter {name} is given two seeds or gains.", name=quoted(meter.name)
                    )
        for at, (_, fits) in enumerate(self.push_rules):
            with faults_at("mains_push_when", at):
                if not fits:
                    raise Refusal("bad_rule", "a push rule needs a condition.")
