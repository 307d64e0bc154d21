"""Compiling plain functions, the core's among them, into kernels.

Such a function allocates nothing. All of this is Numba's public interface, except `tuning`.
"""

import hashlib
import inspect
from collections.abc import Callable
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, TypeVar

import numba
import numpy as np
from llvmlite import ir  # type: ignore[import-untyped]
from numba import extending

from nightcap_gym.compiling import settings

F = TypeVar("F", bound=Callable[..., Any])

CACHE_LINE = 64

_OPTIONS: dict[str, Any] = {"error_model": "numpy"}
_PART_OPTIONS: dict[str, Any] = {}
if numba.__version__.startswith("0.68."):
    from nightcap_gym.compiling.tuning import PART_OPTIONS as _PART_OPTIONS

_FILES = {Path(__file__).with_name(name) for name in ("jit.py", "settings.py", "tuning.py")}
_extending: Any = extending


def inlined(function: F) -> F:
    """Makes `function` callable from a kernel. It stays plain Python for everyone else."""
    return _registered(function, forceinline=True)


def called(function: F) -> F:
    """Like `inlined`, for a long function that would be compiled again at each use."""
    return _registered(function, forceinline=False)


def inline_all(*modules: ModuleType, **stand_ins: Callable[..., Any]) -> None:
    """Kernels call a stand-in in place of the function of its name."""
    for module in modules:
        for name, function in inspect.getmembers(module, inspect.isfunction):
            if function.__module__ == module.__name__:
                _registered(function, forceinline=True, body=stand_ins.get(name))


def fingerprint(*modules: ModuleType) -> str:
    """Of every module that has given a function so far, and of those that give only constants."""
    files = _FILES | {Path(inspect.getfile(module)) for module in modules}
    return hashlib.sha256(b"".join(sorted(file.read_bytes() for file in files))).hexdigest()


def kernel(function: Callable[..., None], sources: str, vectorize: bool = False) -> Any:
    """`function`, compiled on first use and cached on disk. It runs without the GIL."""

    def entry(*arguments: Any) -> None:
        function(*arguments)

    # This names the cache's files. Numba by itself would miss a change in another module.
    entry.__qualname__ = f"{function.__name__}_{hashlib.sha256(sources.encode()).hexdigest()[:16]}"
    inlined(function)
    options: dict[str, Any] = _OPTIONS | {"nogil": True}
    compiled: Any
    try:
        compiled = numba.njit(cache=True, **options)(entry)
    except RuntimeError:  # There is no folder that the cache may be written to.
        compiled = numba.njit(**options)(entry)
    settings.apply_to(compiled, vectorize)
    return compiled


@_extending.intrinsic  # type: ignore[untyped-decorator]
def prefetch(typing: Any, address: Any) -> Any:
    """A hint that the byte at this address is needed soon. It reads nothing."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        pointer, number = ir.IntType(8).as_pointer(), ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [pointer, number, number, number])
        hint = builder.module.declare_intrinsic("llvm.prefetch", [pointer], kind)
        reading, every_cache, data = number(0), number(3), number(1)
        builder.call(hint, [builder.inttoptr(arguments[0], pointer), reading, every_cache, data])

    return numba.void(numba.intp), code


@_extending.intrinsic  # type: ignore[untyped-decorator]
def _pointer(typing: Any, address: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.inttoptr(arguments[0], ir.IntType(8).as_pointer())

    return numba.types.voidptr(numba.intp), code


def _registered(function: F, forceinline: bool, body: Callable[..., Any] | None = None) -> F:
    _FILES.add(Path(inspect.getfile(function)))
    options = _OPTIONS | _PART_OPTIONS | {"forceinline": forceinline}
    _extending.overload(function, options, strict=False)(lambda *_: _with_arrays(body or function))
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


@inlined
def borrowed(array: Any) -> Any:
    """A view of a kernel's argument, whose own views cost no atomic counting of references."""
    if not array.flags.c_contiguous:
        raise ValueError("A kernel's arrays must be contiguous.")
    return numba.carray(_pointer(array.ctypes.data), array.shape, array.dtype)  # type: ignore[attr-defined]
