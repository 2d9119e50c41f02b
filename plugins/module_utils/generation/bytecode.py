"""Python's caches, which users cannot write here. Compiling them is the longest part of a build."""

from __future__ import annotations

import os
import re
import shutil
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from ..prefix.layout import Generation
from ..process import run
from .wheels import INSTALL_SECONDS, isolated_environment

# A third of the source, which no job imports.
RARELY_IMPORTED = re.compile(r"(pip|external|pygments/lexers|.*/(tests|f2py|examples))/|.*_test\.py$")
FILES_A_COMMAND = 300  # well within the 256 kB of arguments that old Macs take
MOST_COMPILERS = 4  # each takes up to 50 MB


def compile_bytecode(generation: Generation, python: list[str], scratch: Path, donor: Generation | None) -> None:
    """`donor` has the caches of most of the same files."""
    target = generation.site_packages
    borrowed = _borrow(donor.path / target.relative_to(generation.path), target) if donor else set()
    # Given the folder, compileall would also hand its workers each of TensorFlow's ten thousand headers.
    sources = [
        str(path)
        for path in target.rglob("*.py")
        if path not in borrowed and not RARELY_IMPORTED.match(str(path)[len(str(target)) + 1 :])
    ]

    def compile_from(start: int) -> None:
        # Some wheels ship files that are not meant to compile, so the status says nothing.
        command = [*python, "-m", "compileall", "-qq", *sources[start : start + FILES_A_COMMAND]]
        run(command, INSTALL_SECONDS, cwd=scratch, env=isolated_environment(scratch))

    with ThreadPoolExecutor(MOST_COMPILERS) as pool:
        list(pool.map(compile_from, range(0, len(sources), FILES_A_COMMAND)))


def _borrow(source: Path, target: Path) -> set[Path]:
    """Copies, so that generations share no file. A cache holds for its source's size and time."""
    borrowed = set()
    for folder in (parent for parent, folders, _ in os.walk(source) if "__pycache__" in folders):
        old, new = Path(folder), target / Path(folder).relative_to(source)
        for cache in os.listdir(old / "__pycache__"):
            name = f"{cache.partition('.')[0]}.py"
            with suppress(FileNotFoundError):
                if (old / name).read_bytes() == (new / name).read_bytes():
                    (new / "__pycache__").mkdir(exist_ok=True)
                    shutil.copyfile(old / "__pycache__" / cache, new / "__pycache__" / cache)
                    os.utime(new / name, ns=((old / name).stat().st_mtime_ns,) * 2)
                    borrowed.add(new / name)
    return borrowed
