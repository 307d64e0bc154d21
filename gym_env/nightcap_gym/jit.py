"""Compiling plain functions, the core's among them, into kernels."""

import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from types import ModuleType
from typing import Any, TypeVar

import numba
from numba.extending import register_jitable

F = TypeVar("F", bound=Callable[..., Any])

# Nothing here allocates, and counting references to array views would double the time.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy"}
_FILES: set[str] = set()


def inlined(function: F) -> F:
    """Makes `function` callable from a kernel. It stays plain Python for everyone else."""
    _FILES.add(inspect.getfile(function))
    register_jitable(forceinline=True, no_cpython_wrapper=True, **_OPTIONS)(function)
    return function


def called(function: F) -> F:
    """Like `inlined`, for a long function that would be compiled again at each use."""
    _FILES.add(inspect.getfile(function))
    register_jitable(no_cpython_wrapper=True, **_OPTIONS)(function)
    return function


def inline_all(*modules: ModuleType) -> None:
    for module in modules:
        for _, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                inlined(function)


def fingerprint(*modules: ModuleType) -> str:
    """Of every module that has given a function so far, and of those that give only constants."""
    files = _FILES | {inspect.getfile(module) for module in modules} | {__file__}
    return hashlib.sha256(b"".join(Path(file).read_bytes() for file in sorted(files))).hexdigest()


def kernel(function: F, sources: str) -> Any:
    """`function`, compiled on first use and cached on disk. It runs without the GIL.

    Numba's cache would miss a change in another file, but its key includes a closure's values.
    """

    def entry(*arguments: Any) -> None:
        if sources:
            function(*arguments)

    entry.__qualname__ = function.__name__
    inlined(function)
    compiled: Any
    try:
        compiled = numba.njit(cache=True, nogil=True, **_OPTIONS)(entry)
    except RuntimeError:  # There is no folder that the cache may be written to.
        compiled = numba.njit(nogil=True, **_OPTIONS)(entry)
    return compiled
