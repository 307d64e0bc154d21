"""The conformance suite: what every game must pass. It needs no test runner."""

from nightcap_core.testing.conformance import check_game, rules_digests

__all__ = ["check_game", "rules_digests"]
