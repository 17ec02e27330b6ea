"""The two decorators that compile rules, and calls from one compiled function to another by address.

A `@rule` is a plain Python function that is also compiled into whatever kernel calls it. A `@kernel` is an entry
point: compiled on first use, and cached. Generic loops reach a game's kernels through a `Routine`, so each loop is
compiled once for all games. Compiled code cannot allocate: see `memory.scratch`.
"""

import contextlib
import functools
import hashlib
import sys
import types as python_types
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

import numba
import numpy as np
from numba import types
from numba.core.compiler_lock import global_compiler_lock
from numba.core.typing.templates import AbstractTemplate, infer_global

from gamenight.envs.compiled.cache import kernel_folder, remember_sources
from gamenight.envs.compiled.memory import Record, address_of, compiled_as, pointer, record, view
from gamenight.envs.compiled.optimiser import tuned_for_short_loops

Function = TypeVar("Function", bound=Callable[..., Any])

INTERPRETED = bool(numba.config.DISABLE_JIT)
if INTERPRETED:
    np.seterr(over="ignore")  # The random streams wrap round on purpose.

_OPTIONS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_SHORT_RULE_BYTES = 650  # LLVM overrates the size of Numba's array indexing, and would not inline these.
_SCALARS = {int: types.int64, float: types.float64, bool: types.boolean, None: types.void}
_interpreted_kernels: list["Kernel"] = []
_announced: set[str] = set()

ROUTINE = record(code=np.int64, bound=np.int64)
"""The address of a kernel, and of the record that it takes first."""


def rule(function: Function) -> Function:
    """Let compiled code call `function`, with positional arguments. From Python it runs uncompiled."""
    _make_callable(function, function)
    return function


def _make_callable(handle: object, function: Any) -> None:
    @functools.cache
    def compiled_for(arguments: tuple[Any, ...]) -> Any:
        # Numba numbers record types afresh in each process, so two cached games could share one symbol.
        twin = python_types.FunctionType(function.__code__, function.__globals__, closure=function.__closure__)
        twin.__qualname__ = f"{function.__qualname__}_{hashlib.sha256(repr(arguments).encode()).hexdigest()[:12]}"
        inline = isinstance(handle, Kernel) or len(function.__code__.co_code) <= _SHORT_RULE_BYTES
        dispatcher = numba.njit(no_cpython_wrapper=True, forceinline=inline, **_OPTIONS)(twin)
        dispatcher.compile(arguments)
        return dispatcher

    class Template(AbstractTemplate):
        key = handle

        def generic(self, arguments: tuple[Any, ...], keywords: dict[str, Any]) -> Any:
            # One compilation serves every width of integer.
            wide = tuple(types.int64 if _is_narrow(kind) else types.unliteral(kind) for kind in arguments)
            return None if keywords else compiled_for(wide).nopython_signatures[0]

        @classmethod
        def get_impl_key(cls, signature: Any) -> Any:
            return compiled_for(signature.args).get_overload(signature.args)

    infer_global(handle, types.Function(Template))


def _is_narrow(kind: Any) -> bool:
    return isinstance(kind, types.Integer) and kind.bitwidth < 64


class ArrayOf(NamedTuple):
    """A contiguous array, as the type of a kernel's argument."""

    element: Any
    dimensions: int = 1


@dataclass(frozen=True, eq=False)
class Routine:
    """A kernel bound to its first argument. It holds on to all that the compiled call will read."""

    code: int
    bound: Record
    needs: tuple[object, ...]

    @functools.cached_property
    def addresses(self) -> tuple[int, int]:
        """The value for a `ROUTINE` field."""
        return self.code, address_of(self.bound)


