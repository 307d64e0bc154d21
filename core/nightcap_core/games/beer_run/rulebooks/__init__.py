"""One frozen rulebook for each version. A later one is an earlier one, with its changes."""
