"""The recap of an evening: its games, its awards, and its best answers and drawings."""
