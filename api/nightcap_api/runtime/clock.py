"""The one place where the server reads the time that goes into logs."""

import time


def now() -> int:
    return time.time_ns() // 1_000_000
