"""Drink Exchange on a batch of tables, compiled with Numba."""

from nightcap_gym.drink_exchange.kernel import shared as shared
