"""The rules screen, made from the profile in force."""

from msgspec.structs import asdict

from table_assist.core import Reason, because
from table_assist.games.engine.sheets import Section
from table_assist.games.russian_poker.ranking import INSURABLE, KIND_NAME
from table_assist.games.russian_poker.settings import RussianSettings
from table_assist.games.side_bets.rule_sheet import push_sections, side_bet_sections
from table_assist.games.wagers.stud import pay_table


def rule_sheet(settings: RussianSettings) -> list[Section]:
    unqualified = (
        because("take the Ante, paid 1 to 1, with the Bet pushed, or buy the dealer a card for one Ante."),
        because("the bought card replaces the dealer's highest, once a round."),
        *([because("a card of the same rank is replaced in turn.")] if settings.redraw_same_rank else []),
        because("if the dealer still does not qualify, the Bet pushes and the Ante is lost.")
        if settings.failed_purchase == "forfeit"
        else because("if the dealer still does not qualify, the Ante and the Bet push."),
    )
    least = INSURABLE[settings.insurance_from]
    insurance = (
        because("with {least}, insure for one Ante up to half of what the Bet would win.", least=least)
        if settings.insurance_up_to == "half"
        else because("with {least}, insure for one Ante up to what the Bet would win.", least=least),
        because("it pays 1 to 1 if the dealer's first five cards do not qualify, and loses if they do."),
    )
    second = (
        because("a winning Bet is also paid for a second combination that uses a card outside the first."),
        because("the second may be an ace and a king, a pair, or five cards of other ranks than the first.")
        if settings.second_combination == "listed"
        else because("the second may be of any kind."),
    )
    odds = [(KIND_NAME[kind], pays) for kind, pays in asdict(settings.pays).items()]
    return [
        Section(because("how to play"), _play(settings)),
        pay_table(because("the Bet"), second, odds, because("maximum payout on a Bet"), settings.max_payout),
        Section(because("when the dealer does not qualify"), unqualified),
        Section(because("insurance"), insurance),
        *push_sections(settings),
        *side_bet_sections(settings, can_fold=True),
    ]


def _play(settings: RussianSettings) -> tuple[Reason, ...]:
    lines = [
        because("place an Ante and receive five cards. At most {most} boxes play.", most=settings.max_boxes)
    ]
    if settings.to_claim(settings.offered):
        lines.append(
            because("to claim a side bet on your cards, show them before the draw. Otherwise it loses.")
        )
    lines += [
        because(
            "once, for a fee of one Ante, you may buy a sixth card or exchange {least} to 5 cards.",
            least=settings.fewest_exchanged,
        )
        if settings.fewest_exchanged < 5
        else because("once, for a fee of one Ante, you may buy a sixth card or exchange all five."),
        because("fold and lose the Ante, or bet twice the Ante."),
        because("the dealer qualifies with an ace and a king, or better."),
        because("beat a qualified dealer and the Bet is paid; the Ante pushes. Lose, and both lose."),
    ]
    if settings.blind_boxes:
        lines += [
            because("a blind box places its Ante and Bet unseen, and does not draw, insure or buy a card."),
            because("it stays face down until it is settled, and its side bets need no claim."),
        ]
    return tuple(lines)
