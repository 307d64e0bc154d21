"""Win chances over a night, and how much of them was luck."""
