"""Prometheus metrics. No label holds a night, a guest or an address."""

from collections.abc import Callable

from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


class Metrics:
    def __init__(self) -> None:
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        self.records = Counter("nightcap_records", "Records appended", registry=registry)
        self.loads = Counter("nightcap_loads", "Nights and logs rebuilt", registry=registry)
        self.reviews = Counter("nightcap_reviews", "Reviews worked out", registry=registry)
        self.problems = Counter(
            "nightcap_problems", "Requests refused", ["status", "code"], registry=registry
        )
        self.commits = Histogram(
            "nightcap_commit_seconds",
            "Time to put a batch on disk",
            buckets=_SECONDS,
            registry=registry,
        )

    def gauge(self, name: str, meaning: str, value: Callable[[], float]) -> None:
        Gauge(f"nightcap_{name}", meaning, registry=self._registry).set_function(value)

    def text(self) -> str:
        return generate_latest(self._registry).decode()
