"""Schemathesis against the OpenAPI document, with a night in each phase for it to try.

It needs the `schemathesis` command. Usage: contract.py [EXAMPLES_AN_OPERATION]
"""

import subprocess
import sys
import tempfile
from pathlib import Path

import uvloop
from loopback import Caller, Server, Table

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)
CONFIG = """
[dictionaries.nights]
values = {nights}
[dictionaries.logs]
values = ["{log}"]
[dictionaries.codes]
values = ["{code}"]
[dictionaries.versions]
values = ["1"]

[parameters]
"path.night" = {{ dictionary = "nights", probability = 0.9 }}
"path.log" = {{ dictionary = "logs", probability = 0.9 }}
"path.code" = {{ dictionary = "codes", probability = 0.5 }}
"path.version" = {{ dictionary = "versions", probability = 0.5 }}
"path.game" = "beer-run"
"""


async def nights(server: Server) -> tuple[str, str]:
    """A host's token, and a configuration with that host's nights, a code and a checked log."""
    caller = await Caller.to(server.port)
    finished = await Table.open(caller)
    for order in range(Table.ROUNDS * Table.SEATS):
        await finished.order(caller, order // Table.SEATS + 1, order % Table.SEATS)
    token, found = finished.tokens[0], [finished.night]
    for game in "drink-exchange", "drink-exchange", "beer-run":
        opening = {"game": game, "name": "Ada", "homies": ["easy"]}
        found.append((await caller.json("/v1/nights", token, opening))["night"])
    for night in found[2:]:
        await caller.send(f"/v1/nights/{night}/commands", token, {"command": {"type": "start"}})
    code = (await caller.json(f"/v1/nights/{found[1]}"))["code"]
    await caller.send("/v1/logs/check", body=await caller.send(f"{finished.path}/log"))
    log = caller.head.partition(b"/v1/logs/")[2].split()[0].decode()
    return token, CONFIG.format(nights=found, code=code, log=log)


def main() -> None:
    examples = min(int(sys.argv[1]) if sys.argv[1:] else 100, 10_000)
    with tempfile.TemporaryDirectory() as folder, Server(Path(folder, "bench.db")) as server:
        token, config = uvloop.run(nights(server))
        Path(folder, "schemathesis.toml").write_text(config)
        command = ["schemathesis", "run", f"http://127.0.0.1:{server.port}/openapi.json"]
        command += ["--checks", CHECKS, "--max-examples", str(examples), "--seed", "1"]
        # A stream never ends.
        command += [
            "--header",
            f"Authorization: Bearer {token}",
            "--exclude-operation-id",
            "stream",
        ]
        sys.exit(subprocess.call(command, cwd=folder))


if __name__ == "__main__":
    main()
