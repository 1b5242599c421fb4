"""The Pai Gow Poker house way, text in and text out, against pokersolver in Node on the same hands."""

import json
import random
import subprocess
from collections.abc import Callable, Iterator
from pathlib import Path

import table_assist
from benchmarks.scores import Score, cpu_seconds, median_times, show
from table_assist.games.resolver import hand_setter
from table_assist.pieces.cards import DECK_WITH_JOKER, JOKER

GAME = "pai-gow-poker"
OWN_WAY = Path(__file__).parents[1] / "tests/games/pai_gow_poker/published_ways/flamingo-hilton.toml"
HANDS = 10_000
TRIES = 9
PEER = Path(__file__).with_name("peers") / "house-way.js"


def scores() -> Iterator[Score]:
    yield _score("Pai Gow Poker house way", lambda hand: table_assist.house_way(GAME, hand))
    # A casino's own way, with no `say`, read from its file once as the `house-way` command reads it.
    set_hand = hand_setter(GAME, OWN_WAY)
    yield _score("Pai Gow Poker house way, a casino's own", lambda hand: set_hand(hand).to_json())


def _score(work: str, house_way: Callable[[str], object]) -> Score:
    rng = random.Random(1)
    # Fresh hands for every try, so that neither side can remember an answer.
    deals = [[rng.sample(DECK_WITH_JOKER.pieces, 7) for _ in range(HANDS)] for _ in range(TRIES + 1)]
    for_us, for_peer = iter(deals), iter(deals)

    def ours() -> float:
        hands = [" ".join(hand) for hand in next(for_us)]
        return cpu_seconds(lambda: sum(bool(house_way(hand)) for hand in hands))

    def theirs() -> float:
        hands = [["Or" if card == JOKER else card.capitalize() for card in hand] for hand in next(for_peer)]
        print(json.dumps(hands), file=node.stdin, flush=True)
        return float(node.stdout.readline())

    with subprocess.Popen(["node", PEER], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as node:
        one, peer = (seconds / HANDS * 1e6 for seconds in median_times(ours, theirs, tries=TRIES))
    return Score(
        work,
        "at least 4x pokersolver",
        f"{peer / one:.1f}x: {one:.1f} µs against {peer:.1f}",
        4 * one <= peer,
    )


if __name__ == "__main__":
    show(scores())
