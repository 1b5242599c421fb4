"""Conditions in plain words, as house ways, side bets and push rules are written. None is run as Python."""
