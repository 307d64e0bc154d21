"""The phone forms that rules version 2 plays differently."""
