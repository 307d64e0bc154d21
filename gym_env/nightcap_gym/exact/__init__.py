"""Exact figures and solutions for scripts, over the graph of their merged positions."""

from nightcap_gym.exact.limits import NotExact
from nightcap_gym.exact.measuring import Exact, exploitability
from nightcap_gym.exact.solvers.solving import Solution, solve

__all__ = ["Exact", "NotExact", "Solution", "exploitability", "solve"]
