"""Rounds played away from any table: the trainer's questions and the dispute calculator. Pure."""
