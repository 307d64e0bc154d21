"""The store in one SQLite file, and looking after that file."""
