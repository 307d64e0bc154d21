"""The documented site with TLS, as an IPv4 proxy in front of a server on `::`."""

import json
import os
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import httpx
import pytest
from websockets.sync.client import connect

from tests.servers import Server, eventually, finish, ok, refusal

SITE = (Path(__file__).parents[2] / "examples/nginx.conf").read_text()
FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
PUBLIC = "https://bar.example"
# Every address that a test can call from is loopback, so nginx is told to take a made-up one.
VISITORS = "set_real_ip_from 127.0.0.1; real_ip_header Visitor;"
CERTIFY = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=bar.example"
    " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)


def needed(program):
    found = shutil.which(program, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if found is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{program} is needed.")
    return found


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A server whose `http` goes through nginx."""
    nginx, folder = needed("nginx"), tmp_path_factory.mktemp("nginx")
    subprocess.run(
        [needed("openssl"), *CERTIFY.split()], cwd=folder, check=True, capture_output=True
    )
    host = "::" if socket.has_dualstack_ipv6() else "0.0.0.0"
    flags = "--host", host, "--public-url", PUBLIC
    with Server(folder / "nights.db", *flags) as server, socket.socket() as reserved:
        # Bound and not listening, it keeps the port for nginx, which also sets SO_REUSEADDR.
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        site = SITE.replace(":8000", f":{server.port}").replace("listen 443", f"listen {address}")
        site = site.replace("/etc/ssl/bar.example", str(folder))
        folders = "".join(f"{name}_temp_path {name};" for name in FOLDERS)
        (folder / "conf").write_text(
            f"daemon off; master_process off; pid pid; events {{}}"
            f" http {{ access_log off; {folders} {VISITORS} {site} }}"
        )
        server.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
        server.http.close()
        server.http = httpx.Client(
            base_url=f"https://{address}", verify=server.tls, trust_env=False, timeout=20
        )

        def is_up():
            with suppress(httpx.ConnectError):
                return server.health()

        with subprocess.Popen([nginx, "-p", folder, "-c", "conf", "-e", "stderr"]) as proxy:
            try:
                eventually(is_up)
                yield server
            finally:
                proxy.kill()


def test_a_night_is_played_over_the_socket_and_streams(site):
    ada, bo = site.table()
    address = site.http.base_url.copy_with(scheme="wss", path=f"/v1/nights/{bo.night}/socket")
    with ada.stream() as views, connect(str(address), ssl=site.tls, proxy=None) as phone:

        def told(kind):
            return eventually(lambda: json.loads(phone.recv(20)).get(kind))

        next(views)
        phone.send(json.dumps({"token": bo.token}))
        (prompt,) = told("view")["prompts"]
        phone.send(json.dumps({"id": 1, "prompt": prompt["key"], "command": {"type": "autopilot"}}))
        assert told("seq") == next(views)["seq"]
        assert ok(ada.order())["seq"] == told("view")["seq"]
    assert finish([ada, bo])["winners"]
    assert site.http.get("/metrics").status_code == 404


def test_visitors_have_their_own_limits_and_are_not_local(site):
    def get(path, visitor, claimed="127.0.0.1"):
        return site.http.get(path, headers={"Visitor": visitor, "X-Forwarded-For": claimed})

    assert ok(get("/v1/reach", "192.0.2.1")) == {"urls": [PUBLIC], "public": PUBLIC}
    guesses = (get("/v1/codes/WRONG", "192.0.2.1", f"10.0.0.{n % 256}") for n in range(1000))
    refused = next(answer for answer in guesses if answer.status_code != 404)
    assert refusal(refused) == (429, "too_many_guesses")
    assert refusal(get("/v1/codes/WRONG", "192.0.2.2")) == (404, "no_such_code")
