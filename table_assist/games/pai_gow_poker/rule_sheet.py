"""The rules screen, made from the profile in force."""

from table_assist.core import Reason, because
from table_assist.games.engine.sheets import Section
from table_assist.games.pai_gow_poker.house_ways.rule_sheet import house_way_sections
from table_assist.games.pai_gow_poker.settings import PokerSettings
from table_assist.games.side_bets.rule_sheet import push_sections, side_bet_sections
from table_assist.games.wagers.banking import banking_sections
from table_assist.games.wagers.commission import commission_line

_STARTS = {
    "first-seat": because("the deal starts at seat 1 and ends with the dealer"),
    "dice": because("three dice count to the right from the banker, who is 1, 8 and 15, to start the deal"),
    "number": because(
        "the shuffler's number counts to the right from the banker, who is 1, to start the deal"
    ),
}
_FACE_UP = because("the dealer's cards are turned and set the house way before the players set theirs")


def rule_sheet(settings: PokerSettings) -> list[Section]:
    return [
        _round(settings),
        *push_sections(settings),
        _ranking(settings),
        *house_way_sections(settings),
        *side_bet_sections(settings),
        *banking_sections(settings),
    ]


def _round(settings: PokerSettings) -> Section:
    lines = (
        _wagers(settings),
        because("seven hands of seven are dealt in packets, and four cards must remain")
        if settings.dealing == "packets"
        else because("seven hands of seven are dealt one card at a time, and four cards must remain"),
        _STARTS[settings.start],
        *([_FACE_UP] if settings.dealer_face_up else []),
        because("each hand is set as five cards behind (high) and two in front (low)"),
        because("winning both pays 1 to 1, winning one is a push, and winning neither loses"),
        because("an equal hand, a copy, goes to the banker"),
        because("a front that outranks its own back is a foul: the main wager loses, side bets stand")
        if settings.offered
        else because("a front that outranks its own back is a foul: the main wager loses"),
        *([because("a foul pushes when every main wager does")] if settings.mains_push_when else []),
        commission_line(settings),
    )
    return Section(because("a round"), lines)


def _wagers(settings: PokerSettings) -> Reason:
    if names := [bet.kind.label for bet in settings.offered.values()]:
        return because("each seat places a main wager and may place these side bets: {names}", names=names)
    return because("each seat places a main wager")


def _ranking(settings: PokerSettings) -> Section:
    lines = (
        because("hands rank as in poker, with five aces above a royal flush; suits never break a tie"),
        because("the joker is an ace, unless it completes a straight or a flush behind"),
        because("A-2-3-4-5 is the second-highest straight, and the highest straight flush below a royal")
        if settings.wheel == "second"
        else because("A-2-3-4-5 is the lowest straight, and the lowest straight flush"),
        because("two cards are a pair or not, then compare by rank"),
    )
    return Section(because("ranking"), lines)
