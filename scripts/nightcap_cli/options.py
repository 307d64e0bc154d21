"""Options that several commands share."""

import click

DEFAULT_DB = "nightcap.db"


def not_empty(context: click.Context, option: click.Parameter, db: str | None) -> str | None:
    if db == "":
        raise click.BadParameter("it is empty. Give the path of a database.")
    return db


db_option = click.option(
    "--db",
    default=DEFAULT_DB,
    envvar="NIGHTCAP_DB",
    metavar="FILE|URL",
    show_default=True,
    show_envvar=True,
    callback=not_empty,
    help="An SQLite file, or a postgresql:// URL.",
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON, for programs.")
