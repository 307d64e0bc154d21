"""Compiling plain functions, the core's among them, into kernels."""

import hashlib
import inspect
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending

from nightcap_core import luck
from nightcap_core.games import drink_exchange

F = TypeVar("F", bound=Callable[..., Any])

CACHE_LINE = 64

_extending: Any = extending
intrinsic: Callable[[Callable[..., Any]], Any] = _extending.intrinsic


def inlined(function: F, stand_in: Callable[..., Any] | None = None) -> F:
    """Makes `function` callable from a kernel. It stays plain Python for everyone else."""
    return _registered(function, forceinline=True, body=stand_in)


def called(function: F) -> F:
    """Like `inlined`, for a long function."""
    return _registered(function, forceinline=False)


def inline_all(*modules: ModuleType, **stand_ins: Callable[..., Any]) -> None:
    """Kernels call a stand-in in place of the function of its name."""
    for module in modules:
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                inlined(function, stand_ins.get(name))


def kernel(function: Callable[..., None], name: str = "") -> Any:
    """`function`, compiled on first use and cached on disk. It runs without the GIL."""
    entry = _with_arrays(function)
    # This names the cache's files. Numba by itself would miss a change in another module.
    entry.__qualname__ = f"{name or function.__name__}_{_fingerprint()}"
    try:
        return numba.njit(entry, cache=True, nogil=True, error_model="numpy")
    except RuntimeError:  # There is no folder that the cache may be written to.
        return numba.njit(entry, nogil=True, error_model="numpy")


def aligned(array: Any) -> Any:
    """A copy at the start of a cache line. A vector that straddles two takes twice as long."""
    spare = np.empty(array.nbytes + CACHE_LINE, np.uint8)
    copy = np.ndarray(array.shape, array.dtype, spare, -spare.ctypes.data % CACHE_LINE)
    copy[...] = array
    return copy


@cache
def _fingerprint() -> str:
    folders = Path(drink_exchange.__file__).parent, Path(__file__).parents[1]
    files = [file for folder in folders for file in folder.rglob("*.py")]
    files.append(Path(luck.__file__))
    return hashlib.sha256(b"".join(sorted(file.read_bytes() for file in files))).hexdigest()[:16]


@cache
def _announce() -> None:
    if sys.stderr is not None and sys.stderr.isatty():
        print("Compiling Nightcap's kernel. Later runs load it from disk.", file=sys.stderr)


def _registered(function: F, forceinline: bool, body: Callable[..., Any] | None = None) -> F:
    def compiled(*types: Any) -> Any:
        _announce()
        return _with_arrays(body or function)

    options = {"error_model": "numpy", "forceinline": forceinline}
    _extending.overload(function, options, strict=False)(compiled)
    return function


def _with_arrays(function: Any) -> Any:
    """A tuple of numbers is the fast table for Python. Compiled, it would be a long `switch`."""
    names = function.__globals__
    tables = {name: _array(names[name]) for name in function.__code__.co_names if name in names}
    return FunctionType(function.__code__, names | tables, closure=function.__closure__)


def _array(value: Any) -> Any:
    if isinstance(value, tuple) and hasattr(value, "_make"):
        return value._make(map(_array, value))
    if type(value) is not tuple or not value or (array := np.array(value)).dtype.kind not in "if":
        return value
    small = array.dtype.kind == "i" and np.abs(array).max() < 128
    return array.astype(np.int8) if small else array


@intrinsic
def prefetch(typing: Any, address: Any) -> Any:
    """A hint that the byte at this address is needed soon. It reads nothing."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        reading, every_cache, data = number(0), number(3), number(1)
        builder.call(hint, [builder.inttoptr(arguments[0], pointer), reading, every_cache, data])

    return numba.void(numba.intp), code


@intrinsic
def _pointer(typing: Any, address: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], ir.IntType(8).as_pointer())

    return numba.types.voidptr(numba.intp), code


@inlined
def borrowed(array: Any) -> Any:
    """A view of a kernel's argument, whose own views cost no atomic counting of references."""
    if not array.flags.c_contiguous:
        raise ValueError("A kernel's arrays must be contiguous.")
    return numba.carray(_pointer(array.ctypes.data), array.shape, array.dtype)  # type: ignore[attr-defined]
