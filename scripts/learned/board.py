"""Trains `learned` for Beer Run's boards, and writes the package's policy files.

python scripts/learned/board.py                        the crawl's, as shipped
python scripts/learned/board.py loop --output trial    the loop has none so far

Its figures are the kernel's, where minigames are a fair draw. `nightcap arena` plays real nights.
"""

import time
from pathlib import Path

import click

from nightcap_core.games.beer_run import BeerRun3
from nightcap_core.games.beer_run.homies.board import policy_file
from nightcap_gym.beer_run.board.kernel import HARD, POLICY
from nightcap_gym.beer_run.board.measures import Share, response, share
from nightcap_gym.beer_run.board.tables import Ground
from nightcap_gym.beer_run.board.training import Settings, Trainer

NIGHTS = {"crawl": 160_000, "loop": 24_000}


def tell(what: str, found: Share) -> None:
    print(f"  {what}: {found.mean:.1%} ± {100 * found.reach:.1f}", flush=True)


@click.command()
@click.argument("boards", nargs=-1, type=click.Choice(list(NIGHTS)))
@click.option("--nights", type=click.IntRange(2_000), help="To train on. The crawl's has 160,000.")
@click.option("--seed", type=click.IntRange(0, 999_999), default=1, show_default=True)
@click.option(
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    help="A folder for the policies, in place of the package's.",
)
@click.option("--responses", is_flag=True, help="Also train one to `hard`, and one to the policy.")
def main(
    boards: tuple[str, ...], nights: int | None, seed: int, output: Path | None, responses: bool
) -> None:
    for board in boards or ["crawl"]:
        file, began = Path(str(policy_file(board))), time.process_time()
        if output:
            output.mkdir(parents=True, exist_ok=True)
            file = output / file.name
        ground, settings = Ground(BeerRun3(), board), Settings(nights or NIGHTS[board], seed)
        trainer = Trainer(ground, settings)
        rollouts = -(-settings.nights // settings.rollout)
        with click.progressbar(trainer.train(), rollouts, f"The {board}") as progress:
            for _ in progress:
                pass
        policy = trainer.policy()
        print(f"  trained in {time.process_time() - began:.0f} s of CPU")
        tell("against three `hard`", found := share(ground, POLICY, HARD, policy))
        if output or found.mean - found.reach > 1 / 4:
            file.write_bytes(policy.to_bytes())
            print(f"  wrote {file}")
        else:
            print(f"  it is not clearly better than `hard`, so {file} stays as it is")
        tell("`hard` against three of it", share(ground, HARD, POLICY, policy))
        if responses:
            tell("a response to `hard`", response(trainer, None))
            tell("a response to it", response(trainer, policy))


if __name__ == "__main__":
    main()
