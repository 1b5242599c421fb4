"""Recognisers. `dice`, `tiles` and `cards` each export `read(picture, expect=None) -> Reading`."""
