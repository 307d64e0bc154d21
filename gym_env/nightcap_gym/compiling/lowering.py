"""How a kernel's parts become LLVM code. This builds on Numba's internals: see `compiler.TUNED`."""

from typing import Any

import llvmlite.binding as llvm  # type: ignore[import-untyped]
import numba.core.typed_passes

_core: Any = numba.core


def tune(state: Any, pipeline: Any) -> None:
    state.library = _Part(state.targetctx.codegen(), state.func_id.func_qualname)
    pipeline.passes = [
        (_Lowering if step is _core.typed_passes.NativeLowering else step, name)
        for step, name in pipeline.passes
    ]
    pipeline.finalize()


class _Part(_core.codegen.JITCodeLibrary):  # type: ignore[misc]
    """Numba would optimise and assemble a part by itself, and again in each of its callers."""

    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        passes = llvm.create_new_module_pass_manager()
        passes.add_always_inliner_pass()
        passes.add_sroa_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.add_global_dead_code_eliminate_pass()
        passes.run(self._final_module, self._codegen._pass_builder(opt=1))

    def _finalize_final_module(self) -> None:
        # Callers link a copy, so this one needs no machine code.
        self._finalized = True
        self._get_module_for_linking()
        for function in self._final_module.functions:
            if not function.is_declaration:
                function.linkage = "available_externally"
        super()._finalize_final_module()


class _Lower(_core.lowering.Lower):  # type: ignore[misc]
    """Numba would test each index for counting from the end."""

    def lower_getitem(self, kind: Any, expr: Any, array: Any, index: Any, signature: Any) -> Any:
        return super().lower_getitem(kind, expr, array, index, _unsigned(signature))

    def lower_setitem(self, array: Any, index: Any, value: Any, signature: Any) -> Any:
        return super().lower_setitem(array, index, value, _unsigned(signature))


def _unsigned(signature: Any) -> Any:
    types, (array, index, *rest) = _core.types, signature.args
    axes = index if isinstance(index, types.BaseTuple) else [index]
    if not isinstance(array, types.Array) or not all(isinstance(a, types.Integer) for a in axes):
        return signature
    index = types.UniTuple(types.uintp, len(axes)) if axes is index else types.uintp
    return signature.replace(args=(array, index, *rest))


@_core.compiler_machinery.register_pass(mutates_CFG=True, analysis_only=False)
class _Lowering(_core.typed_passes.NativeLowering):  # type: ignore[misc]
    _name = "nightcap_lowering"
    lowering_class = _Lower
