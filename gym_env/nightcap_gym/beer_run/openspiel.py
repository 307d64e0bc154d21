"""Beer Run's minigames for OpenSpiel."""

from nightcap_core.games.beer_run.model.components import TEAMS
from nightcap_core.games.beer_run.one_card import SIDES
from nightcap_core.script.run.runner import Setting
from nightcap_gym.minigames import DEFAULT_VERSION, CardTask
from nightcap_gym.openspiel.adapter import Tree, TreeGame
from nightcap_gym.openspiel.games import script_tree


class Minigame(TreeGame):
    name, title, seats = "nightcap_minigame", "a Beer Run minigame", range(2, TEAMS + 1)
    defaults = {"card": "flip-a-war", "pile": "", "numbers": "", "version": DEFAULT_VERSION}  # noqa: RUF012

    @staticmethod
    def tree_of(card: str, pile: str, numbers: str, version: int) -> Tree:
        task = CardTask(card, pile or None, version)
        return script_tree(Setting(task.game.rulebook.minigames[card], SIDES[task.pile]), numbers)
