"""The packages in the controller's cache that no lock names, and that no node's generation was built from."""

from __future__ import annotations

import re
from pathlib import Path

from ...module_utils.errors import MaclabError
from ...module_utils.records.files import HashedFile
from . import bytecode
from .cache import Cache
from .lockfile import SUFFIX, load_lock
from .runtimes import all_runtimes

PACKAGES = (".whl", ".conda", ".tar.bz2", "python.tar.gz", bytecode.FILE_NAME)


def unneeded_packages(cache: Cache, lock_dir: Path, on_nodes: set[str]) -> list[Path]:
    """A damaged lock stops it. No TensorFlow for a Mac's NVIDIA GPU goes: it may have taken hours, or be a vendor's."""
    paths = [path for path in lock_dir.glob(f"*{SUFFIX}") if re.search(r"-tf|^(ray|cuda_toolkit|cudnn)-", path.name)]
    if not paths:
        raise MaclabError(f"{lock_dir} has no lock, so the cache is left as it is.")
    locks, runtimes = list(map(load_lock, paths)), all_runtimes().values()
    pythons = [*(lock.python for lock in locks), *(runtime.python for runtime in runtimes)]
    needed: list[HashedFile] = [
        *(file for lock in locks for file in lock.files),
        *(file for runtime in runtimes for file in runtime.python),
        *(file for runtime in runtimes for file in (runtime.installer, runtime.virtualenv)),
        *filter(None, map(cache.python_archive, pythons)),
    ]
    notes = (path for folder in ("toolchains", "builds") for path in cache.path.glob(f"{folder}/*.json"))
    of_builds = (re.findall(r"[0-9a-f]{64}", path.read_text("utf-8", "replace")) for path in notes)
    hashes = on_nodes.union((file.sha256 for file in needed), *of_builds)
    stored = (path for path in cache.recorded_files() if path.name.endswith(PACKAGES))
    return sorted(path for path in stored if path.parent.name not in hashes and not _is_precious(path.name))


def _is_precious(name: str) -> bool:
    return name.startswith(("tensorflow-0.", "tensorflow-1.", "tensorflow_gpu-")) and "manylinux" not in name
