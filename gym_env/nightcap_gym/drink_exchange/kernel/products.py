"""A layer of a network, for a few rows at a time.

On such small matrices BLAS spends half its time repacking them, and its threads spin. Here the
sums stay in registers, which a plain loop cannot ask for.
"""

from contextlib import suppress
from typing import Any

import numba
from llvmlite import binding, ir  # type: ignore[import-untyped]

from nightcap_gym.drink_exchange.kernel.jit import inlined, intrinsic

ROWS = 6
COLUMNS = 32
"""The arrays' widths are multiples of this, except those of `values`."""

# Six rows of two vectors each fill most of the registers.
_TILE = COLUMNS // 2
with suppress(RuntimeError):  # LLVM does not know every processor's features.
    _TILE = COLUMNS if binding.get_host_cpu_features().get("avx512f") else _TILE


@inlined
def layer(values: Any, weights: Any, outputs: int, more: Any, least: Any, out: Any) -> None:
    """For `ROWS` rows, `out = maximum(values @ weights[1:] + weights[0] + more, least)`.

    `weights`, `more` and `out` are equally wide.
    """
    for column in range(0, 4 * outputs, 4 * _TILE):
        _tile(
            values.ctypes.data,
            values.strides[0],
            weights.ctypes.data + column,
            more.ctypes.data + column,
            out.ctypes.data + column,
            out.strides[0],
            len(weights) - 1,
            least,
        )


@intrinsic
def _tile(
    typing: Any,
    values: Any,
    step: Any,
    weights: Any,
    more: Any,
    out: Any,
    width: Any,
    inputs: Any,
    least: Any,
) -> Any:
    """The arrays are addresses. `step` and `width` are the bytes from one row to the next."""

    def code(context: Any, build: Any, signature: Any, arguments: Any) -> None:
        values, step, weights, more, out, width, inputs, least = arguments
        number, vector = inputs.type, ir.VectorType(ir.FloatType(), _TILE)
        kind = ir.FunctionType(vector, [vector] * 3)
        multiply_add = build.module.declare_intrinsic(f"llvm.fmuladd.v{_TILE}f32", (), kind)

        def place(start: Any, index: Any, size: Any, of: Any = vector) -> Any:
            return build.inttoptr(build.add(start, build.mul(index, size)), of.as_pointer())

        def spread(one: Any) -> Any:
            first = build.insert_element(vector(None), one, number(0))
            return build.shuffle_vector(first, first, ir.VectorType(ir.IntType(32), _TILE)(None))

        rows, biases = (
            [*map(number, range(ROWS))],
            build.load(place(weights, number(0), width), align=4),
        )
        starts = [build.fadd(biases, build.load(place(more, row, width), align=4)) for row in rows]
        before, loop, after = build.block, build.append_basic_block(), build.append_basic_block()
        build.branch(loop)
        build.position_at_end(loop)
        changing = done, *sums = [build.phi(number), *(build.phi(vector) for _ in rows)]
        updated = [build.add(done, number(1))]
        factors = build.load(place(weights, updated[0], width), align=4)
        for row, total in zip(rows, sums, strict=True):
            value = build.load(
                place(build.add(values, build.mul(row, step)), done, number(4), ir.FloatType())
            )
            updated.append(build.call(multiply_add, [spread(value), factors, total]))
        for one, first, later in zip(changing, [number(0), *starts], updated, strict=True):
            one.add_incoming(first, before)
            one.add_incoming(later, loop)
        build.cbranch(build.icmp_signed("<", updated[0], inputs), loop, after)
        build.position_at_end(after)
        floor = spread(least)
        for row, total in zip(rows, updated[1:], strict=True):
            kept = build.select(build.fcmp_ordered(">", total, floor), total, floor)
            build.store(kept, place(out, row, width), align=4)

    return numba.void(*[numba.intp] * 7, numba.float32), code
