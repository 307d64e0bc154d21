"""The games that come with Nightcap. They are found as any plug-in is: see pyproject.toml."""
