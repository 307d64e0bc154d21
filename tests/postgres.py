"""A real, throwaway PostgreSQL, on a socket of its own and no port."""

import copy
import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

import pytest


class Postgres:
    def __enter__(self):
        found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
        if not any(found):
            pytest.skip("PostgreSQL is needed.")
        self.programs = Path([*filter(None, found)][-1]).resolve().parent
        self.folder, self.numbers = tempfile.mkdtemp(prefix="nightcap-pg-"), count()
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run(
            "initdb", "-A", "trust", "-U", "postgres", "-E", "UTF8", "--locale=C", "--no-sync"
        )
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        # No test cuts the power, and without fsync a restart takes a second and not a minute.
        options = f"-k {self.folder} -c listen_addresses='' -c fsync=off"
        self._run("pg_ctl", "-w", "start", "-l", f"{self.folder}/log", "-o", options)

    def stop(self):
        self._run("pg_ctl", "-w", "stop", "-m", "immediate")

    def new_database(self):
        self.newest = f"test_{next(self.numbers)}"
        self._ask(f"CREATE DATABASE {self.newest}")
        return self._url(self.newest)

    def cut_connections(self):
        """Those to the newest database, as with the faults below."""
        assert self._of_backends("pg_terminate_backend(pid, 20000)")

    @contextmanager
    def read_only(self):
        """As in a failover: a session that began meanwhile stays read-only for good."""
        self._ask(f"ALTER DATABASE {self.newest} SET default_transaction_read_only = on")
        self.cut_connections()
        yield
        self._ask(f"ALTER DATABASE {self.newest} RESET default_transaction_read_only")

    @contextmanager
    def frozen(self, *, wholly=False):
        """Its backends answer nothing. With `wholly`, no new connection is answered either."""
        pids = self._of_backends("pid")
        if wholly:
            pids.append(int(Path(self.folder, "data/postmaster.pid").read_text().split()[0]))
        try:
            _signal(pids, signal.SIGSTOP)
            yield
        finally:
            _signal(pids, signal.SIGCONT)

    @contextmanager
    def standby(self):
        """A second server that follows this one. Yields the folder of its socket."""
        other = copy.copy(self)
        other.folder = f"{self.folder}/standby"
        subprocess.run(["mkdir", "-m", "700", other.folder], user=self.user, check=True)
        other._run("pg_basebackup", "-h", self.folder, "-U", "postgres", "-RN", "-c", "fast")
        other.start()
        try:
            yield other.folder
        finally:
            other.__exit__()

    def _of_backends(self, what):
        return self._ask(f"SELECT {what} FROM pg_stat_activity WHERE datname = '{self.newest}'")

    def _ask(self, statement):
        import psycopg

        with psycopg.connect(self._url("postgres"), autocommit=True) as admin:
            rows = admin.execute(statement)
            return [first for first, *_ in rows] if rows.description else []

    def _url(self, name):
        return f"postgresql://postgres@/{name}?host={self.folder}"

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)


def _signal(pids, number):
    for pid in pids:
        with suppress(ProcessLookupError):
            os.kill(pid, number)
