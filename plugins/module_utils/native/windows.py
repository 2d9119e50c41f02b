"""Windows. posix.py has the same names, and says what they are for."""

from __future__ import annotations

import ctypes
import inspect
import msvcrt
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Container, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO, Any

from ..scripts import windows_guard
from .launcher import python_folder_of

assert sys.platform == "win32"

HAS_LINKS = CAN_LOCK_FOLDERS = False
PYTHON, RUNTIME_PYTHON, SITE_PACKAGES, LIBRARIES = "python.exe", "python.exe", "Lib/site-packages", "Library/bin"
BASE_PYTHON = "env"  # a program's DLLs must lie beside it, so the wheels go into that Python itself
NO_FOLLOWING = 0
RENAME_SECONDS, PAUSE_SECONDS = 10, 0.1
DELETE, SHARE_ALL, OPEN_EXISTING, SHARING_VIOLATION = 0x10000, 7, 3, 32


def is_root() -> bool:
    """An administrator is no account that can hand work to another."""
    return False


def program(path: Path) -> Path:
    return path if path.suffix.lower() == ".exe" else Path(f"{path}.exe")


def lock(stream: IO[Any], *, waits: bool) -> None:
    while True:
        try:
            return msvcrt.locking(stream.fileno(), msvcrt.LK_NBLCK, 1)
        except PermissionError as error:
            if not waits:
                raise BlockingIOError from error
            time.sleep(PAUSE_SECONDS)


def replace(draft: Path, path: Path) -> None:
    """An open file cannot be replaced, and Defender opens each new one."""
    deadline = time.monotonic() + RENAME_SECONDS
    while time.monotonic() < deadline:
        with suppress(PermissionError):
            os.replace(draft, path)
            return
        time.sleep(PAUSE_SECONDS)
    os.replace(draft, path)


def alias(path: Path, target: Path) -> None:
    os.link(path.parent / target, path)


def link_target(link: Path) -> str | None:
    """Empty for one that is damaged."""
    if not link.is_dir():
        return None
    folder = python_folder_of(link)
    return folder.parent.relative_to(link.parent).as_posix() if folder and link.parent in folder.parents else ""


def has_mode(path: str, mode: int) -> bool:
    """Files have the prefix's access list instead."""
    return True


def changed_at(status: os.stat_result) -> int:
    """Its ctime is when it was made. This one can be set back, and then only an audit sees the change."""
    return status.st_mtime_ns


def is_ordinary_folder(status: os.stat_result) -> bool:
    return True


def entries_of(folder: str, ignored: Container[str]) -> list[tuple[str, os.stat_result]]:
    with os.scandir(folder) as listing:
        return [(entry.name, entry.stat(follow_symlinks=False)) for entry in listing if entry.name not in ignored]


def has_open_files(folder: Path) -> bool:
    kernel = ctypes.WinDLL("kernel32", use_last_error=True)
    for path in (os.path.join(parent, name) for parent, _, names in os.walk(folder) for name in names):
        handle = kernel.CreateFileW(path, DELETE, SHARE_ALL, None, OPEN_EXISTING, 0, None)
        if handle != -1:
            kernel.CloseHandle(ctypes.c_void_p(handle))
        elif ctypes.get_last_error() == SHARING_VIOLATION:
            return True
    return False


def make_temporary_folder(prefix: str, parent: str | None) -> Path:
    """mkdtemp would close it to all but administrators, and so to the checks. The user's own is private already."""
    folder = Path(parent or tempfile.gettempdir(), prefix + os.urandom(4).hex())
    folder.mkdir()
    return folder


def bare_variables(scratch: Path) -> Mapping[str, str]:
    root, own = os.environ["SYSTEMROOT"], ("TEMP", "TMP", "USERPROFILE", "APPDATA", "LOCALAPPDATA")
    return {"SYSTEMROOT": root, "PATH": rf"{root}\System32", **dict.fromkeys(own, str(scratch))}


def unprivileged(command: Sequence[str | Path]) -> Sequence[str | Path]:
    os.stat(command[0])  # the guard's own start would hide that it is missing
    return [sys.executable, "-I", "-B", "-c", inspect.getsource(windows_guard), *command]


def kill(child: subprocess.Popen[bytes]) -> None:
    """A guard takes its children along. Any others end with the SSH command."""
    child.kill()
