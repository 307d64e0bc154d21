"""Nights between computer players, and who wins how many."""
