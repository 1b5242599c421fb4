import multiprocessing

from table_assist.games.profiles.profile import load_profile
from tests.support.client import wait_for
from web.background import profile_jobs
from web.background.profile_jobs import ProfileJobs


def test_closing_does_not_wait_for_a_check(tmp_path):
    jobs, before = ProfileJobs(tmp_path), set(multiprocessing.active_children())
    assert jobs.check(load_profile("pai-gow-poker")) is None
    [worker] = wait_for(lambda: set(multiprocessing.active_children()) - before)
    jobs.close()
    assert wait_for(lambda: worker.exitcode is not None)
    assert worker.exitcode != 0


def test_a_check_that_nobody_waits_for_is_dropped_and_starts_again_when_asked(tmp_path, monkeypatch):
    jobs, profile, ran = ProfileJobs(tmp_path), load_profile("russian-poker"), []
    monkeypatch.setattr(jobs._slow, "run", lambda *work: ran.append(work) or "checked")
    with monkeypatch.context() as patch:
        patch.setattr(profile_jobs, "_ABANDONED_SECONDS", -1)
        assert jobs.check(profile) is None
        jobs._queue.submit(int).result()
    assert ran == []
    assert wait_for(lambda: jobs.check(profile)) == jobs.check(profile) == "checked"
    assert len(ran) == 1
    jobs.close()
