"""The store in PostgreSQL. Only this needs the `postgres` extra."""
