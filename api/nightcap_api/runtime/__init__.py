"""Rooms, the writer, timers, subscriptions and peers. None of it knows HTTP."""
