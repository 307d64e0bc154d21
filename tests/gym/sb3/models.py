"""Small SB3 models with sharp opinions, so that any change to their input changes their play."""

import gymnasium
import torch
from stable_baselines3.common.vec_env import DummyVecEnv, VecNormalize


def exchange(**arguments):
    return gymnasium.make("nightcap_gym:DrinkExchange-v0", **{"opponents": ["easy"], **arguments})


def normalized(env=None, **settings):
    return VecNormalize(DummyVecEnv([lambda: env or exchange()]), **settings)


def trained(algorithm, env, policy=None, **policy_kwargs):
    name = algorithm.__name__
    if name.endswith("PPO"):
        settings = {"n_steps": 20, "batch_size": 20, "n_epochs": 1}
    else:
        settings = {} if name == "A2C" else {"buffer_size": 50, "learning_starts": 18}
    policy = policy or ("MlpLstmPolicy" if name == "RecurrentPPO" else "MlpPolicy")
    settings["use_sde"] = policy_kwargs.pop("use_sde", None)
    settings = {key: value for key, value in settings.items() if value is not None}
    model = algorithm(policy, env, seed=0, policy_kwargs=policy_kwargs, device="cpu", **settings)
    model.learn(20)
    for weights in model.policy.parameters():
        torch.nn.init.normal_(weights, std=0.3)
    return model


def reloaded(model, **arguments):
    model.save("model.zip")
    return type(model).load("model.zip", **arguments)
