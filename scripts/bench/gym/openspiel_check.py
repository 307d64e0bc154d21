"""OpenSpiel's own checker on every game, for docs/researchers/search.md."""

import click
import pyspiel

import nightcap_gym.openspiel  # noqa: F401
from nightcap_core.games.drink_exchange.pushes import MENUS
from nightcap_core.registry import newest_games
from nightcap_core.script.game.adapter import ScriptGame
from nightcap_gym.minigames import playable


@click.command(help=__doc__)
@click.option("--games", default=20, type=click.IntRange(1, 10**6), help="Of each kind.")
def main(games: int) -> None:
    names = [
        f"nightcap_minigame(card={card},pile={pile},version={version})"
        for version in (1, 2)
        for card, pile in playable(version)
    ]
    scripts = [game for game in newest_games().values() if isinstance(game, ScriptGame)]
    names += [f"nightcap_script(script={game.id})" for game in scripts]
    names += [f"nightcap_drink_exchange(players={players})" for players in range(2, 9)]
    names += [f"nightcap_drink_exchange(actions={menu})" for menu in MENUS]
    names += [f"nightcap_game(id=beer-run{variant})" for variant in ("", "-mini", "-party")]
    for name in names:
        pyspiel.random_sim_test(pyspiel.load_game(name), games, serialize=True, verbose=False)
        print(f"{name} passes.", flush=True)


if __name__ == "__main__":
    main()
