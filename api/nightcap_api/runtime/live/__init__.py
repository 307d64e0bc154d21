"""Nights in memory: their rooms, deadlines and listeners."""
