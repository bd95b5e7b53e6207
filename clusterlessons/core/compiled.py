"""The one way this package uses numba: short, serial inner loops, cached on disk."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from typing import Any, TypeVar, cast

import numba
from numba.core import event

from .garbage import collector_paused
from .waiting import postpone_bars

Function = TypeVar("Function", bound=Callable[..., Any])


class _Compiling(event.Listener):
    """While numba works, progress bars wait, and so does the garbage collector, which slows it."""

    depth = 0

    def on_start(self, event: Any) -> None:
        self.depth += 1
        if self.depth == 1:
            self.began, self.pause = time.perf_counter(), ExitStack()
            self.pause.enter_context(collector_paused())

    def on_end(self, event: Any) -> None:
        self.depth -= 1
        if self.depth == 0:
            postpone_bars(time.perf_counter() - self.began)
            self.pause.close()


event.register("numba:compiler_lock", _Compiling())


def kernel(function: Function, **options: Any) -> Function:
    """Compile a loop that numpy cannot do quickly.

    Keep it one step long, since Ctrl-C waits for it, and return at most one array. Kernels that
    call each other must share a file, because the cache watches only the caller's file.
    """
    options |= {"error_model": "numpy", "no_cfunc_wrapper": True}  # C never calls it
    try:
        return cast(Function, numba.njit(function, cache=True, **options))
    except RuntimeError:  # nowhere to write the cache, as on a read-only classroom server
        return cast(Function, numba.njit(function, **options))


def threadable_kernel(function: Function) -> Function:
    """A kernel that lets other threads run beside it."""
    return kernel(function, nogil=True)


def summing_kernel(function: Function) -> Function:
    """A threadable kernel that may add in any order, many terms at a stroke. Rounding may vary."""
    return kernel(function, fastmath={"reassoc", "contract"}, nogil=True)


def inlined_kernel(function: Function) -> Function:
    """A kernel that is copied into its callers, because a call would cost as much as its work."""
    return kernel(function, forceinline=True)
