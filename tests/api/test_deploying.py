"""The documented unit and sites: each proxy with TLS, over IPv4 to a server on `::`."""

import asyncio
import json
import os
import re
import shutil
import socket
import ssl
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import pytest
from websockets.asyncio.client import connect

from nightcap_replays import open_store
from tests.servers import Server, eventually, finish, ok, refusal

EXAMPLES = Path(__file__).parents[2] / "examples"
UNIT = (EXAMPLES / "nightcap.service").read_text().replace("/opt/nightcap", sys.prefix)
NOBODY = 65534
FOLDERS = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
PUBLIC = "https://bar.example"
CERTIFY = (
    "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -subj /CN=bar.example"
    " -addext subjectAltName=IP:127.0.0.1 -keyout privkey.pem -out fullchain.pem"
)
# Caddy asks no authority for a certificate, and changes nothing outside its folder.
CADDY_ALONE = """{
    admin off
    auto_https off
    ocsp_stapling off
    skip_install_trust
    servers {
        protocols h1 h2
    }
}
"""


def needed(program):
    found = shutil.which(program, path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    return found or pytest.skip(f"{program} is needed.")


def nginx(folder, address, port):
    site = (EXAMPLES / "nginx.conf").read_text().replace(":8000", f":{port}")
    site = site.replace("listen 443", f"listen {address}")
    site = site.replace("/etc/ssl/bar.example", str(folder))
    folders = "".join(f"{name}_temp_path {name};" for name in FOLDERS)
    (folder / "conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}}"
        f" http {{ access_log off; {folders} {site} }}"
    )
    return [needed("nginx"), "-p", folder, "-c", "conf", "-e", "stderr"]


def caddy(folder, address, port):
    site = (EXAMPLES / "Caddyfile").read_text().replace(":8000", f":{port}")
    own = f"https://{address} {{\nbind 127.0.0.1\ntls fullchain.pem privkey.pem"
    (folder / "Caddyfile").write_text(CADDY_ALONE + site.replace("bar.example {", own))
    return [needed("caddy"), "run", "--config", "Caddyfile"]


def visitor(server, address="127.0.0.1", **more):
    transport = httpx.HTTPTransport(verify=server.tls, local_address=address)
    return httpx.Client(base_url=server.site, transport=transport, timeout=20, **more)


@pytest.fixture(scope="module", params=[nginx, caddy])
def site(request, tmp_path_factory):
    """A server whose `http` goes through the proxy."""
    folder = tmp_path_factory.mktemp("site")
    subprocess.run(
        [needed("openssl"), *CERTIFY.split()], cwd=folder, check=True, capture_output=True
    )
    host = "::" if socket.has_dualstack_ipv6() else "0.0.0.0"
    flags = "--host", host, "--public-url", PUBLIC, "--limit", "wrong_codes=2,1/day"
    with Server(folder / "nights.db", *flags) as server, socket.socket() as reserved:
        # Bound and not listening, it keeps the port for the proxy, which also sets SO_REUSEADDR.
        reserved.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        reserved.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{reserved.getsockname()[1]}"
        command = request.param(folder, address, server.port)
        server.site = f"https://{address}"
        server.tls = ssl.create_default_context(cafile=folder / "fullchain.pem")
        server.http.close()
        server.http = visitor(server)

        def is_up():
            with suppress(httpx.ConnectError):
                return server.health()

        with subprocess.Popen(command, cwd=folder, env={"HOME": str(folder)}) as proxy:
            try:
                eventually(is_up)
                yield server
            finally:
                proxy.kill()


def test_a_night_is_played_over_the_socket_and_streams(site):
    ada, bo = site.table()
    address = site.http.base_url.copy_with(scheme="wss", path=f"/v1/nights/{bo.night}/socket")

    # The threaded client reads and writes TLS at once, and now and then never ends its handshake.
    async def play(views):
        async with asyncio.timeout(60), connect(str(address), ssl=site.tls, proxy=None) as phone:

            async def told(kind):
                while kind not in (message := json.loads(await phone.recv())):
                    pass
                return message[kind]

            next(views)
            await phone.send(json.dumps({"token": bo.token}))
            (prompt,) = (await told("view"))["prompts"]
            answer = {"id": 1, "prompt": prompt["key"], "command": {"type": "autopilot"}}
            await phone.send(json.dumps(answer))
            assert await told("seq") == next(views)["seq"]
            assert ok(ada.order())["seq"] == (await told("view"))["seq"]

    with ada.stream() as views:
        asyncio.run(play(views))
    assert finish([ada, bo])["winners"]


@pytest.mark.parametrize(
    "path", ["/metrics", "/metrics/", "//metrics", "/%6detrics", "/%2fmetrics"]
)
def test_the_metrics_stay_inside(site, path):
    assert site.http.get(site.site + path).status_code == 404


def test_visitors_have_their_own_limits_whoever_they_claim_to_be(site):
    def guess(address, claimed):
        with visitor(site, address, headers={"X-Forwarded-For": claimed}) as http:
            return refusal(http.get("/v1/codes/WRONG"))[1]

    answers = [guess("127.0.0.2", f"192.0.2.{n}") for n in range(3)]
    assert answers == ["no_such_code", "no_such_code", "too_many_guesses"]
    assert guess("127.0.0.3", "127.0.0.2") == "no_such_code"


def test_systemd_takes_the_unit_and_finds_it_hardened(tmp_path):
    (unit := tmp_path / "nightcap.service").write_text(UNIT)
    analyze = needed("systemd-analyze")
    verified = subprocess.run([analyze, "verify", unit], capture_output=True, text=True)
    assert (verified.returncode, "nightcap" in verified.stderr) == (0, False), verified.stderr
    # Its exposure, out of 100.
    subprocess.run([analyze, "security", "--offline=yes", "--threshold=20", unit], check=True)


class Service(Server):
    """The unit's own command and environment, with the folder of `db` for its state."""

    def command(self):
        state = Path(self.db).parent
        unit = UNIT.replace("/var/lib/nightcap", str(state))
        settings = [*re.findall("^Environment=(.*)", unit, re.M), "NIGHTCAP_PORT=0"]
        command = ["env", "-i", "-C", state, *settings]
        command += re.search("^ExecStart=(.*)", unit, re.M)[1].split()
        if os.geteuid():
            return command
        os.chown(state, NOBODY, NOBODY)
        # It keeps one right, to read, since Python and the clone may be in root's own folder.
        user = f"--reuid={NOBODY} --regid={NOBODY} --clear-groups --no-new-privs"
        reading = "--inh-caps=+dac_read_search --ambient-caps=+dac_read_search"
        return [needed("setpriv"), *user.split(), *reading.split(), *command]


@pytest.fixture
def state():
    """Outside pytest's own folder, which no other user may enter."""
    with TemporaryDirectory() as folder:
        yield Path(folder)


@pytest.mark.slow
def test_the_units_command_plays_reviews_and_backs_up_without_root(state, tmp_path):
    with Service(state / "nightcap.db", errors=tmp_path / "errors") as server:
        ada, bo = server.table()
        finish([ada, bo])
        assert ok(ada.get("/review"))
        (first,) = eventually(lambda: [*state.glob("backups/*.db")], 60)
        assert server.stop() == 0
        first.unlink()
        server.start()
        (second,) = eventually(lambda: [*state.glob("backups/*.db")], 60)
    assert server.errors.read_text() == ""
    assert second.stat().st_uid != 0
    with open_store(second) as backup:
        assert backup.read(ada.night).over
