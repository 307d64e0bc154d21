"""Importing this registers Nightcap's games with OpenSpiel."""

from importlib import import_module, util

if util.find_spec("pyspiel") is None:
    raise ModuleNotFoundError(
        "These games need OpenSpiel, which comes with the `openspiel` extra. "
        'In the project\'s folder, run: pip install ".[openspiel]"',
        name="pyspiel",
    )

from nightcap_gym.hooks import every_hook
from nightcap_gym.openspiel.hard import HardPolicy
from nightcap_gym.openspiel.trained import FilePolicy

__all__ = ["FilePolicy", "HardPolicy"]

for _module in every_hook("OPENSPIEL"):
    import_module(_module)
