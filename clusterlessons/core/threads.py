"""Using a second core, for work that numpy and kernels do without Python's lock."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator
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
