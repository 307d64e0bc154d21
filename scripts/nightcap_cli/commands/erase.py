"""`nightcap erase`."""

from pathlib import Path

import click

from nightcap_api.runtime.access.codes import as_issued
from nightcap_cli.failures import CHECK_FAILED, Failure, agreed
from nightcap_cli.lineup import game_files_option
from nightcap_cli.options import db_option
from nightcap_cli.terminal.output import counted, note, say
from nightcap_core.text import look_of, quoted
from nightcap_replays import Store, open_store
from nightcap_replays.store.backups import eraser_of_backups


@click.command()
@click.argument("code", required=False)
@click.argument("name", required=False)
@click.option(
    "--backups",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Also from the backups that the server has made there.",
)
@click.option("--finish", is_flag=True, help="Finish what was cut short, even if play must wait.")
@click.option("--yes", is_flag=True, help="Do not ask first.")
@db_option
@game_files_option
def erase(
    code: str | None, name: str | None, backups: Path | None, finish: bool, yes: bool, db: str
) -> None:
    """Erase the member with that NAME from the group with that CODE. Their nights stay."""
    if (code, name).count(None) != (2 if finish else 0):
        raise click.UsageError("Give either a group's CODE and a member's NAME, or --finish.")
    with open_store(db, create=False) as store:
        if code is None or name is None:
            results = store.finish_erasing(eraser_of_backups(backups))
        else:
            group, member = _found(store, code, name)
            if not (yes or agreed(f"Erase {quoted(name)} for good?")):
                raise Failure("Nobody was erased. --yes erases without asking.")
            results = [store.erase_member(group, member, eraser_of_backups(backups))]
        for erased in results:
            say(f"Erased the member from {counted(erased.nights, 'night')}.")
            for told in erased.in_words():
                note(told)
        if finish and (why := store.wipe_files(now=True)):
            raise Failure(f"Old copies are still in the database's files. {why}")
        if store.files_unwiped():
            note("A server tries again every ten minutes, and `nightcap erase --finish` at once.")
        if store.files_unwiped() or any(one.backups_left for one in results):
            click.get_current_context().exit(CHECK_FAILED)
    if finish:
        say("Nothing is left to erase.")


def _found(store: Store, code: str, name: str) -> tuple[str, str]:
    group = store.groups.with_code(as_issued(code))
    if group is None:
        raise Failure(f"No group has the code {quoted(code)}.")
    for theirs, member in store.names_in_group(group.id):
        if look_of(theirs) == look_of(name):
            return group.id, member
    raise Failure(f"{quoted(group.name)} has no member {quoted(name)}.")
