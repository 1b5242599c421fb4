"""A pytest plug-in that removes waiting and work which no test is about."""

import asyncio
import gc
from types import SimpleNamespace

import pytest
import uvicorn.server
from flask import Flask
from jinja2 import FileSystemBytecodeCache

from web.server import workers


@pytest.hookimpl(optionalhook=True, wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since many tests wait for a browser, a server or a camera."""
    return (yield) + 1


def pytest_collection_finish():
    """Spare the garbage collector the modules and the list of tests, which took a twelfth of the time."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session", autouse=True)
def _servers_stop_promptly():
    """Shorten uvicorn's polls, which cost a fifth of a second each time that a server stops."""
    quick = SimpleNamespace(**vars(asyncio) | {"sleep": lambda seconds: asyncio.sleep(seconds / 10)})
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(uvicorn.server, "asyncio", quick)
        yield


@pytest.fixture(scope="session", autouse=True)
def real_niceness():
    """Run a server's workers at the usual priority, or the other tests would starve them."""
    real = workers.NICENESS
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(workers, "NICENESS", 0)
        yield real


@pytest.fixture(scope="session", autouse=True)
def _templates_are_compiled_once(tmp_path_factory):
    """Each test's server is a new Flask app, which would compile every template again."""
    cache = FileSystemBytecodeCache(str(tmp_path_factory.mktemp("templates")))
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(Flask.jinja_options, "bytecode_cache", cache)
        yield
