import gymnasium
from stable_baselines3 import PPO
from stable_baselines3.common.env_util import make_vec_env

STEPS, NIGHTS = 50_000, 1_000


def make_env() -> gymnasium.Env:
    return gymnasium.make("nightcap_gym:DrinkExchange-v0", opponents=["easy"] * 3)


envs = make_vec_env(make_env, n_envs=8)
model = PPO("MlpPolicy", envs, n_steps=256, batch_size=256, learning_rate=1e-3, seed=0)
model.learn(STEPS)

env, wins = make_env(), 0.0
for seed in range(1_000, 1_000 + NIGHTS):  # training used seeds 0 to 7
    observation, info = env.reset(seed=seed)
    while "win_share" not in info:
        action, _ = model.predict(observation, deterministic=True)
        observation, _, _, _, info = env.step(action)
    wins += info["win_share"]
print(f"Win share against three easy Homies: {wins / NIGHTS:.1%} (chance is 25%)")
