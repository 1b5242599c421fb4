"""The parts of the rules screen that come from side bets, push rules and the table's cap."""

from table_assist.core import Reason, because
from table_assist.core.messages import as_typed
from table_assist.games.engine.sheets import Section
from table_assist.games.side_bets.offer import OfferedSideBet
from table_assist.games.side_bets.settings import SideBetSettings


def push_sections(settings: SideBetSettings) -> list[Section]:
    rules = tuple(label for label, _ in settings.push_rules)
    note = because("on any of these, every main wager in play pushes and side bets stand:")
    return [Section(because("main wagers push"), (note, *rules))] if rules else []


def side_bet_sections(settings: SideBetSettings, can_fold: bool = False) -> list[Section]:
    sections = []
    for bet in settings.offered.values():
        sections.append(_pay_table(settings, bet, can_fold))
        if bet.pays_envy:
            sections.append(_envy(bet, named=len(settings.offered) > 1))
    return sections


def _pay_table(settings: SideBetSettings, bet: OfferedSideBet, can_fold: bool) -> Section:
    terms = bet.definition
    lines = [as_typed(terms.note) if terms.note else because("the first line that fits pays")]
    if can_fold:
        lines.append(
            because("it stands if you fold") if terms.stands_on_fold else because("it is lost if you fold")
        )
    if terms.meter:
        lines.append(
            because(
                "the stake is never returned. The meter gains {percent}% of it, and restarts at {seed:money}",
                percent=f"{terms.meter.gains_percent:g}",
                seed=terms.meter.seed,
            )
        )
    elif settings.table_max_payout:
        lines.append(
            because(
                "all seats together win at most {cap:money} a round at odds on side bets, cut in proportion",
                cap=settings.table_max_payout,
            )
        )
    rows: list[tuple[Reason, Reason]] = [(line.label, line.pays.label) for line in bet.lines]
    maximum = None
    if terms.max_payout:
        maximum = (because("maximum payout"), because("{cap:money}", cap=terms.max_payout))
        rows.append(maximum)
    wins = any(line.pays.figure for line in bet.lines)
    return Section(bet.kind.label, tuple(lines), tuple(rows), wins, maximum)


def _envy(bet: OfferedSideBet, named: bool) -> Section:
    rows = tuple((line.label, because("{amount:money}", amount=line.envy)) for line in bet.lines if line.envy)
    note = because(
        "a stake of {least:money} or more on {bet} also wins for each other seat's hand, never the dealer's",
        least=bet.definition.envy_minimum or 0,
        bet=bet.kind.label,
    )
    if not bet.definition.envy_minimum:
        note = because(
            "any stake on {bet} also wins for each other seat's hand, never the dealer's", bet=bet.kind.label
        )
    title = because("envy on {bet}", bet=bet.kind.label) if named else because("envy")
    return Section(title, (note,), rows, pay_table=True)
