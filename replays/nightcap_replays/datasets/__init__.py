"""Finished nights as a spreadsheet, and as decisions to learn from. All of it streams."""
