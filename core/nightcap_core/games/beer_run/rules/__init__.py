"""How a command leads to events, and what each seat is asked and shown."""
