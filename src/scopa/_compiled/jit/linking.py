"""Optimise compiled code once, as a whole. This halves the time that compiling takes.

Left to itself, Numba optimises each function together with all that it calls, and makes machine
code of the lot, so a function five calls deep is compiled six times. Here a function that only
compiled code calls stays as LLVM's input, until it is linked into one that Python calls.

This rests on Numba's internals, so `compile` uses it only with versions that it was tested with.
"""

# They have no type annotations.
# mypy: allow-untyped-calls, allow-subclassing-any

import gc
from types import SimpleNamespace
from typing import Any

import llvmlite.binding as llvm  # type: ignore[import-untyped]
from numba.core.codegen import JITCodeLibrary
from numba.core.compiler import Compiler


class _Whole(JITCodeLibrary):
    def _optimize_functions(self, module: Any) -> None:
        module.data_layout = self._codegen._data_layout

    def _optimize_final_module(self) -> None:
        # Nothing outside calls the parts, so LLVM may change their arguments. They must then be
        # private and not just internal, or code that is loaded later finds them by their names.
        for function in self._final_module.functions:
            if function.linkage == llvm.Linkage.linkonce_odr:
                function.linkage = llvm.Linkage.private
        self._tidy()
        builder = self._pass_builder()
        builder.getModulePassManager().run(self._final_module, builder)

    def _tidy(self) -> None:
        """Inline, and clear away Numba's scaffolding. It is quick, and leaves a quarter as much."""
        passes = llvm.create_new_module_pass_manager()
        passes.add_always_inliner_pass()
        passes.add_global_dead_code_eliminate_pass()
        passes.add_sroa_pass()
        passes.add_simplify_cfg_pass()
        passes.add_instruction_combine_pass()
        passes.add_simplify_cfg_pass()
        passes.run(self._final_module, self._pass_builder())

    def _pass_builder(self) -> Any:
        # Most loops here run a few times, over seats or cards, so interleaving them only costs.
        options = llvm.create_pipeline_tuning_options(speed_level=2)
        options.loop_interleaving = False
        return llvm.create_pass_builder(self._codegen._tm, options)


class _Part(_Whole):
    def _optimize_final_module(self) -> None:
        # An `outlined` function stays so. Inlined later on, it would be optimised all over again.
        for function in self._final_module.functions:
            is_own = function.linkage == llvm.Linkage.external and not function.is_declaration
            if is_own and not any(b"alwaysinline" in each for each in function.attributes):
                function.add_function_attribute("noinline")
        self._tidy()

    def _finalize_final_module(self) -> None:
        self._finalized = True

    @property
    def codegen(self) -> Any:
        """With no machine code, there is nowhere to note the function's Python environment."""
        return SimpleNamespace(set_env=lambda name, environment: None)


class WholeCompiler(Compiler):
    _library: type[_Whole] = _Whole

    def __init__(self, typing: Any, target: Any, library: Any, *others: Any) -> None:
        library = self._library(target.codegen(), "scopa")
        library.enable_object_caching()
        super().__init__(typing, target, library, *others)

    def compile_extra(self, function: Any) -> Any:
        """Compiling makes millions of objects that live to its end, so collecting is in vain."""
        was_collecting = gc.isenabled()
        gc.disable()
        try:
            return super().compile_extra(function)
        finally:
            if was_collecting:
                gc.enable()


class PartCompiler(WholeCompiler):
    _library = _Part
