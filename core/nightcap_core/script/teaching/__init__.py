"""What opens a script: one sentence, and an example that is made by playing it."""
