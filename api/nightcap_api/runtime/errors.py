"""How the server says no, beside the core's own refusals."""

from nightcap_core import Refusal


class Unauthorized(Refusal):
    """The caller has no token, or one that is not known."""


class NotFound(Refusal):
    pass


class Busy(Refusal):
    """The same request may work after `seconds`."""

    def __init__(self, code: str, detail: str, seconds: int = 1) -> None:
        super().__init__(code, detail)
        self.seconds = seconds


class TooMany(Busy):
    """The caller has used up an allowance."""
