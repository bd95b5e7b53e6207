"""Opening the course in JupyterLab: the work behind `clusterlessons start`."""

import os
from pathlib import Path

from .core.words import counted
from .course import FIRST_CHAPTER, copy_course
from .warming import compile_ahead

LAB_OPTIONS = [
    f"--LabApp.default_url=/lab/tree/{FIRST_CHAPTER.as_posix()}",
    "--allow-root",  # in a container there is often no other user
    # JupyterLab would otherwise go online for news, updates and extensions.
    "--LabApp.news_url=None",
    "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    "--LabApp.extension_manager=readonly",
]


def start(folder: Path, launch: bool, lab_options: list[str]) -> int:
    try:
        copied, kept = copy_course(folder)
    except OSError as error:
        raise ValueError(f"Cannot write to {error.filename}: {error.strerror}.") from None
    untouched = f", and left your {len(kept)} as they were" if kept else ""
    print(
        f"Copied {counted(len(copied), 'notebook')} to {folder.resolve()}{untouched}.", flush=True
    )
    if launch:
        from jupyterlab.labapp import LabApp  # slow to load

        compile_ahead()
        os.chdir(folder)
        LabApp.launch_instance([*LAB_OPTIONS, *lab_options])
    return 0
