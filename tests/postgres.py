"""A real, throwaway PostgreSQL, on a socket of its own and no port."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import pytest


class Postgres:
    def __enter__(self):
        found = [shutil.which("initdb"), *sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))]
        if not any(found):
            (pytest.fail if os.environ.get("CI") else pytest.skip)("PostgreSQL is needed.")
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
        import psycopg

        name = f"test_{next(self.numbers)}"
        with psycopg.connect(self._url("postgres"), autocommit=True) as admin:
            admin.execute(f"CREATE DATABASE {name}")
        return self._url(name)

    def _url(self, name):
        return f"postgresql://postgres@/{name}?host={self.folder}"

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", f"{self.folder}/data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, capture_output=True)
