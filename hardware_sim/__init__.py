"""Simulated equipment and people, for the demo, for integrators and for tests."""
