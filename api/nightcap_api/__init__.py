"""The HTTP server. Only `nightcap serve` and the routes in docs/clients/api.md are public."""
