"""A real Dask cluster on loopback. Its workers are processes, each in an empty folder."""

import subprocess
import sys
import tempfile
from pathlib import Path

from distributed import LocalCluster

from tests.servers import eventually

LOOPBACK = "127.0.0.1"
WORKER = """
import asyncio, sys
%s
from distributed import Worker

async def work():
    options = dict(host="127.0.0.1", dashboard=False, dashboard_address="127.0.0.1:0")
    async with Worker(sys.argv[1], name=sys.argv[2], nthreads=1, **options) as worker:
        await worker.finished()

asyncio.run(work())
"""


class Cluster:
    def __enter__(self):
        self.folder, self.workers = tempfile.TemporaryDirectory(), []
        self.local = LocalCluster(
            n_workers=0,
            host=LOOPBACK,
            protocol="tcp",
            dashboard_address=f"{LOOPBACK}:0",
            scheduler_kwargs={"dashboard": False},
        )
        self.address = self.local.scheduler_address
        return self

    def __exit__(self, *_):
        for worker in self.workers:
            self.kill(worker)
        self.local.close()
        self.folder.cleanup()

    def add_worker(self, prelude=""):
        name = f"worker-{len(self.workers)}"
        home = Path(self.folder.name, name)
        home.mkdir()
        command = [sys.executable, "-c", WORKER % prelude, self.address, name]
        worker = subprocess.Popen(command, cwd=home, stderr=subprocess.DEVNULL)
        worker.name = name
        self.workers.append(worker)
        eventually(lambda: name in self.local.scheduler.aliases, 60)
        return worker

    def kill(self, worker):
        worker.kill()
        worker.wait()
        eventually(lambda: worker.name not in self.local.scheduler.aliases)
