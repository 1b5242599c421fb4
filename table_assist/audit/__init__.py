"""Checking a ledger without trusting whoever kept it."""
