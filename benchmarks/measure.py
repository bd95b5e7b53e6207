"""Timing work in a forked child, which can be stopped, can crash, and has its own peak memory."""

import gc
import multiprocessing
import os
import re
import resource
import signal
import time
import traceback
import warnings
from dataclasses import dataclass, replace
from pathlib import Path

from numba.core.event import install_recorder

MOST_BYTES = 12 * 2**30
LONGEST_SILENCE = 600  # seconds on the clock, for a child that hangs without using the processor
TO_SET_UP = 60  # processor seconds for whatever comes between the stages
GLANCE = 0.5  # seconds between looks at a child's memory, in case it is stopped
ENOUGH, MOST_TURNS = 0.4, 2  # quick work is repeated, since a new child is slow at first


class Effort:
    thorough = False


@dataclass(frozen=True)
class Measure:
    work: str
    data: str = ""
    n: int | None = None
    stage: str = ""
    seconds: float = 0.0  # of the processor
    megabytes: float = 0.0  # the peak, above what was in use before
    outcome: str = "done"  # or "refused", "stopped" or "failed"
    detail: str = ""
    wall_seconds: float | None = None


LOG: list[Measure] = []  # everything so far, for the CSV file


def measure(case, stages, cap, repeat=True):
    """Time each (name, function) that `stages()` yields, giving it `cap` processor seconds.

    Only the functions are timed. A third item is called before each turn, to undo the last one.
    A stage that does not finish is the last.
    """
    cap = 60 if Effort.thorough else cap
    context = multiprocessing.get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=_work, args=(case, stages, cap, repeat, sender))
    child.start()
    sender.close()
    found, silence, usual, peak = [], 0, 0, 0
    try:
        while silence < LONGEST_SILENCE:
            if receiver.poll(GLANCE):
                place, latest = receiver.recv()
                found[place:], silence = [latest] if latest else [], 0
                usual = peak = latest.megabytes if latest else 0
            else:
                silence, peak = silence + GLANCE, max(peak, megabytes("VmHWM", child.pid))
    except EOFError:
        child.join()
    finally:
        child.kill()
        child.join()
    if found and found[-1].outcome == "stopped":
        found[-1] = replace(found[-1], megabytes=peak - usual)
    if child.exitcode not in (0, -signal.SIGPROF):
        found[-1] = replace(found[-1], outcome="failed", detail=f"exit code {child.exitcode}")
    LOG.extend(found)
    return found


def warm_up(prepare):
    """Do some work here, if a child survives it, so that later children have its code loaded."""
    [trial] = measure(Measure("warming up"), lambda: [("call", prepare())], TO_SET_UP, repeat=False)
    if trial.outcome == "done":
        prepare()()
    LOG.pop()


def processor_time():
    """`time.process_time` moves only in whole ticks while a processor timer is set."""
    return sum(resource.getrusage(resource.RUSAGE_SELF)[:2])


def worst(measures):
    """A failure if there is one, or else the slowest; a refusal only if there is nothing else."""
    order = ["refused", "done", "stopped", "failed"]
    return max(measures, key=lambda m: (order.index(m.outcome), m.seconds), default=None)


def megabytes(field, pid="self"):
    """VmRSS is a process's memory now, and VmHWM its peak."""
    found = re.search(rf"{field}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text())
    return int(found[1]) / 1024 if found else 0.0


def _work(case, stages, cap, repeat, sender):
    """Each result is announced as "stopped" beforehand, since a stopped child cannot speak."""
    place = 0

    def allow(stage, seconds):
        signal.setitimer(signal.ITIMER_PROF, seconds)
        so_far = {"seconds": seconds, "megabytes": megabytes("VmRSS"), "outcome": "stopped"}
        sender.send((place, replace(case, stage=stage, **so_far)))

    gc.freeze()  # collecting would copy the parent's pages
    warnings.simplefilter("ignore")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    resource.setrlimit(resource.RLIMIT_AS, (MOST_BYTES, MOST_BYTES))
    stage, began = "", processor_time()
    try:
        allow("", TO_SET_UP)
        for stage, function, *undoing in stages():
            times, peaks, began = [], [], processor_time()
            while not times or (repeat and sum(times) < ENOUGH and len(times) < MOST_TURNS):
                for undo in undoing:
                    undo()
                allow(stage, cap)
                with install_recorder("numba:compile") as compiling:
                    seconds, peak = _once(function)
                if not compiling.buffer:  # that happens once on a machine, so it is not the work
                    times.append(seconds)
                    peaks.append(peak)
            sender.send((place, replace(case, stage=stage, seconds=min(times), megabytes=peaks[0])))
            place += 1
            allow("", TO_SET_UP)
        sender.send((place, None))
    except Exception as error:
        raised_in = traceback.extract_tb(error.__traceback__)[-1]
        stated = type(error) is ValueError and (raised_in.line or "").startswith("raise")
        outcome = "refused" if stated and "/clusterlessons/" in raised_in.filename else "failed"
        ending = {"seconds": processor_time() - began, "detail": repr(error)[:300]}
        sender.send((place, replace(case, stage=stage, outcome=outcome, **ending)))


def _once(function):
    Path("/proc/self/clear_refs").write_text("5")  # forget the peak so far
    before, began, clock = megabytes("VmRSS"), processor_time(), time.perf_counter()
    function()
    seconds = min(processor_time() - began, time.perf_counter() - clock)  # two cores may share it
    return seconds, megabytes("VmHWM") - before
