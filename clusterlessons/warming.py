"""Compiling every method's inner loops in the background, so that nobody waits for them later."""

import subprocess
import sys
from threading import Thread


def compile_ahead() -> None:
    """Start another process that runs each method once, which leaves its loops in numba's cache.

    It ends by itself. If it fails, each method is compiled when it is first used, as usual.
    """
    command = [sys.executable, "-P", "-m", __name__]  # -P: a learner's own files shadow nothing
    quiet = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.DEVNULL)
    Thread(target=subprocess.run, args=[command], kwargs=quiet, daemon=True).start()


def run_every_method() -> None:
    from .algorithms.catalog import catalog  # slow to load, and only the other process needs it
    from .data.datasets import blobs
    from .evaluation.comparison.contest import cluster, takes

    X, _ = blobs(300)
    # The course and the gallery of methods begin with those that take k, so start at the other end.
    for name in sorted(catalog, key=lambda name: (not takes(name, "k"), name), reverse=True):
        cluster(name, X, k=3)


if __name__ == "__main__":
    run_every_method()
