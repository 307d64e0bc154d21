"""The HTTP server. Its public surface is the routes in docs/api.md, and `nightcap serve`."""
