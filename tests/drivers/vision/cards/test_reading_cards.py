from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import cv2
import numpy as np
import pytest

from benchmarks.vision import empty_tables
from drivers.vision.cards import read
from drivers.vision.teaching.examples import Example, score
from hardware_sim.render import camera
from hardware_sim.render.backgrounds import felt
from hardware_sim.render.cards.dealing import HandSpot
from hardware_sim.render.cards.design import house_design
from hardware_sim.render.cards.laying import FACE_DOWN, draw_cards
from hardware_sim.render.fixed_camera import SORTS, FixedCamera
from table_assist.pieces.cards import JOKER, RANKS, SUITS

HAND = ["AS", "TD", "6H", "9C", "QH"]


def table(*groups, design=None, cloth=(60, 110, 30), seed=0):
    rng = np.random.default_rng(seed)
    picture = felt(rng, 300, 720, cloth)
    corners = draw_cards(rng, picture, (20, 50, 680, 200), groups, design)
    return camera.photographed(rng, picture, 0.3), corners


def assert_sure_of(picture, cards):
    reading = read(picture)
    assert (sorted(reading.faces), reading.sure) == (sorted(cards), True)


def hand_of_the_deck(seed):
    deck = np.random.default_rng(5).permutation([JOKER, *(rank + suit for rank in RANKS for suit in SUITS)])
    hand = deck.tolist()[7 * seed :][:7]
    return table(hand[:2], hand[2:], seed=seed)[0], hand


@pytest.mark.parametrize("seed", range(8))
def test_every_card_of_the_deck_is_read_in_a_hand_as_it_was_set(seed):
    assert_sure_of(*hand_of_the_deck(seed))


@pytest.mark.parametrize("seed", [0, 7])
def test_print_cut_by_the_next_card_is_never_surely_a_card(seed):
    picture, hand = hand_of_the_deck(seed)
    assert sorted(piece.face for piece in read(picture).pieces if piece.sure) == sorted(hand)
    assert read(picture, expect=len(hand)).sure


def test_outlines_cover_the_whole_card_though_only_its_corner_shows():
    picture, laid = table(["KD", "JK"], HAND)
    seen = {piece.face: np.float32(piece.outline) for piece in read(picture).pieces}
    for card, corners in zip(["KD", "JK", *HAND], np.float32(laid), strict=True):
        shared = cv2.intersectConvexConvex(seen[card], corners)[0]
        assert shared / (cv2.contourArea(seen[card]) + cv2.contourArea(corners) - shared) > 0.6, card


@pytest.mark.parametrize("degrees", [35, 90, 180, 250])
def test_a_six_stays_a_six_at_any_angle(degrees):
    picture = cv2.copyMakeBorder(table(HAND)[0], 210, 210, 0, 0, cv2.BORDER_REPLICATE)
    assert_sure_of(cv2.warpAffine(picture, cv2.getRotationMatrix2D((360, 360), degrees, 1), (720, 720)), HAND)


@pytest.mark.parametrize(
    "changes",
    [
        {"four_indices": True, "width": 0.64},
        {
            "rank_size": (0.11, 0.19),
            "suit_size": (0.11, 0.13),
            "pip_size": (0.09, 0.1),
            "pip_inset": (0.24, 0.3),
        },
    ],
    ids=["four indices", "jumbo"],
)
def test_other_decks_give_each_card_once(changes):
    assert_sure_of(table(HAND[:1], HAND[1:], design=replace(house_design(), **changes))[0], HAND)


def test_white_cards_are_read_on_a_white_table():
    assert_sure_of(table(HAND, cloth=(240, 242, 242))[0], HAND)


def test_a_grey_picture_is_read_by_the_shapes_of_the_suits():
    assert_sure_of(cv2.cvtColor(cv2.cvtColor(table(HAND)[0], cv2.COLOR_BGR2GRAY), cv2.COLOR_GRAY2BGR), HAND)


@pytest.mark.parametrize("sort", SORTS)
def test_most_hands_are_read_through_a_fixed_camera_and_none_is_sure_and_wrong(sort):
    rng = np.random.default_rng(0)
    spots = (HandSpot.any(rng, house_design(), FixedCamera.any(rng, sort), 32) for _ in range(6))
    tally = score(read, (Example(sort, *spot.dealt(rng)) for spot in spots), give_count=True)
    assert tally.sure_and_wrong == 0
    assert tally.right_and_sure >= 4


def test_the_tip_of_a_card_from_outside_the_picture_is_passed_over():
    picture, laid = table(HAND[:3], ["3S"])
    assert_sure_of(picture[:, : round(laid[-1][0, 0]) + 12], HAND[:3])


def test_a_card_that_the_edge_cuts_in_half_is_read():
    picture, laid = table(HAND[:3], ["3S"])
    assert_sure_of(picture[:, : round(laid[-1][:, 0].mean())], [*HAND[:3], "3S"])


def test_a_card_inside_the_picture_asks_if_the_edge_cuts_its_only_index():
    picture, laid = table(["8D", "AS", "4C"])
    reading = read(picture[:, round(laid[0][0, 0]) + 14 :])
    assert not reading.sure or sorted(reading.faces) == ["4C", "8D", "AS"]


def test_face_down_cards_are_passed_over():
    assert_sure_of(table([FACE_DOWN] * 3, ["2C", "KH"])[0], ["2C", "KH"])


@pytest.mark.parametrize(("expect", "sure"), [(4, False), (5, True), (7, False)])
def test_another_count_than_expected_is_never_sure(expect, sure):
    reading = read(table(HAND)[0], expect)
    assert (sorted(reading.faces), reading.sure) == (sorted(HAND), sure)


@pytest.mark.parametrize(
    "groups",
    [[["KH"], ["KH"]], [["KH", "KH", "2C"]], [["KH", "3D", "KH", "2C"]]],
    ids=["apart", "next", "near"],
)
def test_the_same_card_twice_is_shown_twice_and_asks(groups):
    reading = read(table(*groups)[0])
    assert [piece.sure for piece in reading.pieces if piece.face == "KH"] == [False, False]
    assert not reading.sure


def test_a_card_whose_indices_are_covered_asks():
    picture, laid = table(["AS"], ["8D"])
    for corner in laid[1][::2]:
        cv2.circle(picture, np.int32(corner).tolist(), 48, (60, 110, 30), -1)
    reading = read(picture)
    assert (reading.faces, reading.sure) == (["AS"], False)


@pytest.mark.parametrize("blur", [1.5, 2.5, 3.5, 5])
def test_a_blurred_hand_is_right_or_asks(blur):
    reading = read(cv2.GaussianBlur(table(HAND)[0], (0, 0), blur))
    assert not reading.sure or sorted(reading.faces) == sorted(HAND)


def test_a_table_with_no_cards_is_never_sure():
    assert not any(read(picture).sure for picture in [*empty_tables(15), table([FACE_DOWN] * 7)[0]])


@pytest.mark.parametrize("shape", [(1, 1), (2, 3), (1, 9000), (9000, 3), (40, 40)])
def test_a_picture_of_any_shape_gets_an_answer(shape):
    assert not read(np.random.default_rng(0).integers(256, size=(*shape, 3), dtype=np.uint8)).sure


def test_threads_do_not_mix_their_pictures():
    pictures = [table([card])[0] for card in HAND]
    with ThreadPoolExecutor(len(HAND)) as threads:
        assert [reading.faces for reading in threads.map(read, pictures)] == [[card] for card in HAND]
