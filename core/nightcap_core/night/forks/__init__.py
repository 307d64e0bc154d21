"""Making a what-if of a finished night. How one then plays on is part of the life cycle."""
