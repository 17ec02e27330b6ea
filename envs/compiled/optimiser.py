"""LLVM's settings for rules, whose loops mostly run over a handful of seats."""

import contextlib
from collections.abc import Iterator
from typing import Any

import llvmlite.binding as llvm
from numba.core.registry import cpu_target


@contextlib.contextmanager
def tuned_for_short_loops() -> Iterator[None]:
    """Vectorising or unrolling such a loop slows it, and makes its function too big to inline.

    Hold Numba's compiler lock: the setting is shared with any other code that Numba compiles.
    """
    codegen = cpu_target.target_context.codegen()

    def pass_builder(opt: int = 3, **ignored: Any) -> Any:
        tuning = llvm.create_pipeline_tuning_options(speed_level=opt)
        tuning.loop_vectorization = tuning.loop_unrolling = tuning.slp_vectorization = False
        return llvm.create_pass_builder(codegen._tm, tuning)

    codegen._pass_builder = pass_builder
    try:
        yield
    finally:
        del codegen._pass_builder
