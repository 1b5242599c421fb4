"""The rules screen, made from the profile in force."""

from table_assist.core import Reason, because
from table_assist.games.engine.sheets import Section
from table_assist.games.pai_gow_tiles.house_ways.foxwoods import LISTED
from table_assist.games.pai_gow_tiles.house_ways.hand import AnyOf
from table_assist.games.pai_gow_tiles.house_ways.set_hand import house_way
from table_assist.games.pai_gow_tiles.ranking import FACES
from table_assist.games.pai_gow_tiles.settings import TilesSettings
from table_assist.games.side_bets.rule_sheet import push_sections, side_bet_sections
from table_assist.games.wagers.banking import banking_section
from table_assist.games.wagers.commission import commission_line


def rule_sheet(settings: TilesSettings) -> list[Section]:
    sections = [
        _round(),
        _payouts(settings),
        *push_sections(settings),
        _ranking(),
        _tiles(),
        _foxwoods(),
        _listed_hands(),
    ]
    if settings.house_way_exceptions:
        sections.append(_exceptions(settings))
    return [*sections, *side_bet_sections(settings), banking_section(settings)]


def _round() -> Section:
    lines = (
        because("the banker shakes three dice; stacked or spilled dice are shaken again"),
        because("count all eight spots to the right, with the banker as 1, 9 and 17"),
        because("that spot gets the first stack, and the tiles of empty spots are taken back"),
        because("each player sets two hands of two; the stronger is the high hand, so there is no foul"),
    )
    return Section(because("the round"), lines)


def _payouts(settings: TilesSettings) -> Section:
    prepaid = (
        because("commission may be prepaid beside the wager, except when a player banks")
        if settings.prepaid_allowed
        else because("commission cannot be prepaid")
    )
    lines = (because("an equal hand, a copy, goes to the banker"), commission_line(settings), prepaid)
    rows = (
        (because("win both hands"), because("pays 1 to 1")),
        (because("win one"), because("push")),
        (because("win neither"), because("loses")),
    )
    return Section(because("payouts"), lines, rows, pay_table=True)


def _ranking() -> Section:
    lines = (
        because("a Gee Joon tile counts 3 or 6, whichever scores more"),
        because("equal points go to the higher top tile; the second tile never counts"),
        because("all zeros are equal"),
    )
    rows = (
        (because("pairs"), because("Gee Joon, then in the order of the tiles")),
        (because("Wong"), because("Teen or Day with a 9")),
        (because("Gong"), because("Teen or Day with an 8")),
        (because("points"), because("the pips added, dropping tens")),
    )
    return Section(because("hands, highest first"), lines, rows)


def _tiles() -> Section:
    rows = tuple((face.name, because("{tiles}", tiles=" ".join(face.tiles))) for face in FACES.values())
    return Section(because("tiles, highest first"), rows=rows)


def _foxwoods() -> Section:
    note = because("use the first rule that applies; a bare number never means a Gee Joon tile")
    rows = (
        (because("only way"), because("if no other setting is better in either hand, play this one")),
        (because("a pair"), because("keep it together, except as below")),
        (because("Gee Joon"), because("split with 6 and 4, 6 and 5, or 6 and 6")),
        (because("Teen or Day pair"), because("split with 9 and 11, or to make 6 and 8 or better")),
        (because("{pair}", pair=because("nines")), because("split with any two of 2, 10 and 12")),
        (
            because("{pair}", pair=because("eights")),
            because("split with any two of 2, 10, 11 and 12, or with 9 and 11"),
        ),
        (because("{pair}", pair=because("sevens")), because("split with any two of 2, 10, 11 and 12")),
        (because("Teen and Day with a 7, 8 or 9"), because("play the best high hand")),
        (because("Teen or Day with 9 and 11"), because("play Wong")),
        (because("Teen or Day with 7, 8 and 4, or 7, low 8 and 5"), because("play Gong")),
        (
            because("Teen or Day with a 7, 8 or 9"),
            because("join it to a 7, else an 8, else the 9, leaving the stronger low hand"),
        ),
        (because("a listed hand"), because("play it as listed below")),
        (
            because("best low scores 8 and 9, or 7 and 8 with Teen and Day"),
            because("keep those scores and make the strongest high hand"),
        ),
        (because("best low is under Chong 3"), because("play the best high hand if it scores 7 or more")),
        (because("anything else"), because("play the best low hand")),
    )
    return Section(because("house way (Foxwoods)"), (note,), rows)


def _listed_hands() -> Section:
    rows = tuple((_half(*low), _half(*high)) for low, high in LISTED)
    return Section(because("listed hands: low, then high"), rows=rows)


def _half(one: AnyOf, other: AnyOf) -> Reason:
    return because("{one} with {other}", one=_any_of(one), other=_any_of(other))


def _any_of(choice: AnyOf) -> Reason:
    names = [FACES[kind].name for kind in sorted(choice, reverse=True)]
    return names[0] if len(names) == 1 else because("{one} or {other}", one=names[0], other=names[1])


def _exceptions(settings: TilesSettings) -> Section:
    splits = (house_way(settings, tuple(listed.hand.split())) for listed in settings.house_way_exceptions)
    note = because("these come before every rule above")
    rows = tuple(
        (because("{tiles}", tiles=" ".join(split.low)), because("{tiles}", tiles=" ".join(split.high)))
        for split in splits
    )
    return Section(because("exceptions to the house way: low, then high"), (note,), rows)
