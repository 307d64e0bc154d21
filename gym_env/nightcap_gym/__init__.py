"""Nightcap's games as Gymnasium environments. Importing this package registers them."""

try:
    import gymnasium
except ModuleNotFoundError as error:
    if error.name != "gymnasium":
        raise
    raise ModuleNotFoundError(
        "Nightcap's environments need Gymnasium, which comes with the `gym` extra. "
        'In the project\'s folder, run: pip install ".[gym]"',
        name=error.name,
    ) from None

gymnasium.register(
    "DrinkExchange-v0",
    "nightcap_gym.drink_exchange:DrinkExchangeEnv",
    vector_entry_point="nightcap_gym.drink_exchange.vector:DrinkExchangeVectorEnv",
)
