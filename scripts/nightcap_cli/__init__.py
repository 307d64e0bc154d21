"""The `nightcap` command."""

import os

# Before NumPy loads. On a busy machine, its threads make a policy several times slower.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

import click

from nightcap_cli.group import Commands


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="nightcap", prog_name="nightcap")
def main() -> None:
    """Bar games: serve them, play them, and replay every night.

    Exits with 0, with 1 when a check fails, and with 2 on bad usage or unreadable input.
    """
