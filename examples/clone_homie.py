"""Learns a policy from exported nights. Usage: clone_homie.py NIGHTS.npz POLICY.safetensors"""

import sys

import gymnasium
import numpy as np
import torch
from stable_baselines3 import PPO

from nightcap_gym.sb3 import save_policy

EPOCHS = 30

with np.load(sys.argv[1]) as nights:
    observations = torch.from_numpy(nights["observations"])
    actions = torch.from_numpy(nights["actions"])

model = PPO("MlpPolicy", gymnasium.make("nightcap_gym:DrinkExchange-v0"), seed=0, device="cpu")
optimizer = torch.optim.Adam(model.policy.parameters(), 3e-3)
for _ in range(EPOCHS):
    for rows in torch.randperm(len(actions)).split(256):
        _, log_chances, _ = model.policy.evaluate_actions(observations[rows], actions[rows])
        optimizer.zero_grad()
        (-log_chances.mean()).backward()
        optimizer.step()
save_policy(model, sys.argv[2])
