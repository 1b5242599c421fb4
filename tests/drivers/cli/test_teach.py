"""`teach` and `see --taught`. The learning has its own tests, so most of these use a quick stand-in."""

import hashlib
import json

import cv2
import pytest
from msgspec.structs import replace
from PIL import Image

from drivers.cli import labels
from drivers.vision.teaching import teach as teaching
from drivers.vision.teaching.taught import MOST_BYTES, KeptExample, Lesson, Taught, weights_digest
from hardware_sim.render.pictures.table import tiles_table
from tests.support.cli import run

THROWS = ["2 4 6", "1 3 5", "1 1 4", "2 5 6", "3 3 6", "2 4 5", "1 5 6"]


def write_labels(folder, throws):
    rows = (f"{n}.png,{throw}" for n, throw in enumerate(throws))
    (folder / "labels.csv").write_text("\n".join(["file,pieces", *rows]))


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """The current folder, with seven labelled pictures."""
    monkeypatch.chdir(tmp_path)
    for n in range(len(THROWS)):
        Image.new("RGB", (64, 64), "green").save(f"{n}.png")
    write_labels(tmp_path, THROWS)
    return tmp_path


@pytest.fixture
def lessons(monkeypatch):
    """The examples of each teaching so far. Each learns nothing, and leaves out `2.png`."""
    lessons = []

    def teach(kind, examples):
        lessons.append(examples)
        kept = (KeptExample(e.name, cv2.imencode(".jpg", e.picture)[1].tobytes(), e.faces) for e in examples)
        return Taught(1, kind, weights_digest(kind), Lesson(), tuple(kept), ("2.png",))

    monkeypatch.setattr(teaching, "teach", teach)
    return lessons


def teach(*more, out="cup.taught"):
    return run("teach", "dice", ".", "--out", out, *more)


def refusal(result):
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (2, "", 1), result.output
    return result.stderr


@pytest.mark.exhaustive
def test_a_camera_is_taught_and_its_next_picture_read(folder, monkeypatch):
    for n, throw in enumerate(THROWS):
        scene = tiles_table(1, [*map(int, throw.split())], cup=(10, 10, 170, 170), size=(200, 200))
        cv2.imwrite(f"{n}.png", scene.picture)
    write_labels(folder, THROWS[:-1])
    assert teach().exit_code == 0
    result = run("see", "dice", "6.png", "--taught", "cup.taught", "--json")
    seen = json.loads(result.stdout)
    assert (sorted(seen["pieces"]), seen["sure"], result.stderr) == (THROWS[-1].split(), True, "")

    # The room that the pictures need is known before they are learnt.
    kept = Taught.decoded((folder / "cup.taught").read_bytes(), "").examples
    monkeypatch.setattr(labels, "MOST_JPEG_BYTES", sum(len(each.jpeg) for each in kept) - 1)
    assert len(labels.load_examples(labels.read_labels(folder, "dice"))) < len(kept)


def test_it_says_what_was_learnt_and_left_out_and_gives_the_digest(folder, lessons):
    said, result = teach().stdout, teach("--json")
    digest = hashlib.sha256((folder / "cup.taught").read_bytes()).hexdigest()
    assert json.loads(result.stdout) == {
        "file": "cup.taught",
        "sha256": digest,
        "kind": "dice",
        "listed": 7,
        "learnt": [f"{n}.png" for n in (0, 1, 3, 4, 5, 6)],
        "left_out": [{"file": "2.png", "line": 4}],
    }
    assert result.stderr == ""
    assert [each.faces for each in lessons[0]] == [tuple(throw.split()) for throw in THROWS]
    assert all(part in said for part in ("from 6 of the 7 pictures", "line 4: 2.png (1 1 4)", digest))
    assert "spread" not in said


def test_it_says_when_it_used_only_some(folder, lessons, monkeypatch):
    monkeypatch.setattr(labels, "MOST", 5)
    assert "takes 5 at most, so those were spread evenly" in teach().stdout


def test_an_unreadable_picture_is_refused_by_name_and_line_before_any_learning(folder, lessons):
    (folder / "3.png").write_text("not a picture")
    assert "'labels.csv', line 5: " in refusal(teach())
    assert "3.png is not a picture" in refusal(teach())
    assert not lessons
    assert not (folder / "cup.taught").exists()


def test_a_folder_without_labels_is_refused(folder):
    (folder / "labels.csv").unlink()
    assert "'labels.csv' cannot be read" in refusal(teach())


@pytest.mark.parametrize(
    ("out", "why"),
    [
        ("0.png", "was not made by teach"),
        ("labels.csv", "was not made by teach"),
        ("link", "was not made by teach"),
        (".", "was not made by teach"),
        ("0.png/cup.taught", "cannot be written: not a directory"),
        ("x" * 300, "cannot be written: file name too long"),
    ],
)
def test_a_file_that_cannot_or_must_not_be_written_is_refused_first(folder, lessons, out, why):
    (folder / "link").symlink_to("1.png")
    before = {file: file.read_bytes() for file in folder.iterdir()}
    assert why in refusal(teach(out=out))
    assert {file: file.read_bytes() for file in folder.iterdir()} == before
    assert not lessons


def test_an_earlier_file_is_replaced_even_if_damaged_but_only_on_success(folder, lessons):
    file = folder / "new" / "cup.taught"
    teach(out=file)
    whole = file.read_bytes()
    file.write_bytes(whole[:100])
    assert teach(out=file).exit_code == 0
    (folder / "3.png").write_text("not a picture")
    refusal(teach(out=file))
    assert [each.read_bytes() for each in file.parent.iterdir()] == [whole]


def test_see_refuses_a_taught_file_that_is_missing_damaged_oversized_or_of_another_kind(folder, lessons):
    teach()
    whole = (folder / "cup.taught").read_bytes()
    (folder / "cut").write_bytes(whole[:-1])
    (folder / "changed").write_bytes(whole.replace(b"2.png", b"3.png"))
    with (folder / "huge").open("wb") as huge:
        huge.truncate(MOST_BYTES + 1)
    for file, why in {
        "lost": "cannot be read",
        "cut": "is damaged",
        "changed": "is damaged",
        "0.png": "is damaged, or was not made by teach",
        "huge": "is over the limit of 64,000,000 bytes",
        "cup.taught": "was taught dice, so it cannot read tiles",
    }.items():
        assert f"'{file}' {why}" in refusal(run("see", "tiles", "0.png", "--taught", file))


def test_see_says_when_it_must_learn_again(folder, lessons):
    teach()
    file = folder / "cup.taught"
    file.write_bytes(replace(Taught.decoded(file.read_bytes(), ""), weights="older").encoded())
    result = run("see", "dice", "0.png", "--taught", file.name, "--json")
    assert result.stderr.startswith("cup.taught was made for another version of the reader")
    assert json.loads(result.stdout) == {"file": "0.png", "sure": False, "pieces": []}
    assert len(lessons) == 2
