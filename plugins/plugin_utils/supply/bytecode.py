"""A lock's bytecode, compiled once for all its nodes by a controller that can run their Python."""

from __future__ import annotations

import json
import platform
import re
import shutil
import subprocess
import tarfile
import time
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Timer
from typing import NamedTuple

from ...module_utils.errors import MaclabError
from ...module_utils.files import BLOCK_BYTES
from ...module_utils.generation.bytecode import COMPILERS, skipped_sources
from ...module_utils.records.files import CachedFile
from ...module_utils.records.lock import Lock
from ...module_utils.records.versions import series
from ...module_utils.scripts import compile_wheels
from ...module_utils.temporary import remove_abandoned, temporary_folder
from ..plan.platforms import platform_of
from .cache import Cache
from .worker_process import require_libraries

FILE_NAME = "bytecode.gz"
COMPILE_SECONDS = 300  # after which the nodes do it
OLDEST_PYTHON = (3, 7)  # earlier ones lay a cache out otherwise
NEEDED_TO_COMPILE = re.compile(
    r"bin/python3 | lib/lib(python|crypto|z)[\d.] | lib/python[\d.]+/(?!site-packages|config-|ensurepip|idlelib|test/)",
    re.VERBOSE,
)
DATA_FOLDER = re.compile(r"^[^/]+\.data/(purelib|platlib)/")  # what a wheel has there goes to site-packages too


class Source(NamedTuple):
    wheel: str  # its path
    member: str
    name: str  # in site-packages


def can_compile(lock: Lock) -> bool:
    is_our_platform = lock.stack.platform == platform_of(platform.system(), platform.machine())
    return is_our_platform and bool(lock.python) and series(lock.stack.python) >= OLDEST_PYTHON


def bytecode_of(cache: Cache, lock: Lock) -> CachedFile:
    """The cache must hold the lock's files."""
    python = cache.python_archive(lock.python)
    assert python
    wheels = list(map(cache.path_of, lock.wheels))
    return cache.derived(FILE_NAME, lock.digest, lambda draft: pack_bytecode(cache.path_of(python), wheels, draft))


def pack_bytecode(python_archive: Path, wheels: list[Path], target: Path) -> None:
    require_libraries({"isal": "isal"})
    sources = [source for wheel in wheels for source in _sources_in(wheel)]
    shares = [sources[start::COMPILERS] for start in range(COMPILERS)]
    remove_abandoned()
    with temporary_folder() as scratch, ThreadPoolExecutor(COMPILERS) as pool:
        python = unpack_compiler(python_archive, scratch / "python")
        parts = [scratch / f"part-{number}" for number in range(COMPILERS)]
        list(pool.map(_compile, [python] * COMPILERS, shares, parts))
        with target.open("wb") as packed:
            for part in parts:  # gzip's streams may follow each other
                packed.write(part.read_bytes())


def _sources_in(wheel: Path) -> list[Source]:
    """Those that every node compiles. A node adds what only some packages need."""
    skipped = skipped_sources(needed=set())
    with zipfile.ZipFile(wheel) as archive:
        names = {member: DATA_FOLDER.sub("", member) for member in archive.namelist() if member.endswith(".py")}
    return [Source(str(wheel), member, name) for member, name in names.items() if not skipped.match(name)]


def unpack_compiler(archive: Path, folder: Path) -> Path:
    """Enough of one of our Python archives, whose members were checked as it was packed. Return the program."""
    from isal.igzip import IGzipFile  # a controller that only uses its cache may lack it

    with IGzipFile(archive) as unzipped, tarfile.TarFile(fileobj=unzipped) as tar:
        tar.extraction_filter = getattr(tarfile, "data_filter", None)  # Debian 12's Python has none
        tar.extractall(folder, (member for member in tar if NEEDED_TO_COMPILE.match(member.name)))
    return folder / "bin/python3"


def _compile(python: Path, share: list[Source], part: Path) -> None:
    """Nothing is imported, so none of the wheels' code runs."""
    from isal.igzip import IGzipFile

    listing = part.with_suffix(".json")
    listing.write_text(json.dumps(share), encoding="utf-8")
    command = [str(python), "-I", "-S", "-B", compile_wheels.__file__, str(listing)]
    started = time.monotonic()
    with (
        subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env={}) as compiler,
        IGzipFile(part, "wb", compresslevel=2, mtime=0) as zipped,
    ):
        assert compiler.stdout
        deadline = Timer(COMPILE_SECONDS, compiler.kill)
        deadline.start()
        try:
            shutil.copyfileobj(compiler.stdout, zipped, BLOCK_BYTES)
        finally:
            deadline.cancel()
    if compiler.returncode and time.monotonic() - started >= COMPILE_SECONDS:
        raise MaclabError(f"The lock's Python did not finish in {COMPILE_SECONDS} seconds.")
    if compiler.returncode:
        raise MaclabError(f"The lock's Python exited with status {compiler.returncode}.")
