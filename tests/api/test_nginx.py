import os
import shutil
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import pytest

from tests.servers import Server, eventually, finish, ok

SITE = (Path(__file__).parents[2] / "examples/nginx.conf").read_text()
FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")


def test_a_night_streams_through_the_documented_site(db, tmp_path):
    nginx = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if nginx is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("nginx is needed.")
    with Server(db) as server:
        site = SITE.replace(":8000", f":{server.port}").replace("127.0.0.1:8080", "unix:site")
        folders = "".join(f"{name}_temp_path {name};" for name in FOLDERS)
        conf = f"daemon off; master_process off; pid pid; events {{}} http {{ {folders} {site} }}"
        (tmp_path / "conf").write_text(conf.replace("unix:site", f"unix:{tmp_path}/s"))
        server.http.close()
        transport = httpx.HTTPTransport(uds=f"{tmp_path}/s")
        server.http = httpx.Client(base_url="http://bar.test", transport=transport, timeout=20)

        def is_up():
            with suppress(httpx.ConnectError):
                return server.health()

        with subprocess.Popen([nginx, "-p", tmp_path, "-c", "conf", "-e", "stderr"]) as proxy:
            try:
                eventually(is_up)
                ada, bo = server.table()
                with ada.stream() as views:
                    next(views)
                    assert ok(bo.order())["seq"] == next(views)["seq"]
                assert finish([ada, bo])["winners"]
                assert server.http.get("/metrics").status_code == 404
            finally:
                proxy.kill()
