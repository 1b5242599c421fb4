"""Profiles that one person proposes for some tables, and another approves."""
