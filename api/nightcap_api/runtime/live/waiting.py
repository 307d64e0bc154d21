"""How long a table waits for guests who are out of reach. Each server works it out for itself."""

from nightcap_core.night.absence import Awaited

# Without a timer nobody expects a hurry, and screens may be further behind.
_UNTIMED = 2.5
# For whoever has missed a call already: about as long as a Homie takes.
_AGAIN = 1 / 8


class Wait:
    """People lock their phones between turns, so each absence begins with a call for all to see."""

    def __init__(self) -> None:
        self.keys: tuple[str, ...] = ()
        self.due: int | None = None
        self.shown: int | None = None
        """`due`, unless all who are awaited have had their call."""
        self._calls_end: dict[str, int] = {}

    def update(self, awaited: Awaited, unreached: frozenset[str], now: int, call_ms: float) -> None:
        """With nobody `unreached`, everyone will be called anew."""
        ends = self._calls_end = {g: at for g, at in self._calls_end.items() if g in unreached}
        if not awaited.keys or not awaited.guests <= unreached:
            self.keys, self.due, self.shown = (), None, None
        elif not {*awaited.keys} <= {*self.keys}:
            told = now + round(1000 * awaited.lead_in)
            end = told + round(call_ms * (1 if awaited.timed else _UNTIMED))
            called = max(ends.setdefault(guest, end) for guest in awaited.guests)
            self.keys, self.due = awaited.keys, max(called, told + round(call_ms * _AGAIN))
            self.shown = called if called == self.due else None
