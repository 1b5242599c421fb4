import pytest

from drivers.protocols import code_map_for, find_protocol, read_code_map
from table_assist.refusal import Refusal
from table_assist.table.observations import CardDrawn, Gap, Noise
from tests.drivers.listening import decoded_at_every_split

CODES = {"A01": "AS", "H13": "KH", "04A2B3": "JK", "12": "2C", "123": "3C"}


@pytest.mark.parametrize(
    ("sent", "meaning"),
    [
        (b"AS\rkd\n10h\r\n\r\nJK\n", [CardDrawn(card) for card in ("AS", "KD", "TH", "JK")]),
        ("\ufeffA♠\n".encode(), [CardDrawn("AS")]),
        (b"AS\nAS\n", [CardDrawn("AS"), CardDrawn("AS")]),
        (b"\x02AS\x03\r\n", [CardDrawn("AS")]),
        (b"NOREAD\r\n", [CardDrawn(None)]),
        (b"ASKD\n", [Gap(), CardDrawn(None)]),
        (b"\xff\x00AS\n", [Noise(2), Gap(), CardDrawn("AS")]),
        (b"A\xff\n", [Noise(2), Gap()]),
        (b"AS", [CardDrawn("AS")]),
        (b"A", [Noise(1), Gap()]),
    ],
)
def test_with_no_map_a_code_is_a_card(sent, meaning):
    assert decoded_at_every_split("barcode", sent) == meaning


@pytest.mark.parametrize(
    ("sent", "meaning"),
    [
        (b"A01\r\nh13\r\n", [CardDrawn("AS"), CardDrawn("KH")]),
        (b"reader2|04a2b3\n", [CardDrawn("JK")]),
        (b"KD\n", [CardDrawn(None)]),
        (b"1|A012|H13\n", [Gap(), CardDrawn("KH")]),
        (b"123", [CardDrawn("3C")]),
        (b"12", [Noise(2), Gap()]),
    ],
)
def test_with_a_map_only_its_codes_are_cards(sent, meaning):
    assert decoded_at_every_split("barcode", sent, CODES) == meaning


@pytest.mark.parametrize(
    "saved",
    [
        b"code,card\n007,AS\nh10,TH\n",
        b"007,AS\nh10,TH\n",
        b"Barcode,Card\n007,AS\nh10,TH\n",
        "Deck codes\r\n\r\nCard;Code\r\nA♠;007\r\n10h; H10 \r\n;\r\n".encode("utf-16"),
    ],
)
def test_a_code_map_reads_however_it_was_saved(tmp_path, saved):
    (tmp_path / "codes.csv").write_bytes(saved)
    assert read_code_map(tmp_path / "codes.csv") == {"007": "AS", "H10": "TH"}


@pytest.mark.parametrize(
    ("saved", "says"),
    [
        ("code,card\nA01,AS\na01,KS\n", "line 3: the code 'A01' is already AS"),
        ("code,card\nA01,1S\n", "line 2: '1S' is not a card"),
        ("code,card\n,AS\n", "line 2: a code is 1 to 120"),
        ("code,card\n4.01235E+12,AS\n", "line 2: a spreadsheet has rounded"),
        ("code,card\n", "has no codes"),
        ("one,two,three\n", "needs a header row"),
    ],
)
def test_a_bad_code_map_is_refused(tmp_path, saved, says):
    (tmp_path / "codes.csv").write_text(saved)
    with pytest.raises(Refusal, match=says):
        read_code_map(tmp_path / "codes.csv")


def test_a_shoe_takes_no_code_map():
    with pytest.raises(Refusal, match="takes no code map"):
        code_map_for(find_protocol("angel-eye"), "codes.csv")
