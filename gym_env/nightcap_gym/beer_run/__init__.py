"""Beer Run for learners. `FEATURES` names the observation, and `ACTIONS` the actions."""

from nightcap_core.games.beer_run.features import ACTIONS, FEATURES
from nightcap_gym.beer_run.env import BeerRunEnv

__all__ = ["ACTIONS", "FEATURES", "BeerRunEnv"]
