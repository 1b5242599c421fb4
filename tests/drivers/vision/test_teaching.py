import numpy as np
import pytest
from msgspec.structs import replace

from benchmarks.teaching import examples_of, in_a_frame, mislabelled
from drivers.vision import dice
from drivers.vision.network import softmax
from drivers.vision.pipped import learning
from drivers.vision.reading import Reading, SeenPiece, recogniser
from drivers.vision.teaching.adjustments import ADJUSTMENTS, adjusted, adjusting, best_adjustments
from drivers.vision.teaching.correction import fit_correction
from drivers.vision.teaching.examples import Example, score
from drivers.vision.teaching.taught import Lesson, Taught
from drivers.vision.teaching.teach import taught_recogniser, teach
from table_assist.core import Refusal


def embossed(example):
    """A picture of edges alone, unlike any that the networks were trained on."""
    picture = example.picture.astype(int)
    edges = np.clip(picture - np.roll(picture, (2, 2), (0, 1)) + 128, 0, 255)
    return example._replace(picture=edges.astype(np.uint8))


@pytest.mark.exhaustive
def test_a_strange_camera_is_learnt_in_spite_of_wrong_labels():
    examples = [embossed(each) for each in examples_of("dice", "monochrome", 0, 40)]
    lesson, others = mislabelled(examples[:20], 2), examples[20:]
    lesson[2] = lesson[2]._replace(faces=lesson[2].faces[:2])
    taught = Taught.decoded(teach("dice", lesson).encoded(), "file")
    before, after = score(recogniser("dice"), others), score(taught_recogniser(taught), others)
    assert {"0", "1", "2"} <= set(taught.left_out)
    assert after.right_and_sure >= 19 > before.right_and_sure
    assert after.sure_and_wrong == 0


@pytest.mark.exhaustive
def test_tiles_that_the_examples_never_showed_are_still_read():
    examples = examples_of("tiles", "analogue", 0, 17)
    taught, others = teach("tiles", examples[:5]), examples[5:]
    assert {face for each in others for face in each.faces} - {
        face for each in examples[:5] for face in each.faces
    }
    before, after = score(recogniser("tiles"), others), score(taught_recogniser(taught), others)
    assert after.right_and_sure >= before.right_and_sure > 0
    assert after.sure_and_wrong == 0


@pytest.mark.exhaustive
def test_what_other_networks_were_taught_is_learnt_again_from_its_pictures():
    examples = examples_of("dice", "dim", 0, 6)
    stale = replace(teach("dice", examples[:5]), weights="older", lesson=Lesson(count=9))
    reading = taught_recogniser(stale)(examples[5].picture)
    assert (sorted(reading.faces), reading.sure) == (sorted(examples[5].faces), True)


@pytest.mark.exhaustive
def test_large_frames_are_searched_whole_only_once_and_are_then_read_whole(monkeypatch):
    searched, pyramid_of = [], learning.pyramid_of
    monkeypatch.setattr(learning, "pyramid_of", lambda each: searched.append(each.size) or pyramid_of(each))
    *examples, other = (in_a_frame(each, 1400, 800) for each in examples_of("dice", "monochrome", 1, 6))
    reading = dice.reader(dice.learn(examples)[0])(other.picture)
    assert (tuple(reading.faces), reading.sure) == (other.faces, True)
    assert max(searched[5:]) < min(searched[:5]) / 2


@pytest.mark.parametrize(("labels", "why"), [("123456", "The labels fit only"), ("111111", "the same label")])
def test_pictures_with_no_pieces_teach_nothing(labels, why):
    blank = [Example(face, np.full((40, 40, 3), 90, np.uint8), (face,)) for face in labels]
    with pytest.raises(Refusal, match=why):
        teach("dice", blank)


@pytest.mark.parametrize("name", ADJUSTMENTS)
@pytest.mark.parametrize("size", [(1, 1), (3, 700), (61, 47)])
def test_every_adjustment_takes_a_picture_of_any_shape(name, size):
    picture = adjusted(np.random.default_rng(0).integers(256, size=(*size, 3), dtype=np.uint8), [name])
    assert (picture.dtype, picture.shape[2]) == (np.uint8, 3)


def test_outlines_are_given_in_the_picture_as_it_was():
    def whole_picture(picture, expect):
        return Reading((SeenPiece("1", ((0, 0), picture.shape[1::-1]), True),), True)

    reading = adjusting(whole_picture, ["much wider"])(np.zeros((2000, 3000, 3), np.uint8))
    assert reading.pieces[0].outline == ((0, 0), (3000, 2000))


@pytest.mark.parametrize(("level", "chosen"), [(0, ("negative",)), (255, ())])
def test_only_an_adjustment_that_helps_is_chosen(level, chosen):
    def reads_white(picture, expect):
        return Reading((SeenPiece("1", ((0, 0),), True),) * int(picture.min() > 200), True)

    examples = [Example("", np.full((20, 20, 3), level, np.uint8), ("1",))] * 5
    assert best_adjustments(reads_white, examples) == chosen


def test_a_correction_mends_wrong_answers_and_leaves_right_ones():
    rng = np.random.default_rng(0)
    labels = rng.integers(3, size=300)
    features = np.eye(8)[labels] + rng.normal(5, 0.1, (300, 8))
    logits = 3 * np.eye(3)[np.array([1, 1, 2])[labels]]
    matrix = fit_correction(features[:200], logits[:200], labels[:200], 1e-4)
    chances = softmax(logits + features @ matrix[:-1] + matrix[-1])
    assert chances[np.arange(300), labels][200:].min() > 0.8
