"""All that reaches below Numba's public interface. `jit` imports it on the tested release alone."""

from typing import Any

import llvmlite.binding as llvm  # type: ignore[import-untyped]
import numba.core.compiler

_core: Any = numba.core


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


class _PartCompiler(_core.compiler.Compiler):  # type: ignore[misc]
    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _Part(state.targetctx.codegen(), state.func_id.func_qualname)
        return super().define_pipelines()


PART_OPTIONS: dict[str, Any] = {
    "pipeline_class": _PartCompiler,
    "no_cpython_wrapper": True,
    "no_cfunc_wrapper": True,
}
"""For a function that only kernels call. They shorten the compile, and change no result."""
