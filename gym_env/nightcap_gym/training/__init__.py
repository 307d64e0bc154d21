"""PPO in a league of its own past versions, or as a best response to one opponent."""
