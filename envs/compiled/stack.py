"""Stack memory for hot paths, where zeroing it would cost more than the work."""

from typing import Any

import numpy as np
from llvmlite import ir

from gamenight.envs.compiled.memory import Record, allocate, compiled_as


def unwritten(dtype: np.dtype) -> Record:
    """Like `scratch`, but it holds anything until it is written."""
    return allocate(dtype)


@compiled_as(unwritten, lambda dtype: dtype.dtype)
def _unwritten(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    with builder.goto_entry_block():
        space = builder.alloca(ir.IntType(64), size=-(-signature.return_type.size // 8))
    return builder.bitcast(space, context.get_value_type(signature.return_type))
