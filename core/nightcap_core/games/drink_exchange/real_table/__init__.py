from .game import RealTable

__all__ = ["RealTable"]
