"""The rules screen, made from the profile in force."""

from table_assist.core import Reason, because
from table_assist.games.big_raise_stud.pay_lines import LINE_NAME, lines_of
from table_assist.games.big_raise_stud.settings import BigRaiseSettings, MainPays
from table_assist.games.engine.sheets import Section
from table_assist.games.side_bets.rule_sheet import push_sections, side_bet_sections
from table_assist.games.wagers.stud import pay_table


def rule_sheet(settings: BigRaiseSettings) -> list[Section]:
    sheet = [
        Section(because("how to play"), _play(settings)),
        pay_table(
            because("Ante and Raise"),
            (because("both are paid on your three cards and the two community cards."),),
            _odds(settings.pays),
            because("maximum payout on a Raise"),
            settings.max_payout,
        ),
    ]
    return [*sheet, *push_sections(settings), *side_bet_sections(settings, can_fold=True)]


def _play(settings: BigRaiseSettings) -> tuple[Reason, ...]:
    lines = [
        because("place an Ante and receive three cards. Two community cards are dealt face down."),
        because("fold and lose the Ante, or raise exactly 1, 2, 3 or 4 times the Ante."),
        because("there is no dealer's hand. The cards speak, whatever is declared."),
        because("no wager is changed or withdrawn after “no more bets”."),
    ]
    if settings.blind_raise:
        lines.append(because("you may place the Raise before the deal. It is returned if you fold."))
    if settings.max_boxes_per_player == 1:
        return (*lines, because("each player holds one box."))
    lines.append(
        because(
            "you may hold up to {most} boxes if nobody is kept from playing.",
            most=settings.max_boxes_per_player,
        )
    )
    if settings.extra_boxes_blind:
        lines.append(
            because("extra boxes raise before the deal, cannot fold, and stay face down until settled.")
        )
    return tuple(lines)


def _odds(table: MainPays) -> list[tuple[Reason, int]]:
    return [(LINE_NAME[line], odds) for line, odds in lines_of(table).items()]
