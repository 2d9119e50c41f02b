"""An interpreter that the node already has, which the operator wants TensorFlow on."""

from __future__ import annotations

import json
import os
import stat
from pathlib import Path

from ..documents import Json
from ..errors import MaclabError
from ..process import output_of
from .apple_tools import developer_folder, is_mac

APPLE_STUB = "/usr/bin/python3"
ASK = "import json, platform, sys; print(json.dumps([platform.python_version(), platform.machine(), sys.path]))"
MAC_ADMINISTRATORS = 80
ANSWER_SECONDS = 60


def describe_interpreter(path: str) -> Json:
    """Return its version and architecture, or the `problem` that makes it useless."""
    if not os.path.isabs(path):
        return {"problem": "It must be an absolute path."}
    if is_mac() and os.path.realpath(path) == APPLE_STUB and not os.path.exists(f"{developer_folder()}{APPLE_STUB}"):
        return {"problem": "It is Apple's stub, which only offers to install the Command Line Tools."}
    try:
        answer = output_of([path, "-E", "-s", "-B", "-c", ASK], ANSWER_SECONDS, cwd="/")
        version, machine, libraries = json.loads(answer.rstrip().rpartition("\n")[2])
    except (MaclabError, ValueError, TypeError) as error:
        return {"problem": f"It does not answer as a Python does: {error}"}
    return {"version": version, "machine": machine, "user_writable": _writable_by_users([path, *libraries])}


def _writable_by_users(paths: list[str]) -> bool:
    """Whether anyone but an administrator could change these, or a folder above them."""
    given = [Path(path) for path in paths if os.path.isabs(path) and os.path.exists(path)]
    places = {place for path in given for form in (path, path.resolve()) for place in (form, *form.parents)}
    trusted_groups = (0, MAC_ADMINISTRATORS) if is_mac() else (0,)
    return any(
        status.st_uid
        or (status.st_mode & stat.S_IWOTH and not status.st_mode & stat.S_ISVTX)
        or (status.st_mode & stat.S_IWGRP and status.st_gid not in trusted_groups)
        for status in map(os.stat, places)
    )
