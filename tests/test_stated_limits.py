"""Each limit in the docs, at it and just past it, in a process that has little memory to spare.

With `pytest -s`, it prints how long each refusal took.
"""

import json
import resource
import socket
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from nightcap_replays.log import logfile
from tests.servers import Server, auth, finish, ok, refusal

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The cap is Linux's.")

MB = 2**20
CAP = (300 * MB,) * 2
LOG = (Path(__file__).parent / "data/format-1/night.jsonl").read_bytes()
CARD = '[[drunk]]\ntitle = "{}"\ntext = "{}"\n'


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        # Each of its threads would reserve memory.
        patch.setenv("OPENBLAS_NUM_THREADS", "1")
        with Server(tmp_path_factory.mktemp("capped") / "nights.db", "--no-rate-limit") as running:
            resource.prlimit(running.process.pid, resource.RLIMIT_DATA, CAP)
            yield running


def opening(server, headers=None, **fields):
    body = {"game": "drink-exchange", "name": "Ada"} | fields
    return server.http.post("/v1/nights", json=body, headers=headers)


def padded_body(server, size):
    body = b'{"game": "drink-exchange", "name": "Ada"}'
    return server.http.post("/v1/nights", content=body.ljust(size))


def nested(server, depth):
    return opening(server, options={"timer": json.loads("[" * (depth - 2) + "]" * (depth - 2))})


def party(**options):
    return lambda server, size: opening(
        server, game="beer-run-party", options={name: text * size for name, text in options.items()}
    )


def pack(server, text):
    return server.http.post("/v1/games/beer-run/packs", content=text.encode())


def padded_pack(server, size):
    return pack(server, CARD.format("a", "b").ljust(size, "\n"))


def upload(server, data):
    return server.http.post("/v1/logs/check", content=data)


def long_line(server, size):
    header, first, rest = LOG.decode().split("\n", 2)
    return upload(server, "\n".join([header, first.ljust(size - 1), rest]).encode())


def own_nights(server, size):
    return server.http.get(f"/v1/nights?limit={size}", headers=auth(server.open().token))


def keyed(server, size):
    return opening(server, auth(server.open().token) | {"Idempotency-Key": "k" * size})


OVER_HTTP = {
    "name": (64, lambda server, size: opening(server, name="🍺" * size)),
    "seed": (256, lambda server, size: opening(server, seed="🎲" * size)),
    "body": (256 * 1024, padded_body),
    "nesting": (32, nested),
    "key": (255, keyed),
    "order": (10**15, lambda server, size: server.table()[0].order(beer=size)),
    "page": (100, own_nights),
    "timer": (600, lambda server, size: opening(server, options={"timer": size})),
    "seats": (8, lambda server, size: opening(server, homies=["easy"] * (size - 1))),
    "crowd": (99, lambda s, size: opening(s, game="beer-run-party", homies=["easy"] * (size - 1))),
    "forfeit": (300, party(forfeit="x")),
    "own rules": (2000, party(own_rules="x")),
    "QR text": (400, lambda server, size: server.http.post("/v1/qr", json={"text": "x" * size})),
    "upload": (8 * MB, lambda s, size: upload(s, (LOG + (b" " * 1023 + b"\n") * 8192)[:size])),
    "log line": (2**20, long_line),
    "pack": (100_000, padded_pack),
    "pack title": (60, lambda server, size: pack(server, CARD.format("a" * size, "b"))),
    "pack text": (300, lambda server, size: pack(server, CARD.format("a", "b" * size))),
    "pack cards": (100, lambda s, size: pack(s, "".join(CARD.format(n, "b") for n in range(size)))),
}
# At these limits the input is still refused, for another reason.
OTHERWISE = {"nesting": (400, "bad_options"), "order": (422, "not_enough_coins")}


@pytest.mark.parametrize("what", OVER_HTTP)
def test_over_http(server, what):
    limit, send = OVER_HTTP[what]
    at, past = send(server, limit), send(server, limit + 1)
    print(f" {what}: {1000 * past.elapsed.total_seconds():.0f} ms")
    assert refusal(at) == OTHERWISE[what] if what in OTHERWISE else at.is_success, at.text
    assert 400 <= refusal(past)[0] < 500
    assert refusal(past) != OTHERWISE.get(what)


@pytest.mark.parametrize(("size", "status"), [(32 * 1024, b"200"), (32 * 1024 + 1, b"431")])
def test_a_head(server, size, status):
    with socket.create_connection(("127.0.0.1", server.port)) as client:
        client.sendall(b"GET /health HTTP/1.1\r\nHost: ".ljust(size - 4, b"x") + b"\r\n\r\n")
        assert client.recv(12).endswith(status)


def test_the_capped_server_still_plays_and_reviews(server):
    (ada,) = server.table(1, homies=["learned"])
    finish([ada])
    assert len(ok(ada.get("/review"))["rounds"]) == 8


def sparse(path, size):
    with path.open("wb") as file:
        file.truncate(size)


def too_many_records(path):
    header = json.loads(LOG.split(b"\n")[0]) | {"records": 50_002}
    del header["hash"]
    path.write_text(json.dumps(header | {"hash": logfile.next_link("", header)}))


def too_many_layers(path):
    import safetensors.numpy

    from nightcap_core.learning import policy

    layers = [(np.zeros((1, 1), np.float32), np.zeros(1, np.float32))] * 7
    about = json.dumps(
        {"format": 1, "rules": "", "observation": 1, "actions": "", "activation": "relu"}
        | {"training": {}}
    )
    tensors = {
        f"{depth}.{part}": tensor.copy()
        for depth, layer in enumerate(layers)
        for part, tensor in zip(("weight", "bias"), layer, strict=True)
    }
    sealed = {"nightcap": about, "sha256": policy._digest(about, layers)}
    safetensors.numpy.save_file(tensors, path, sealed)


ARENA = "arena", "--nights", "1", "--homies", "easy,{}"
FILES = {
    "log": (("verify", "{}"), lambda path: sparse(path, 128 * MB + 1), "128 MB"),
    "endless log": (("verify", "/dev/zero"), Path.touch, "128 MB"),
    "records": (("verify", "{}"), too_many_records, "50,001"),
    "policy": (ARENA, lambda path: sparse(path, 64 * MB + 1), "64 MB"),
    "layers": (ARENA, too_many_layers, "1 to 6 layers"),
    "pack": (("pack", "{}"), lambda path: sparse(path, 1024 * MB), "over 1 MB"),
}


@pytest.mark.parametrize("what", FILES)
def test_files(what, tmp_path, monkeypatch):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "1")
    words, make, cause = FILES[what]
    make(path := tmp_path / "big.safetensors")
    began = time.monotonic()
    done = subprocess.run(
        [sys.executable, "-m", "nightcap_cli", *(word.format(path) for word in words)],
        capture_output=True,
        text=True,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_DATA, CAP),
    )
    print(f" {what}: {1000 * (time.monotonic() - began):.0f} ms, with start-up")
    assert done.returncode in (1, 2)
    assert cause in done.stderr
