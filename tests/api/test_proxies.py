"""Whose word on a visitor's address is taken."""

import socket

import pytest
from click.testing import CliRunner

from nightcap_cli import main
from tests.servers import Server, ok


@pytest.mark.parametrize(
    ("listed", "host", "trusted"),
    [
        ("10.0.0.0/255.0.0.0, 127.0.0.0/255.0.0.0,", "0.0.0.0", True),
        ("fd00::/8 127.0.0.0/255.0.0.0", "::" if socket.has_dualstack_ipv6() else "0.0.0.0", True),
        ("10.0.0.0/255.0.0.0", "0.0.0.0", False),
    ],
)
def test_a_network_may_have_a_mask(db, monkeypatch, listed, host, trusted):
    monkeypatch.setenv("FORWARDED_ALLOW_IPS", listed)
    limits = "--limit", "nights=1,1/h"
    with Server(db, "--host", host, *limits) as server:

        def open_night(visitor):
            body = {"game": "drink-exchange", "name": "Ada"}
            return server.http.post("/v1/nights", json=body, headers={"X-Forwarded-For": visitor})

        ok(open_night("192.0.2.1"), 201)
        assert open_night("192.0.2.2").status_code == (201 if trusted else 429)


@pytest.mark.parametrize(
    "entry", ["localhost", "10.0.0.0/33", "10.0.0.5/8", "10.0.0.0/255.0.255.0", "10.0.0.1:80", "*"]
)
def test_an_entry_that_is_no_address_is_named(db, entry):
    words, listed = ["serve", "--db", str(db), "--port", "0"], f"127.0.0.1,{entry}"
    result = CliRunner().invoke(main, words, env={"FORWARDED_ALLOW_IPS": listed})
    assert result.exit_code == 2
    assert "FORWARDED_ALLOW_IPS" in result.output
    assert entry in result.output
    assert not db.exists()
