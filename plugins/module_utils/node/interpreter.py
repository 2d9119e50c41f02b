"""An interpreter that the node already has, which the operator wants TensorFlow on."""

from __future__ import annotations

import os
import stat
from pathlib import Path

from ..documents import Json
from ..errors import MaclabError
from ..process import output_of, run

APPLE_STUB = "/usr/bin/python3"
XCODE_SELECT = "/usr/bin/xcode-select"
ASK = "import platform; print(platform.python_version() + ' ' + platform.machine())"
ANSWER_SECONDS = 60


def describe_interpreter(path: str) -> Json:
    """Return its version and architecture, or the `problem` that makes it useless."""
    if not os.path.isabs(path):
        return {"problem": "It must be an absolute path."}
    if _is_apple_stub(path):
        return {"problem": "It is Apple's stub, which only offers to install the Command Line Tools."}
    try:
        version, machine = output_of([path, "-E", "-s", "-B", "-c", ASK], ANSWER_SECONDS, cwd="/").split()[-2:]
    except (MaclabError, ValueError) as error:
        return {"problem": f"It does not answer as a Python does: {error}"}
    return {"version": version, "machine": machine, "user_writable": _writable_by_users(Path(path))}


def _is_apple_stub(path: str) -> bool:
    if os.path.realpath(path) != APPLE_STUB or not os.path.exists(XCODE_SELECT):
        return False
    developer_folder = run([XCODE_SELECT, "-p"], ANSWER_SECONDS).stdout.strip()
    return not (developer_folder and os.path.exists(developer_folder + APPLE_STUB))


def _writable_by_users(path: Path) -> bool:
    real = path.resolve()
    statuses = [place.stat() for place in (*path.parents, real, *real.parents)]
    return any(
        status.st_uid or (status.st_mode & stat.S_IWOTH and not status.st_mode & stat.S_ISVTX) for status in statuses
    )
