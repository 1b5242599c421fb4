import json
import re

import pytest
from msgspec.structs import replace

from table_assist.core import because, say
from table_assist.core.messages import worded
from table_assist.games import GAMES
from table_assist.games.profiles.profile import built_in_profiles, load_profile
from table_assist.games.resolver import settle
from table_assist.ledger.reader import Reader
from table_assist.pit.tables.setup import profile_of
from table_assist.projections.event_types import event_of
from table_assist.rounds.events import RoundSettled
from table_assist.rounds.reasons import explained
from tests.support.casino import DEALERS, SEAT_1, staffed_floor
from web.http.language import catalogue, read_catalogue

# Cards are AS and TD in any language, and a rank is one capital.
ENGLISH_WORD = re.compile(r"[A-Za-z][a-z]+")


def chinese(value):
    return worded(value, catalogue("zh-Hant").translate)


def words_in(value):
    return ENGLISH_WORD.findall(json.dumps(chinese(value), ensure_ascii=False))


def lang(response):
    return re.search(r'<html lang="(.*?)"', response.text)[1]


@pytest.fixture(scope="module")
def settled(simulation):
    """Simulated rounds of every game, each with its profile."""
    folder, _ = simulation(80, seed=3)
    with staffed_floor(folder) as floor, Reader.open(folder) as ledger:
        ended = [event_of(link.entry) for link in ledger.links() if link.entry.type == RoundSettled.TYPE]
        return [(each, profile_of(floor.pit, each.profile)) for each in ended]


@pytest.mark.parametrize("game", GAMES)
def test_a_recorded_settlement_has_no_english_word_left(settled, game):
    rounds = [(explained(ended, profile), profile) for ended, profile in settled if ended.game == game]
    seats = [[seat.why, *map(profile.label, seat.wagers)] for each, profile in rounds for seat in each.seats]
    assert len(seats) > 20
    assert words_in(seats) == []
    dealers = [each.dealer for each, _ in rounds if each.dealer]
    assert words_in([[each.rule or "", each.ranking or ""] for each in dealers]) == []


def test_in_english_a_recorded_settlement_reads_exactly_as_recorded(settled):
    for ended, profile in settled:
        assert worded(explained(ended, profile)) == ended.settlement


def test_a_settlement_of_format_1_is_translated_only_where_it_reads_as_recorded(settled):
    for ended, profile in settled:
        assert explained(replace(ended, reasons=()), profile) == explained(ended, profile)
    ended, profile = settled[0]
    older = replace(ended.settlement, seats=[replace(ended.settlement.seats[0], why="In older words")])
    assert explained(replace(ended, settlement=older, reasons=()), profile).seats[0].why == "In older words"


@pytest.mark.parametrize(
    ("game", "cards", "seat", "reads"),
    [
        (
            "pai-gow-poker",
            {"dealer": {"hand": DEALERS}},
            {"hand": SEAT_1, "bets": {"main": 100}},
            "頭尾皆贏：尾一對A勝一對K，頭Q‑J勝9‑7",
        ),
        (
            "pai-gow-tiles",
            {"dealer": {"hand": "6-6 6-6 5-5 6-3"}},
            {"hand": "2-1 4-2 1-1 5-4", "bets": {"main": 100}},
            "尾：至尊勝雙天；頭：地王勝梅花9點",
        ),
        (
            "big-raise-stud",
            {"community": "KD 5C"},
            {"hand": "KS KH 5D", "bets": {"ante": 100, "bonus": 100}, "raise": 4},
            "葫蘆K帶5：底注和加注均1賠8；三張牌獎金注中對子，1賠1",
        ),
        (
            "russian-poker",
            {"dealer": {"hand": "2H 2D 9C JD QH"}},
            {"hand": "7H 7D 7C AS KS", "bets": {"ante": 100}},
            "三條7勝一對2：底注打和，跟注按三條（3倍）加A-K（1倍）派彩，1賠4",
        ),
    ],
)
def test_a_whole_reason_reads_as_a_dealer_would_say_it(game, cards, seat, reads):
    [result] = settle({"game": game, **cards, "seats": [{"seat": 1, **seat}]}).seats
    assert chinese(result.why) == reads


@pytest.mark.parametrize("game", GAMES)
def test_the_rules_have_no_english_but_the_house_ways_name(game):
    for name in built_in_profiles(game):
        profile = load_profile(game, name)
        sheet = [(each.title, each.lines, each.rows) for each in profile.game.rule_sheet(profile.settings)]
        assert {word.lower() for word in words_in(sheet)} <= {"flamingo", "trump", "plaza", "foxwoods"}


