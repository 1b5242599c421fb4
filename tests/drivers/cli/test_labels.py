import cv2
import numpy as np
import pytest
from PIL import Image

from drivers.cli import labels
from drivers.cli.label_pieces import parse_pieces
from drivers.cli.labels import load_examples, read_labels
from table_assist.core import Refusal

ROWS = ["a.png,2 4 6", "b.png,1", "monday/c.png,5 5", "monday/d.png,3 1 2", "é.png,6"]
READ = [("a.png", "246"), ("b.png", "1"), ("c.png", "55"), ("d.png", "123"), ("é.png", "6")]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "monday").mkdir()
    for row in ROWS:
        Image.new("RGB", (8, 8)).save(tmp_path / row.partition(",")[0])
    return tmp_path


def listed(folder, *rows, header="file,pieces"):
    (folder / "labels.csv").write_text("\n".join([header, *rows]), "utf-8")
    return read_labels(folder, "dice")


def named_faces(found):
    return [(label.path.name, "".join(label.faces)) for label in found]


@pytest.mark.parametrize(
    ("kind", "cell", "pieces"),
    [
        ("dice", "2, 4,6", "2 4 6"),
        ("dice", "2-4-6", "2 4 6"),
        ("dice", '["2","4"]', "2 4"),
        ("dice", "３、５", "3 5"),
        ("dice", "3.0", "3"),
        ("tiles", "1-2, 4:2 Teen", "2-1 4-2 6-6"),
        ("cards", "10h,A♠ joker", "TH AS JK"),
    ],
)
def test_pieces_are_read_as_people_write_them(kind, cell, pieces):
    assert parse_pieces(kind, cell) == tuple(pieces.split())


@pytest.mark.parametrize(
    "cell",
    [
        *("2-Jan", "01-Feb", "Feb-01", "02. Jan", "2 January", "February 1, 2026", "1-Feb-26", "2月1日"),
        *("2/1/2026", "01/02/26", "02.01.2026", "2026-02-01", "2026/2/1", "2026-01-02 00:00:00"),
        *("02:01", "2:01:00 AM", "'2-1", "2026年2月1日"),
    ],
)
def test_a_tile_that_a_spreadsheet_made_a_date_is_read_back(cell):
    assert parse_pieces("tiles", cell) == ("2-1",)


@pytest.mark.parametrize(
    ("kind", "cell", "why"),
    [
        ("tiles", "46054", "looks like a date"),
        ("tiles", "03. Mrz", "looks like a date"),
        ("tiles", "7-Jan", "looks like a date"),
        ("tiles", "01/02/03", "looks like a date"),
        ("tiles", "2 1", "not a tile"),
        ("tiles", "2-1-3", "not a tile"),
        ("dice", "2/4/2006", "looks like a date"),
        ("dice", "11", "not a die"),
        ("dice", "2-1", "not a die"),
        ("dice", "0 7", "not a die"),
        ("cards", "1H", "ace or a ten"),
    ],
)
def test_a_cell_that_could_mean_something_else_is_refused(kind, cell, why):
    with pytest.raises(Refusal, match=why):
        parse_pieces(kind, cell)


def test_a_list_from_a_spreadsheet_on_windows_reads_the_same(folder):
    assert named_faces(listed(folder, *ROWS)) == READ
    (folder / "labels.csv").unlink()
    text = (
        "Table 3;;\r\n;;\r\nLabelled_by;Pieces;FILE\r\nme;6,4,2;A.PNG\r\n;;\r\nme;1;.\\b.png\r\n"
        "me;5, 5;Monday\\c.png\r\n;1 2 3;monday\\d.png\r\nme;6;e\u0301.png\r\nyou;2 4 6;a.png\r\n"
    )
    (folder / "Labels.CSV").write_bytes(text.encode("utf-16"))
    assert named_faces(read_labels(folder, "dice")) == READ


@pytest.mark.parametrize(
    ("row", "why"),
    [
        ("lost.png,1", "there is no picture 'lost.png'"),
        ("monday,1", "there is no picture 'monday'"),
        ("x" * 300 + ",1", "there is no picture"),
        (",1", "the picture's name is missing"),
        ("a.png,", "'a.png' has 0 dice"),
        ("a.png," + "1 " * 61, "'a.png' has 61 dice: list 1 to 60"),
        ("a.png,2 4 7", "'7' is not a die"),
        ("./a.png,2 4 5", "'./a.png' has other pieces on line 2"),
        ("a.png,2,4,6", "'4' is outside the pieces column"),
        ("a.png,2,4,6,1", "there are more cells than columns"),
    ],
)
def test_a_bad_row_is_refused_by_its_line(folder, row, why):
    with pytest.raises(Refusal, match=f"labels.csv', line 7: {why}"):
        listed(folder, *ROWS, row, header="file,pieces,,")


def test_too_few_pictures_are_refused(folder):
    with pytest.raises(Refusal, match=r"at least 5 pictures, and .*labels\.csv' lists 4"):
        listed(folder, *ROWS[:4], ROWS[0])


@pytest.fixture
def hundred(tmp_path):
    """A list of a hundred noisy pictures that are all alike."""
    picture = Image.fromarray(np.random.default_rng(0).integers(0, 256, (32, 32, 3), np.uint8))
    for n in range(100):
        picture.save(tmp_path / f"{n}.png")
    return listed(tmp_path, *(f"{n}.png,1" for n in range(100)))


@pytest.mark.parametrize(("room_for", "count"), [(100, 60), (10, 10)])
def test_more_pictures_than_fit_are_spread_over_the_list(hundred, monkeypatch, room_for, count):
    jpeg = cv2.imencode(".jpg", cv2.imread(str(hundred[0].path)), [cv2.IMWRITE_JPEG_QUALITY, 92])[1]
    monkeypatch.setattr(labels, "MOST_JPEG_BYTES", room_for * len(jpeg))
    used = [int(each.name.removesuffix(".png")) for each in load_examples(hundred)]
    gaps = np.diff([*used, 100])
    assert len(used) == count
    assert 0 < gaps.min() <= gaps.max() <= 2 * 100 / count


@pytest.mark.exhaustive
def test_large_pictures_are_shrunk_so_that_none_of_twenty_is_dropped(tmp_path):
    noise = np.random.default_rng(0).integers(0, 256, (3000, 4000, 3), np.uint8)
    Image.fromarray(noise).save(tmp_path / "phone.jpg")
    for n in range(20):
        (tmp_path / f"{n}.jpg").hardlink_to(tmp_path / "phone.jpg")
    assert len(load_examples(listed(tmp_path, *(f"{n}.jpg,1" for n in range(20))))) == 20
