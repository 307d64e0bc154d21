"""Numba's compiler, tuned for kernels that are made of many small functions.

Part of the tuning reaches below Numba's public interface, and applies only to the release that
it was tested on. On any other, kernels give the same results, but compile and run more slowly.
"""

import platform
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

import llvmlite.binding as llvm  # type: ignore[import-untyped]
import numba
from numba.core import compiler

TUNED = numba.__version__.startswith("0.68.")

_Compiler: Any = compiler.Compiler


class PartCompiler(_Compiler):  # type: ignore[misc]
    """For a function that only kernels call."""

    def define_pipelines(self) -> Any:
        (pipeline,) = super().define_pipelines()
        if TUNED:
            from nightcap_gym.compiling.lowering import tune

            tune(self.state, pipeline)
        return [pipeline]


class KernelCompiler(_Compiler):  # type: ignore[misc]
    """For a function that Python calls. It runs only if the cache on disk has no answer."""

    vectorize = False

    def compile_extra(self, function: Any) -> Any:
        _announce()
        with _llvm_settings(self.vectorize):
            return super().compile_extra(function)


class VectorizingCompiler(KernelCompiler):
    vectorize = True


@cache
def _announce() -> None:
    if sys.stderr is not None and sys.stderr.isatty():
        print("Compiling Nightcap's kernel. Later runs load it from disk.", file=sys.stderr)


@contextmanager
def _llvm_settings(vectorize: bool) -> Iterator[None]:
    """These hold for the whole process, but Numba compiles one function at a time."""
    config: Any = numba.config
    before = config.LOOP_VECTORIZE, config.SLP_VECTORIZE
    x86 = TUNED and platform.machine() in ("x86_64", "AMD64")
    # Over five drinks or four seats, a vector loop's set-up costs more than it saves.
    config.LOOP_VECTORIZE, config.SLP_VECTORIZE = vectorize, True
    # LLVM would turn `min` and `max` into branches, which dice make unpredictable.
    if x86:
        llvm.set_option("", "-x86-cmov-converter=false")
    try:
        yield
    finally:
        config.LOOP_VECTORIZE, config.SLP_VECTORIZE = before
        if x86:
            llvm.set_option("", "-x86-cmov-converter=true")
