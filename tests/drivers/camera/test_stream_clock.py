import pytest

from drivers.camera.stream_clock import StreamClock


def delays(frames, decoding=1):
    clock = StreamClock()
    return [arrived - clock.taken_at(stamp, arrived, decoding) for stamp, arrived in frames]


@pytest.mark.parametrize(
    ("frames", "late_by"),
    [
        pytest.param([(0, 50), (1, 51), (2, 54), (3, 54), (4, 54)], [0, 0, 2, 1, 0], id="a stall"),
        pytest.param([(0, 50), (1, 50), (2, 51), (3, 53)], [0, 0, 0, 1], id="the first frame was slow"),
        pytest.param([(7, 50), (0, 51), (1, 52), (2, 55)], [0, 0, 0, 2], id="the stamps start again"),
        pytest.param([(0, 50), (900, 51), (901, 52)], [0, 0, 0], id="the camera's clock is set forward"),
        pytest.param([(0, 50), (0, 51), (0, 59)], [0, 0, 0], id="no stamps"),
    ],
)
def test_a_frame_is_dated_by_its_stamp(frames, late_by):
    assert delays(frames) == pytest.approx(late_by, abs=0.01)


def test_a_slightly_slow_clock_never_falls_behind_but_a_slow_decoder_does():
    assert max(delays((second, second * 1.001) for second in range(86_400))) < 0.01
    assert delays((second, second * 1.02) for second in range(100))[-1] > 1


def test_with_time_to_spare_stamps_may_run_slow_but_a_stall_or_a_slow_network_still_shows():
    assert max(delays(((frame / 25, frame / 24) for frame in range(86_400)), decoding=0.01)) < 0.01
    assert delays([(0, 50), (0.04, 52)], decoding=0.01)[-1] > 1.9
    assert delays(((frame / 25, frame / 20) for frame in range(250)), decoding=0.01)[-1] > 1
