import click

from benchmarks.floor import run, scores
from benchmarks.ledgers import ROUNDS_A_DAY, SHORT
from benchmarks.scores import show


@click.command()
@click.option("--tables", type=click.IntRange(1), help="One run of this many, in place of 200 and 500.")
@click.option("--seconds", type=click.IntRange(20), default=60, help="The length of that run.")
@click.option("--young", is_flag=True, help="Start that run on a ledger of one day.")
def main(tables: int | None, seconds: int, young: bool) -> None:
    most = 50 if tables and tables <= 200 else 100
    show(run(tables, seconds, most, ROUNDS_A_DAY if young else SHORT) if tables else scores())


main()
