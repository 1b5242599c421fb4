"""Plays a stud game's steps from a known deck, as the table would."""

from collections import defaultdict
from dataclasses import dataclass

from table_assist.games.engine.output import as_json
from table_assist.games.engine.settlement import Settlement
from table_assist.games.engine.steps import Bet, Choice, Choose, Deal, PublicState, Show, seat_of
from table_assist.pieces.cards import DECK, SUITS, parse_cards


@dataclass
class Played:
    steps: dict
    dealt: dict
    seen: PublicState
    round: dict
    settlement: Settlement

    @property
    def nets(self):
        return {seat.seat: seat.net for seat in self.settlement.seats}

    @property
    def taps(self):
        """Besides the seats' decisions: "no more bets", each button and "paid"."""
        return 2 + sum(isinstance(step, Show) and step.button is not None for step in self.steps.values())


def play(profile, bets, *, marks=None, hands=None, answers=None, dead=(None, 0), carried=None, random=None):
    """`hands` fixes the cards of some places, and `answers` some choices; the rest are usual, or `random`.

    `dead` is a seat and how many steps are done when it is ruled dead. The steps then run afresh.
    """
    fixed = {place: list(parse_cards(hand)) for place, hand in (hands or {}).items()}
    deck = [card for card in DECK.pieces if not any(card in hand for hand in fixed.values())]
    if random:
        random.shuffle(deck)
    dealt, deals, given = defaultdict(list), {}, defaultdict(dict)

    def deal(step):
        if step.key not in deals:
            for place in step.places:
                dealt[place].append((fixed.get(place) or deck).pop(0))
        assert deals.setdefault(step.key, step.places) == step.places

    def answer(step, seat):
        wanted = (answers or {}).get(step.key, {}).get(seat)
        if wanted or not random:
            return wanted if isinstance(wanted, Choice) else Choice(wanted or step.usual)
        option = random.choice(step.options[seat])
        return Choice(option.name, random.randint(*option.bounds) if option.bounds else 0)

    def run(dead_seats, most=None):
        seen, steps = PublicState(bets, marks or {}, frozenset(dead_seats), carried or {}), {}
        for step in profile.game.steps(profile.settings, seen):
            if len(steps) == most:
                break
            assert step.key not in steps
            steps[step.key] = step
            if isinstance(step, Bet):
                assert step.problem is None
            elif isinstance(step, Deal):
                deal(step)
            elif isinstance(step, Choose):
                for seat, options in step.options.items():
                    if seat not in seen.dead and seat not in given[step.key]:
                        given[step.key][seat] = answer(step, seat)
                    if choice := given[step.key].get(seat):
                        (option,) = (option for option in options if option.name == choice.option)
                        least, greatest = option.bounds or (0, 0)
                        assert least <= choice.amount <= greatest
                        seen.choices.setdefault(step.key, {})[seat] = choice
            elif isinstance(step, Show):
                assert step.places
                for place in step.places:
                    assert seat_of(place) not in seen.dead
                    assert place not in seen.faces
                    seen.faces[place] = tuple(dealt[place][: step.kept.get(place)])
        return seen, steps

    seat, after = dead
    if seat:
        run((), after)
    seen, steps = run((seat,) if seat else ())
    assert deals.keys() <= steps.keys()
    round = profile.game.to_round(profile.settings, seen)
    return Played(steps, dict(dealt), seen, round, profile.settle(round))


def disguised(value, random, suits=None, key=None):
    """The same round with each hand in another order and the suits renamed."""
    suits = suits or dict(zip(SUITS, random.sample(SUITS, 4), strict=True))
    if isinstance(value, dict):
        return {name: disguised(each, random, suits, name) for name, each in value.items()}
    if isinstance(value, list):
        return [disguised(each, random, suits) for each in value]
    if key not in ("hand", "dealt", "community", "up_card", "bought"):
        return value
    hand = [rank + suits[suit] for rank, suit in parse_cards(value)]
    # Bought cards are listed as they were drawn.
    return " ".join(hand if key == "bought" else random.sample(hand, len(hand)))


def check_properties(profile, played, random):
    settled = as_json(played.settlement)
    nets = [wager["net"] for seat in settled["seats"] for wager in seat["wagers"].values()]
    assert sum(nets) + settled["house_net"] == 0
    assert all(played.nets[seat] == 0 for seat in played.seen.dead)
    again = profile.settle(disguised(played.round, random))
    for seat, same in zip(played.settlement.seats, again.seats, strict=True):
        assert (seat.wagers, seat.why) == (same.wagers, same.why)


def wagers(seat):
    return {name: (result.stake, result.outcome, result.net) for name, result in seat.wagers.items()}


def sheet_text(profile):
    lines = []
    for section in profile.game.rule_sheet(profile.settings):
        lines += [str(section.title), *map(str, section.lines), *(f"{a}: {b}" for a, b in section.rows)]
    return lines
