"""Log files, and reading and verifying records."""
