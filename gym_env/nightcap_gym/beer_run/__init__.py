"""Beer Run for learners. `FEATURES` names the observation, and `ACTIONS` the actions."""

from nightcap_core.games.beer_run.features import ACTIONS, FEATURES, MINI_ACTIONS, MINI_FEATURES
from nightcap_gym.beer_run.env import BeerRunEnv

__all__ = ["ACTIONS", "FEATURES", "MINI_ACTIONS", "MINI_FEATURES", "BeerRunEnv"]
