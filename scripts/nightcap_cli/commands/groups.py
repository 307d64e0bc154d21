"""`nightcap groups` and `group-key`."""

from datetime import datetime

import click

from nightcap_api.runtime.access import codes
from nightcap_api.runtime.access.guests import key_hash
from nightcap_cli.failures import Failure
from nightcap_cli.options import db_option, json_option
from nightcap_cli.sources import command_line
from nightcap_cli.terminal.output import headed, print_json, say, show, shown
from nightcap_core.columns import aligned
from nightcap_core.text import quoted
from nightcap_replays import open_store


@click.command()
@db_option
@json_option
def groups(db: str, as_json: bool) -> None:
    """List the groups in a database with their codes, newest first."""
    with open_store(db, create=False) as store:
        found = store.groups.listed()
    if as_json:
        fields = "code", "name", "created_at"
        print_json({"groups": [{name: getattr(one, name) for name in fields} for one in found]})
    elif found:
        rows = [
            [
                one.code,
                f"{datetime.fromtimestamp(one.created_at // 1000):%Y-%m-%d}",
                shown(one.name),
            ]
            for one in found
        ]
        show(headed(aligned([["Code", "Made", "Name"], *rows], "<<<")))
    else:
        say("No groups yet. A host makes one in a room.")


@click.command("group-key")
@click.argument("code")
@click.option("--keep-hosts", is_flag=True, help="The devices that host it now stay its hosts.")
@db_option
def group_key(code: str, keep_hosts: bool, db: str) -> None:
    """Print a new recovery key for the group with CODE. The old key stops working."""
    key = codes.new_code(codes.KEY_LETTERS)
    with open_store(db, create=False) as store:
        if (group := store.groups.with_code(codes.as_issued(code))) is None:
            listing = command_line(db, "groups")
            raise Failure(f"No group has the code {quoted(code)}. To see them all: {listing}")
        store.groups.renew_key(group.id, key_hash(key), keep_hosts=keep_hosts)
    say(" ".join(key[first : first + 5] for first in range(0, len(key), 5)))
    say(f"Whoever types this key on the first page becomes a host of {shown(group.name)}.", "dim")
