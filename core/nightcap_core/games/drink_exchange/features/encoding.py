from ..encoding import OBSERVATIONS, ExchangeEncoding

__all__ = ["OBSERVATIONS", "ExchangeEncoding"]
