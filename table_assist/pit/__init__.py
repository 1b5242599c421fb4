"""Staff, permissions, tables, chips, the drop box and alerts. Pure."""

# Each module registers its rules with `state.decide` and `state.evolve`, and `permits` imports them all.
from table_assist.pit import permits

__all__ = ["permits"]
