"""A casino's own tile profiles, which are quick to check, and the steps of the Games page."""

from tests.support.client import wait_for

_WAY = 'game = "pai-gow-tiles"\nhouse_way = "ours"\nhouse_way_lines = [\n'
UNFINISHED = _WAY + '  { when = "a pair", front = "keep the pair" },\n]\n'
# Its second rule and the second line of its side bet never fire, and that side bet favours the player.
GENEROUS = (
    _WAY
    + """  { when = "a pair", front = "keep the pair", say = "<b>Keep</b> the pair" },
  { when = "two pairs", front = "best high" },
  { when = "anything else", front = "best low" },
]

[side_bets.lucky]
title = "<i>Lucky</i>"
limits = [100, 500]
lines = [
  { name = "Any luck", dice = "triple", pays = "40 to 1" },
  { dice = "triple 6", pays = "100 to 1" },
]
"""
)


def reviewed(client, text, tables):
    """Return a draft's review, once it is complete."""

    def complete():
        found = (
            client.post("/api/games/review", json={"text": text, "tables": tables}).raise_for_status().json()
        )
        return not found["pending"] and found

    return wait_for(complete, 240, pause=0.3)


def proposing(text, digest, tables, name="Ours"):
    return {"id": f"propose-{digest[:20]}", "text": text, "digest": digest, "name": name, "tables": tables}
