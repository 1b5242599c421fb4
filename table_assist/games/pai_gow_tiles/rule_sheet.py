"""The rules screen, made from the profile in force."""

from table_assist.core import because
from table_assist.games.engine.sheets import Section
from table_assist.games.house_ways.rule_sheet import house_way_section
from table_assist.games.pai_gow_tiles.house_ways.set_hand import house_way
from table_assist.games.pai_gow_tiles.ranking import FACES
from table_assist.games.pai_gow_tiles.settings import TilesSettings
from table_assist.games.side_bets.rule_sheet import push_sections, side_bet_sections
from table_assist.games.wagers.banking import banking_sections
from table_assist.games.wagers.commission import commission_line


def rule_sheet(settings: TilesSettings) -> list[Section]:
    return [
        _round(),
        _payouts(settings),
        *push_sections(settings),
        _ranking(),
        _tiles(),
        _house_way(settings),
        *([_exceptions(settings)] if settings.house_way_exceptions else []),
        *side_bet_sections(settings),
        *banking_sections(settings),
    ]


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


def _house_way(settings: TilesSettings) -> Section:
    return house_way_section(
        settings,
        because("use the first rule that applies; a bare number never means a Gee Joon tile"),
        because(
            "H and L are the high and low tiles of a number, GJ is Gee Joon, and 7/9 as a score is low/high"
        ),
        because("tiles with no place named go in front; where a choice is left, play the best low hand"),
    )


def _exceptions(settings: TilesSettings) -> Section:
    splits = (house_way(settings, tuple(listed.hand.split())) for listed in settings.house_way_exceptions)
    note = because("these come before every rule above")
    rows = tuple(
        (because("{tiles}", tiles=" ".join(split.low)), because("{tiles}", tiles=" ".join(split.high)))
        for split in splits
    )
    return Section(because("exceptions to the house way: low, then high"), (note,), rows)
