"""An example of a script, made by playing it."""
