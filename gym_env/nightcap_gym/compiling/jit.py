"""Compiling plain functions, the core's among them, into kernels.

Such a function allocates nothing, and never indexes an array with a negative number.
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

from nightcap_gym.compiling.compiler import KernelCompiler, PartCompiler, VectorizingCompiler

F = TypeVar("F", bound=Callable[..., Any])

CACHE_LINE = 64

# Nothing here allocates, and counting references to array views would double the time.
_OPTIONS: dict[str, Any] = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_FILES = {Path(__file__).with_name(name) for name in ("jit.py", "compiler.py", "lowering.py")}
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
    pipeline = VectorizingCompiler if vectorize else KernelCompiler
    options: dict[str, Any] = _OPTIONS | {"nogil": True, "pipeline_class": pipeline}
    compiled: Any
    try:
        compiled = numba.njit(cache=True, **options)(entry)
    except RuntimeError:  # There is no folder that the cache may be written to.
        compiled = numba.njit(**options)(entry)
    return compiled


def prefetch(array: Any, offset: int) -> None:
    """A hint that the byte at `offset` from the array's start is needed soon. It reads nothing."""


@_extending.type_callable(prefetch)  # type: ignore[untyped-decorator]
def _prefetch_type(context: Any) -> Any:
    return lambda array, offset: numba.void


@_extending.lower_builtin(prefetch, numba.types.Array, numba.types.Integer)  # type: ignore[untyped-decorator]
def _prefetch_code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
    array, number = context.make_array(signature.args[0]), ir.IntType(32)
    start = builder.bitcast(array(context, builder, arguments[0]).data, ir.IntType(8).as_pointer())
    kind = ir.FunctionType(ir.VoidType(), [start.type, number, number, number])
    hint = builder.module.declare_intrinsic("llvm.prefetch", [start.type], kind)
    reading, every_cache, data = number(0), number(3), number(1)
    builder.call(hint, [builder.gep(start, [arguments[1]]), reading, every_cache, data])


def _registered(function: F, forceinline: bool, body: Callable[..., Any] | None = None) -> F:
    _FILES.add(Path(inspect.getfile(function)))
    options = {"forceinline": forceinline, "no_cpython_wrapper": True}
    register = _extending.overload(
        function, _OPTIONS | options | {"pipeline_class": PartCompiler}, strict=False
    )
    register(lambda *_: _with_arrays(body or function))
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
