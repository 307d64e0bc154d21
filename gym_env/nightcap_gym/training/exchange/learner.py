from nightcap_gym.drink_exchange.learning.learner import KernelLearner

__all__ = ["KernelLearner"]
