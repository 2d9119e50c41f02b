"""Python's caches, which users cannot write here. Compiling them is the longest part of a build."""

from __future__ import annotations

import gzip
import json
import os
import re
import struct
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from pathlib import Path

from ..files import sha256_of
from ..process import run
from .wheels import INSTALL_SECONDS, isolated_environment

# In any package. A file that is not compiled here still works: each process that imports it compiles it anew.
RARELY_IMPORTED = r"(pip|external|pygments/lexers|tensorflow/include|.*/(tests|f2py|examples))/|.*_test\.py$"
# What comes with TensorFlow, and neither its import nor Keras's fit loads.
UNUSED_BY_TENSORFLOW = (
    r"tensorboard/(_vendor|backend|uploader)/",
    r"tensorflow/python/framework/test_ops\.py",
)
# The same, by the package whose use has them compiled after all.
UNUSED_UNLESS_NEEDED = {
    "jax": r"keras/src/backend/jax/",
    "libclang": r"clang/",
    "markdown": r"markdown/",
    "openvino": r"keras/src/backend/openvino/",
    "setuptools": r"setuptools/",
    "torch": r"keras/src/backend/torch/",
    "werkzeug": r"werkzeug/",
    "wheel": r"wheel/",
}
# These require such packages, and import them only for their own commands, or never.
TENSORFLOWS_OWN = re.compile(r"(tensorflow(_cpu|_gpu|_macos|_metal)?|tensorboard|astunparse)-", re.IGNORECASE)
REQUIREMENT = re.compile(r"^Requires-Dist: *([\w.-]+)(?!.*\bextra\b)", re.MULTILINE)
COMPILERS = min(4, os.cpu_count() or 1)  # each takes up to 50 MB


def compile_bytecode(
    site_packages: Path, python: list[str], scratch: Path, compiled: set[str], sent: Path | None = None
) -> None:
    """`compiled` names the sources that have their cache. Nothing is imported, so none of the wheels' code runs."""
    sources = [name for name in sources_to_compile(site_packages) if name not in compiled and name.isprintable()]
    if sent:
        written = set(_write_caches(sent, site_packages, set(sources)))
        sources = [name for name in sources if name not in written]
    count = min(COMPILERS, len(sources))

    def compile_share(number: int) -> None:
        listing = scratch / f"sources-{number}"
        listing.write_bytes(b"".join(os.fsencode(f"{site_packages}/{name}\n") for name in sources[number::count]))
        # -S, as a conda environment's Python would run the wheels' .pth files.
        command = [*python, "-S", "-m", "compileall", "-qq", "-i", str(listing)]
        # Some wheels ship files that are not meant to compile, so the status says nothing.
        run(command, INSTALL_SECONDS, cwd=scratch, env=isolated_environment(scratch))

    with ThreadPoolExecutor(COMPILERS) as pool:
        list(pool.map(compile_share, range(count)))


def _write_caches(sent: Path, site_packages: Path, sources: set[str]) -> Iterator[str]:
    """From what scripts/compile_wheels.py made. Yield the sources that were as it saw them, and now have a cache."""
    with gzip.open(sent) as stream:
        for line in stream:
            name, sha256, file_name, length = json.loads(line)
            cache, source = bytearray(stream.read(length)), f"{site_packages}/{name}"
            if name not in sources or sha256_of(source) != sha256:  # two wheels may have one name
                continue
            struct.pack_into("<I", cache, 8, int(os.stat(source).st_mtime))  # a cache holds for its source's time
            folder = f"{os.path.dirname(source)}/__pycache__"
            if not os.path.isdir(folder):
                os.mkdir(folder)
            with suppress(FileExistsError), open(f"{folder}/{os.path.basename(file_name)}", "xb") as written:
                written.write(cache)
                yield name


def skipped_sources(needed: set[str]) -> re.Pattern[str]:
    unused = [pattern for package, pattern in UNUSED_UNLESS_NEEDED.items() if package not in needed]
    return re.compile("|".join([RARELY_IMPORTED, *UNUSED_BY_TENSORFLOW, *unused]))


def sources_to_compile(site_packages: Path) -> Iterator[str]:
    skipped = skipped_sources(_needed_packages(site_packages))
    for parent, folders, files in os.walk(site_packages):
        folder = f"{parent}/"[len(str(site_packages)) + 1 :].replace(os.sep, "/")
        folders[:] = [name for name in folders if not skipped.match(f"{folder}{name}/")]
        yield from (folder + name for name in files if name.endswith(".py") and not skipped.match(folder + name))


def _needed_packages(site_packages: Path) -> set[str]:
    """Keras's other back ends that are installed, and whatever a package other than TensorFlow's own requires."""
    needed = {name for name in ("jax", "openvino", "torch") if (site_packages / name).is_dir()}
    for metadata in site_packages.glob("*.dist-info/METADATA"):
        if not TENSORFLOWS_OWN.match(metadata.parent.name):
            needed.update(map(str.lower, REQUIREMENT.findall(metadata.read_text("utf-8", "replace"))))
    # An older TensorFlow imports distutils, and setuptools steps in for that.
    start = site_packages / "tensorflow/__init__.py"
    if not start.is_file() or re.search(rb"import (distutils|setuptools)", start.read_bytes()):
        needed.add("setuptools")
    return needed
