"""Drink Exchange on a batch of tables, compiled."""