@pytest.mark.parametrize(
    "wrong",
    ["賠{net}", "賠{amount:money}", "賠", "賠{net:money", "賠{net:money}{}", "賠{net.real:money}", ""],
)
def test_a_translation_with_a_wrong_placeholder_gives_way_to_english(tmp_path, wrong):
    po = tmp_path / "messages.po"
    po.write_text(f'msgid "Pay {{net:money}}"\nmsgstr "{wrong}"\n\nmsgid "Push"\nmsgstr "和"\n', "utf-8")
    translate = read_catalogue(po).translate
    assert say(because("Pay {net:money}", net=9500), translate) == "Pay 95.00"
    assert translate("Push") == "和"


@pytest.mark.parametrize(
    ("saved", "push"),
    [
        ('\ufeffmsgid "Push"\r\nmsgstr "和"\r\n'.encode(), "和"),
        ('#, fuzzy\nmsgid "Push"\nmsgstr "和"\n'.encode(), "Push"),
        ('msgid "Push"\nmsgstr "和"\n'.encode("big5"), "Push"),
        (b'msgid ""\nmsgstr "Content-Type: text/plain; charset=CHARSET\\n"\n', "Push"),
        (b'msgstr "x"\n"y"\nmsgid\n', "Push"),
        (b"", "Push"),
    ],
)
def test_no_state_of_the_file_breaks_a_screen(tmp_path, saved, push):
    (tmp_path / "messages.po").write_bytes(saved)
    assert read_catalogue(tmp_path / "messages.po").translate("Push") == push


def test_the_browsers_own_languages_decide_until_one_is_chosen(visit):
    due = {
        "": "en",
        "zh-HK,en;q=0.8": "zh-Hant",
        "ZH-tw": "zh-Hant",
        "fr,zh;q=0.5": "zh-Hant",
        "zh-TW;q=0.5,en-GB": "en",
        "zh;q=0": "en",
        "fr,*": "en",
    }
    assert {asked: lang(visit().get("/signin", headers={"Accept-Language": asked})) for asked in due} == due

    stranger = visit()
    stranger.headers["Accept-Language"] = "zh-TW"
    assert "Max-Age" in stranger.post("/api/language", json={"language": "en"}).headers["Set-Cookie"]
    assert lang(stranger.get("/signin")) == "en"


def test_a_language_that_we_lack_is_refused_and_changes_nothing(visit):
    stranger = visit()
    refused = stranger.post("/api/language", json={"language": "../fr"})
    assert refused.json()["error"]["message"] == "There is no language '../fr'. Choose from en, zh-Hant."
    assert not stranger.cookies
    stranger.cookies["language"] = "../fr"
    assert lang(stranger.get("/signin")) == "en"


def test_pages_refusals_streams_and_past_rounds_follow_the_language(visit, dealer):
    dealer.play()
    client = visit("dealer")
    client.headers["Accept-Language"] = "zh-MO"
    page = client.get("/tables/T1/console").text
    sent = json.loads(re.search(r'id="words">(.*?)</script>', page)[1])
    assert sent["No more bets"] == "買定離手"
    assert "Gee Joon" not in sent

    assert client.tap("turn").json()["error"]["message"] == "仍未停止下注。"
    with client.events("/stream/tables/T1") as views:
        assert next(views)["title"] == "牌九撲克"
    [past] = client.get("/api/tables/T1/rounds").json()["rounds"]
    assert past["settlement"]["seats"][0]["why"].startswith("頭尾皆贏")
    assert visit("dealer").view()["title"] == "Pai Gow Poker"


def test_the_supervisors_pages_translate_what_the_ledger_keeps_in_english(visit, dealer):
    dealer.play()
    client = visit("supervisor")
    client.cookies["language"] = "zh-Hant"
    recorded = "Aces and queen-jack beat kings and nine-seven"
    assert client.view()["last"]["seats"][0]["why"].startswith("頭尾皆贏")
    for path in ("/pit/tables/T1/rounds", "/audit/rounds/T1-1", "/audit/rounds/T1-1/record"):
        page = client.get(path).text
        assert "頭尾皆贏" in page
        assert recorded not in page
    assert "限紅／主注" in client.get("/audit/log").text
