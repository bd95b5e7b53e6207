"""Using a second core, for work that numpy and kernels do without Python's lock."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any, TypeVar

Result = TypeVar("Result")
AHEAD = 2


def map_ahead(function: Callable[..., Result], *arguments: Iterable[Any]) -> Iterator[Result]:
    """Like `map`, but the next results are being made meanwhile. Only so many are ever held."""
    begun = deque[Future[Result]]()
    with ThreadPoolExecutor(AHEAD) as pool:
        for each in zip(*arguments):
            begun.append(pool.submit(function, *each))
            if len(begun) > AHEAD:
                yield begun.popleft().result()
        while begun:
            yield begun.popleft().result()


def on_two_cores(work: Callable[[Any], None], parts: Sequence[Any]) -> None:
    """Do each part, in any order. Starting threads for a single part would only take time."""
    list(map_ahead(work, parts) if len(parts) > 1 else map(work, parts))
