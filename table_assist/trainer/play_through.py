"""A game's own steps, run with no table: the caller supplies each decision and each hand."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, Protocol

from table_assist.core import Reason
from table_assist.games.engine import steps
from table_assist.games.engine.settlement import Settlement, Split
from table_assist.games.engine.steps import Choice, Place, PublicState
from table_assist.games.profiles.profile import Profile
from table_assist.games.side_bets.settings import SideBetSettings
from table_assist.pieces.dice import Dice
from table_assist.pieces.pack import Piece

Pieces = tuple[Piece, ...]

# The dice say where the deal starts. With the hands given, they decide nothing unless a rule looks at them.
ANY_DICE = (1, 1, 1)


class Answers(Protocol):
    """A source of decisions and hands. Returning None stops the round at the end of that step."""

    def dice(self) -> Dice | None: ...

    def choice(self, step: steps.Choose, seat: int) -> Choice | None: ...

    def hand(self, step: steps.Show, place: Place, size: int) -> Pieces | None: ...

    def low(self, step: steps.Set, place: Place, hand: Pieces) -> Pieces | None:
        """Return the low hand, or an empty one for the house way."""


def betting(profile: Profile, seen: PublicState) -> steps.Bet:
    step = next(profile.game.steps(profile.settings, seen))
    assert isinstance(step, steps.Bet), "every game opens with the bets"
    return step


def run_steps(profile: Profile, seen: PublicState, answers: Answers) -> steps.Step:
    """Fill in `seen`, and return the step at which the round stopped: `Settle` if it is complete."""
    dealt: Counter[Place] = Counter()
    for step in profile.game.steps(profile.settings, seen):
        done = True
        match step:
            case steps.Bet():
                done = bool(seen.bets) and step.problem is None
            case steps.Roll() if step.spots:
                seen.start = step.spots[0]
            case steps.Roll():
                seen.dice = answers.dice() if dice_decide(profile, seen) else ANY_DICE
                done = seen.dice is not None
            case steps.Deal():
                dealt.update(step.places)
            case steps.Choose():
                done = _choose(step, seen, answers)
            case steps.Show():
                done = _show(step, seen, answers, dealt)
            case steps.Set():
                done = _set(step, seen, answers)
        if not done:
            break
    return step


def dice_decide(profile: Profile, seen: PublicState) -> bool:
    """Return whether a push rule, or a side bet that was placed, looks at the dice."""
    settings = profile.settings
    if not isinstance(settings, SideBetSettings):
        return False
    placed = (name for seat in seen.live for name in seen.bets[seat])
    return "dice" in settings.looked_at(placed) or any(rule.dice for rule in settings.mains_push_when)


def meters_in_play(profile: Profile, seen: PublicState) -> dict[str, Reason]:
    """Return each meter that a stake is on, with its side bet's title."""
    placed = (
        bet for name, bet in profile.side_bets.items() if any(name in each for each in seen.bets.values())
    )
    return {meter.name: bet.kind.label for bet in placed if (meter := bet.definition.meter)}


def settlement(profile: Profile, seen: PublicState, meters: Mapping[str, int] | None = None) -> Settlement:
    round = profile.game.to_round(profile.settings, seen)
    return profile.settle(round | {"meters": meters} if meters else round)


def house_way(profile: Profile, hand: Pieces) -> Split:
    assert profile.game.house_way, "only a game with a house way sets hands"
    return profile.game.house_way(profile.settings, hand)


def halves(profile: Profile, hand: Pieces, low: Pieces = ()) -> dict[str, Any]:
    """Return a hand's low and high parts. With no `low` it is set the house way, and `rule` says why."""
    split = house_way(profile, hand)
    if not low:
        return {"low": split.low, "high": split.high, "rule": split.rule}
    high = Counter(split.high + split.low) - Counter(low)
    return {"low": low, "high": tuple(high.elements()), "rule": None}


def _choose(step: steps.Choose, seen: PublicState, answers: Answers) -> bool:
    given = {seat: answers.choice(step, seat) for seat in step.options}
    seen.choices[step.key] = {seat: choice for seat, choice in given.items() if choice}
    return all(choice or seat in seen.dead for seat, choice in given.items())


def _show(step: steps.Show, seen: PublicState, answers: Answers, dealt: Mapping[Place, int]) -> bool:
    places = [place for place in step.places if steps.seat_of(place) not in seen.dead]
    given = {place: answers.hand(step, place, step.kept.get(place, dealt[place])) for place in places}
    seen.faces |= {place: hand for place, hand in given.items() if hand is not None}
    return None not in given.values()


def _set(step: steps.Set, seen: PublicState, answers: Answers) -> bool:
    given = {place: answers.low(step, place, seen.faces[place]) for place in step.places}
    seen.lows |= {place: low for place, low in given.items() if low and place not in step.house}
    return None not in given.values()