class Kernel:
    """An entry point to compiled code."""

    def __init__(self, function: Callable[..., Any], parameters: tuple[Any, ...], long_loops: bool) -> None:
        self.long_loops = long_loops
        self.function = function
        self.parameters = parameters
        self.__doc__ = function.__doc__
        remember_sources(function.__module__)
        _make_callable(self, function)

    def __call__(self, *arguments: Any) -> Any:
        return self.compiled(*arguments)

    def bind(self, first: Record, *needs: object) -> Routine:
        """This kernel with `first` as its first argument. `needs` are whatever `first` holds addresses of."""
        if first.dtype != self.parameters[0]:
            raise TypeError(f"{self.function.__qualname__} takes another type of record first")
        return Routine(self._address, first, needs)

    @functools.cached_property
    def compiled(self) -> Any:
        if INTERPRETED:
            return self.function
        result = _SCALARS[self.function.__annotations__["return"]]
        signature = result(*map(_numba_type, self.parameters))
        folder = kernel_folder(self.function.__module__, repr(signature))
        with global_compiler_lock:
            if not any(folder.glob(f"*/*.{self.function.__name__}-*.nbi")):
                _announce(self.function.__module__)
            others_folder, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(folder)
            try:
                on_disk = not self.function.__code__.co_filename.startswith("<")
                dispatcher = numba.njit(cache=on_disk, nogil=True, **_OPTIONS)(self.function)
            finally:
                numba.config.CACHE_DIR = others_folder
            with contextlib.nullcontext() if self.long_loops else tuned_for_short_loops():
                dispatcher.compile(signature)
            dispatcher.disable_compile()
        return dispatcher

    @functools.cached_property
    def _address(self) -> int:
        if INTERPRETED:
            _interpreted_kernels.append(self)
            return len(_interpreted_kernels)
        (result,) = self.compiled.overloads.values()
        return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def kernel(*parameters: Any, long_loops: bool = False) -> Callable[[Callable[..., Any]], Kernel]:
    """Declare an entry point by its parameters' types: `int`, `float`, a record type or an `ArrayOf`.

    With `long_loops`, LLVM may vectorise it.
    """
    return lambda function: Kernel(function, parameters, long_loops)


def _numba_type(parameter: Any) -> Any:
    if isinstance(parameter, ArrayOf):
        return types.Array(numba.from_dtype(np.dtype(parameter.element)), parameter.dimensions, "C")
    return numba.from_dtype(parameter) if isinstance(parameter, np.dtype) else _SCALARS[parameter]


def _announce(module_name: str) -> None:
    _, is_game, inside = module_name.partition(".games.")
    subject = inside.partition(".")[0] if is_game else "the engine"
    if module_name.endswith(".heuristic"):
        subject = f"the heuristic for {subject}"
    if subject not in _announced:
        _announced.add(subject)
        print(f"gamenight: compiling {subject} (first use only)", file=sys.stderr, flush=True)


def call(routine: Record, *arguments: Any) -> int:
    """Run the kernel in a `ROUTINE` field. It takes records and integers, and returns an integer or nothing.

    Types are not checked. A record or an array goes by address, so a generic loop can pass a state as bytes.
    """
    if not INTERPRETED:
        raise RuntimeError("call() works in compiled code, or in Python under NUMBA_DISABLE_JIT=1")
    target = _interpreted_kernels[routine.code - 1]
    pairs = zip(target.parameters, (routine.bound, *arguments), strict=True)
    return target.function(*(view(value, kind) if isinstance(kind, np.dtype) else int(value) for kind, value in pairs))


@compiled_as(call, lambda routine, a, b=None, c=None, d=None, e=None: types.int64)
def _call(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    fields = builder.bitcast(values[0], context.get_value_type(types.CPointer(types.int64)))
    code, bound = (builder.load(builder.gep(fields, [context.get_constant(types.intp, i)])) for i in (0, 1))
    kinds, passed = [types.voidptr], [pointer(context, builder, types.int64, bound)]
    for kind, value in zip(signature.args[1:], values[1:], strict=True):
        if isinstance(kind, types.Integer | types.Boolean):
            kinds.append(types.int64)
            passed.append(context.cast(builder, value, kind, types.int64))
        else:
            kinds.append(types.voidptr)
            passed.append(pointer(context, builder, kind, value))
    # Numba's own convention rather than C's, so that an exception reaches the caller.
    target = builder.inttoptr(code, context.call_conv.get_function_type(types.int64, kinds).as_pointer())
    status, result = context.call_conv.call_function(builder, target, types.int64, kinds, passed)
    with builder.if_then(status.is_error, likely=False):
        context.call_conv.return_status_propagate(builder, status)
    return result
