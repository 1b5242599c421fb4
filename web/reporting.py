"""How pages reach the books. The work is done in a worker, on a connection of its own."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from table_assist.books.sql import Books, books_in
from web.casino import casino

P = ParamSpec("P")
T = TypeVar("T")

# It is sent to the worker, so it must pickle.
Opener = Callable[[], AbstractContextManager[Books]]


def opener() -> Opener:
    """The one place that says which books the pages read."""
    return partial(books_in, casino().floor.folder)


def from_books(work: Callable[Concatenate[Books, P], T], *args: P.args, **kwargs: P.kwargs) -> T:
    return casino().workers.run(_opened, opener(), work, args, kwargs)


def today() -> str:
    floor = casino().floor
    return floor.pit.house.day_and_shift(floor.clock())[0]


def _opened(open: Opener, work: Callable[..., T], args: tuple[object, ...], kwargs: dict[str, object]) -> T:
    with open() as books:
        return work(books, *args, **kwargs)
