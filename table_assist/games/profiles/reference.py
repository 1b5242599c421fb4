"""The phrases that a profile's lines may use, for a help page."""

from typing import Any

from msgspec import Struct

from table_assist.core import Reason, because
from table_assist.games.conditions.phrases import Vocabulary
from table_assist.games.profiles.profile import Profile


class PhraseGroup(Struct, frozen=True):
    """An example and the meaning of each phrase that the `keys` of a line take."""

    title: Reason
    keys: tuple[str, ...]
    phrases: tuple[tuple[str, Reason], ...]


_PAYS = PhraseGroup(
    because("side bets"),
    ("pays",),
    (
        ("5 to 1", because("five times the stake, and the stake back. '3 to 2' is rounded down")),
        ("75 for 1", because("75 times the stake, which is not returned")),
        ("push", because("the stake is returned")),
        ("10% of the meter", because("a share of the side bet's meter; also 'all the meter'")),
    ),
)


def phrase_groups(profile: Profile) -> list[PhraseGroup]:
    way = _groups(because("house way"), getattr(profile.settings, "way_vocabularies", {}))
    subjects = {name: each.vocabulary for name, each in getattr(profile.settings, "subjects", {}).items()}
    return [*way, *_groups(because("side bets"), subjects), _PAYS] if subjects else way


def _groups(title: Reason, vocabularies: dict[str, Vocabulary[Any]]) -> list[PhraseGroup]:
    keys: dict[Vocabulary[Any], list[str]] = {}
    for key, vocabulary in vocabularies.items():
        keys.setdefault(vocabulary, []).append(key)
    return [
        PhraseGroup(title, tuple(names), tuple((each.example, each.meaning) for each in vocabulary.phrases))
        for vocabulary, names in keys.items()
    ]
