"""A finished night, and ways to write and to forge its log."""

import hashlib
import json

import msgspec

from nightcap_replays.log import logfile
from tests.core.nights import lobby, order, played_out, send

LOBBY = lobby("Ada", homies=["hard"], code="ABCD", at=1000)
JOINED = LOBBY.join("li", "李小龙", at=2000)
PLAYING = order(send(JOINED, "ada", "start", at=3000), "ada", at=4000, beer=3)
OVER = played_out(PLAYING.advance(43_000))


def log_of(night):
    return logfile.dump(night.id, [msgspec.json.encode(record) for record in night.records])


def lines_of(night):
    return [json.loads(line) for line in log_of(night).splitlines()]


def rechained(lines):
    """A file with a sound hash chain, made as the format's page says and not by our code."""
    link, text = "", ""
    for line in lines:
        fields = {key: value for key, value in line.items() if key != "hash"}
        canonical = json.dumps(fields, sort_keys=True, separators=(",", ":"), ensure_ascii=False)
        link = hashlib.sha256((link + canonical).encode()).hexdigest()
        text += json.dumps(fields | {"hash": link}) + "\n"
    return text.encode()
