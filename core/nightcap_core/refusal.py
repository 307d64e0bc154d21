"""How the core says no. A refusal never holds anything that its reader may not know."""


class Refusal(Exception):
    """A command was not accepted: `code` is stable, and `detail` is for people."""

    def __init__(self, code: str, detail: str) -> None:
        super().__init__(code, detail)
        self.code = code
        self.detail = detail

    def __str__(self) -> str:
        return self.detail


class Malformed(Refusal):
    """The input does not have the shape that was asked for. `field` is the path to the fault."""

    def __init__(self, code: str, detail: str, field: str | None = None) -> None:
        super().__init__(code, detail)
        self.field = field


class Illegal(Refusal):
    """The input is well formed, and breaks a rule."""


class Forbidden(Refusal):
    """Someone else could give this command."""


class Untimely(Refusal):
    """The command could be given at another point in the night."""
