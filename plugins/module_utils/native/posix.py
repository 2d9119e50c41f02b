"""macOS and Linux. windows.py has the same names."""

from __future__ import annotations

import fcntl
import os
import signal
import subprocess
import tempfile
from collections.abc import Container, Mapping, Sequence
from pathlib import Path
from typing import IO, Any

HAS_LINKS = CAN_LOCK_FOLDERS = True
# Below a conda package's or an environment's folder.
PYTHON, RUNTIME_PYTHON, SITE_PACKAGES, LIBRARIES = "bin/python", "bin/python3", "lib/python*/site-packages", "lib"
BASE_PYTHON = "python"  # the folder of a generation that the lock's Python lies in
NO_FOLLOWING = os.O_NOFOLLOW


def is_root() -> bool:
    return os.geteuid() == 0


def program(path: Path) -> Path:
    return path


def lock(stream: IO[Any], *, waits: bool) -> None:
    """Raise BlockingIOError if another process has it."""
    fcntl.flock(stream, fcntl.LOCK_EX | (0 if waits else fcntl.LOCK_NB))


def replace(draft: Path, path: Path) -> None:
    draft.replace(path)


def alias(path: Path, target: Path) -> None:
    """Another name for a file. A relative target counts from the name's folder."""
    path.symlink_to(target)


def link_target(link: Path) -> str | None:
    """Of `current` or `previous`. None if something else is there, or nothing."""
    return os.readlink(link) if link.is_symlink() else None


def has_mode(path: str, mode: int) -> bool:
    return os.stat(path).st_mode & 0o777 == mode


def changed_at(status: os.stat_result) -> int:
    return status.st_ctime_ns


def is_ordinary_folder(status: os.stat_result) -> bool:
    """Neither closed to users, nor open to their changes."""
    return status.st_mode & 0o027 == 0o005


def entries_of(folder: str, ignored: Container[str]) -> list[tuple[str, os.stat_result]]:
    # Listed by its descriptor, so that the kernel does not walk the whole path again for each file.
    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY)
    try:
        names = sorted(os.listdir(descriptor))  # as a receipt has them, which is then read in one sweep
        return [(name, os.lstat(name, dir_fd=descriptor)) for name in names if name not in ignored]
    finally:
        os.close(descriptor)


def has_open_files(folder: Path) -> bool:
    """Such as would keep it from being removed. Here none does."""
    return False


def make_temporary_folder(prefix: str, parent: str | None) -> Path:
    return Path(tempfile.mkdtemp(prefix=prefix, dir=parent))


def bare_variables(scratch: Path) -> Mapping[str, str]:
    return {"PATH": "/usr/bin:/bin", "HOME": str(scratch), "TMPDIR": str(scratch)}


def unprivileged(command: Sequence[str | Path]) -> Sequence[str | Path]:
    """Here root hands such work to another account."""
    return command


def kill(child: subprocess.Popen[bytes]) -> None:
    """With all that it has started."""
    os.killpg(child.pid, signal.SIGKILL)
