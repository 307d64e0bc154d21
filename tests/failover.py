"""A PostgreSQL whose standby takes over without the last commits."""

from tests.postgres import Postgres
from tests.servers import eventually


class Standby(Postgres):
    def __enter__(self):
        super().__enter__()
        self.url = self.new_database()
        return self

    def falls_behind(self, server):
        """What is committed from now on will be lost."""
        self._cut_off()
        self._ask(f"CREATE DATABASE standby TEMPLATE {self.newest}")
        self._ask(f"ALTER DATABASE {self.newest} ALLOW_CONNECTIONS true")
        _wait_for(server)

    def takes_over(self, server=None):
        self._ask(f"DROP DATABASE {self.newest} WITH (FORCE)")
        self._ask(f"ALTER DATABASE standby RENAME TO {self.newest}")
        if server:
            _wait_for(server)

    def _cut_off(self):
        self._ask(f"ALTER DATABASE {self.newest} ALLOW_CONNECTIONS false")
        self.cut_connections()


def _wait_for(server):
    eventually(lambda: server.http.get("/health").status_code == 200)
