"""A table's latest rounds, seat by seat."""

from table_assist.books.irregular import KINDS
from table_assist.books.names import Names
from table_assist.books.sql import Books, Found


def table_rounds(books: Books, site: str, table: str, most: int, before: int | None = None) -> list[Found]:
    """Newest first. `before` is a place on the chain. Each has its `seats`, and its `marks` in words."""
    upto = books.sites[site] if before is None else min(books.sites[site], before - 1)
    rounds = books.select(
        """SELECT n, id, number, at, actor, wagered, house_net FROM rounds
        WHERE site = :site AND table_id = :table AND n <= :upto ORDER BY n DESC LIMIT :most""",
        site=site,
        table=table,
        upto=upto,
        most=most,
    )
    names = Names(books)
    for round in rounds:
        seats = books.select(
            "SELECT seat, player, wagered, net, due, why FROM seats WHERE site = :site AND n = :n",
            site=site,
            n=round["n"],
        )
        # These include what was put right after payment.
        kinds = books.select(
            "SELECT kind FROM exceptions WHERE site = :site AND round_id = :id", site=site, id=round["id"]
        )
        round["dealer"] = names.member(site, round["actor"])
        round["seats"] = {seat["seat"]: seat for seat in seats}
        round["marks"] = [words for kind, words in KINDS.items() if {"kind": kind} in kinds]
    return rounds
