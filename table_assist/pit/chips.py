"""Cutting an amount into chips."""

from collections.abc import Iterable


def cut(amount: int, denominations: Iterable[int]) -> list[tuple[int, int]]:
    """Denominations and how many of each, largest first. What no chip can pay comes last, as cents."""
    stacks = []
    for chip in sorted({*denominations, 1}, reverse=True):
        count, amount = divmod(amount, chip)
        if count:
            stacks.append((chip, count))
    return stacks
