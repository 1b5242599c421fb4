"""A bad profile is refused with its file, its line and the cause."""

import pytest

from table_assist import Refusal
from table_assist.games.profiles.profile import LONGEST_TEXT, load_profile, profile_from_text

POKER, TILES, STUD = (f'game = "{game}"\n' for game in ("pai-gow-poker", "pai-gow-tiles", "big-raise-stud"))
BET = "[side_bets.lucky]\nlimits = [100, 500]\n"
LINES = 'lines = [{ seat = "flush", pays = 4 }]\n'
TEENS = '{ hand = "6-6 6-6 2-1 2-2", low = "%s" },\n'

# The line at fault is marked with `# here`.
BAD = [
    (POKER + "\nComission-Percent = 4 # here", "the nearest is 'commission_percent'"),
    (POKER + "colour = 4 # here", "'colour' is not a known key."),
    (POKER + "envy = true\n[Bonus-Pays]\nflush = 4\nFull-House = -1 # here", "must be a whole number"),
    (POKER + "envy = true\nbonus_pays.flsh = 4 # here", "the nearest is 'flush'"),
    (POKER + "[limits]\nbonus = [1, 2]\nmain = [2, 1] # here", "above its maximum"),
    (
        POKER + "[limits]\nmain = [1, 2]\n[side_bets.lucky]\nlimits = [9, 1] # here\n" + LINES,
        "above its maximum",
    ),
    (POKER + "[side_bets.lucky]\nlimits = 5 # here\n" + LINES, "must be a list"),
    (POKER + "[side_bets.lucky] # here\n" + LINES, "needs 'limits'"),
    (POKER + "[limits]\nlucky = [1, 2]\n[side_bets.lucky]\nlimits = [1, 3] # here\n" + LINES, "given twice"),
    (POKER + "[side_bets]\nbonus = true\ninsurence = true # here", "the nearest is 'insurance'"),
    (
        POKER + BET + 'lines = [\n{ seat = "flush", pays = 4 },\n{ seat = "flsh", pays = 2 }, # here\n]',
        "not a known phrase",
    ),
    (
        POKER + BET + 'lines = [\n{ seat = "flush", pays = 4 },\n{ saet = "flush", pays = 2 }, # here\n]',
        "'seat'",
    ),
    (
        POKER + BET + '[[side_bets.lucky.lines]]\nseat = "flush"\npays = 4\n'
        '[[side_bets.lucky.lines]]\nseat = "straight"\nPays = "lots" # here',
        "is not a payout",
    ),
    (POKER + 'envy = true\nbase = "vegas" # here', "must be a built-in profile"),
    ('\ngame = "craps" # here', "craps"),
    (POKER + "envy = true\ndealing = packets # here", "text in quotes"),
    (POKER + "envy = true\ndealing = “packets” # here", "straight quotes"),
    (POKER + 'dealing = "packets # here\nenvy = true', "never closed"),
    (POKER + "limits = [ # here\n", "not valid TOML"),
    (
        TILES + "house_way_exceptions = [\n" + TEENS % "6-6 2-2" + (TEENS % "6-6 6-6")[:-1] + " # here\n]",
        "two different ways",
    ),
    (POKER + "[limits]\nmain = [1, 2]\nPlayer-Banking = true # here", "move it above"),
    (POKER + '[side_bets]\nbonus = true\nhouse_way = "foxwoods" # here', "move it above"),
    (POKER + BET + LINES + "table_max_payout = 5 # here", "of [side_bets.lucky]: move it above"),
    (POKER + BET + LINES + 'title = "Bonus" # here', "already called"),
    (POKER + 'base = "queen-high"\nplayer_banking = true # here', "push rule"),
    # Settings that would change nothing.
    (POKER + "[side_bets.bonus]\n" + LINES + "[bonus_pays] # here\nflush = 9", "has its own 'lines'"),
    (POKER + "envy = true # here\n[side_bets]\nbonus = false", "there is no bonus"),
    (STUD + "[side_bets.bonus]\n" + LINES + "[bonus_pays] # here\nflush = 9", "has its own 'lines'"),
    (STUD + 'bonus_offered = false\n[side_bets.bonus] # here\ntitle = "Trio"', "switches this side bet off"),
    (TILES + "[bonus_pays] # here\nflush = 9", "not a known key"),
    (TILES + "[side_bets.bonus] # here\nlimits = [1, 2]", "needs 'lines'"),
    (POKER + BET + LINES + "envy_minimum = 500 # here", "no line pays envy"),
    (POKER + BET + LINES + "stands_on_fold = false # here", "nobody folds"),
]


@pytest.mark.parametrize(("text", "cause"), BAD, ids=[cause for _, cause in BAD])
def test_a_refusal_names_the_file_the_line_and_the_cause(tmp_path, text, cause):
    line = text[: text.index("# here")].count("\n") + 1
    (file := tmp_path / "ours.toml").write_text(text)
    game = "pai-gow-poker" if "craps" in text else text.split('"')[1]
    with pytest.raises(Refusal, match=rf"ours\.toml'.* line {line}\b") as from_file:
        load_profile(game, str(file))
    with pytest.raises(Refusal, match=rf"(?i)line {line}\b") as from_text:
        profile_from_text(text)
    assert (from_file.value.line, from_text.value.line) == (line, line)
    assert cause in str(from_text.value)


def test_a_setting_that_an_old_profile_had_switched_off_still_loads():
    assert profile_from_text(POKER + "envy = false\nenvy_minimum = 1000\n[envy_pays]\nflush = 5")
    assert profile_from_text(STUD + "bonus_offered = false\n[bonus_pays]\nflush = 3")


def test_text_gives_the_same_profile_as_a_file(tmp_path):
    (file := tmp_path / "ours.toml").write_text(POKER + BET + LINES)
    typed = "\ufeff" + file.read_text().replace("\n", "\r\n")
    assert profile_from_text(typed).digest == load_profile("pai-gow-poker", str(file)).digest


def test_text_never_names_a_file(tmp_path):
    (file := tmp_path / "way.csv").write_text("hand,low\n6-6 6-6 2-1 2-2,6-6 2-2\n")
    with pytest.raises(Refusal, match="Line 2: 'house_way_exceptions' must be a list"):
        profile_from_text(f"{TILES}house_way_exceptions = '{file}'")


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "empty_profile"),
        ("envy = true", "missing_field"),
        ("#" * (LONGEST_TEXT + 1), "too_large"),
        (POKER + "limits = " + "[" * 5000, "too_deep"),
        (POKER + "limits = " + "[" * 100 + "]" * 100, "bad_value"),
    ],
    ids=range(5),
)
def test_text_past_a_limit_is_refused(text, code):
    with pytest.raises(Refusal) as refused:
        profile_from_text(text)
    assert refused.value.code == code
