"""The append-only, hash-chained record. It knows no game."""
