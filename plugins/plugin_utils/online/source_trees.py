"""A package's source, laid out in a folder of its own for one build."""

from __future__ import annotations

import os
import shutil
import tarfile
import tempfile
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from fnmatch import fnmatch
from pathlib import Path

from ...module_utils.archives import unpack
from ...module_utils.documents import digest_of
from ...module_utils.errors import MaclabError
from ...module_utils.files import MEGABYTE
from ...module_utils.records.files import CachedFile
from ..build.git import Repository
from ..plan.projects import Project
from ..supply.cache import file_sha256
from .download import Downloader

LARGEST_MB, MOST_FILES = 2000, 100_000
# What tools leave in a project, and what a run writes beside an inventory that lies in one.
LEFT_OUT = (".git", ".*_cache", ".tox", "__pycache__", "*.egg-info", ".DS_Store", "*.lock.txt", "roster.txt")
LEFT_OUT_AT_THE_TOP = ("build", "dist", "reports")
GIT_ADVICE = "Check its address and ref, and the controller's network."


@dataclass(frozen=True)
class Tree:
    path: Path
    origin: str  # a SHA-256, a commit or a digest
    variables: dict[str, str] = field(default_factory=dict)  # for its build


@contextmanager
def unpacked(archive: CachedFile, downloader: Downloader) -> Iterator[Tree]:
    path = downloader.cache.path_of(archive)
    with tempfile.TemporaryDirectory() as folder:
        try:
            if zipfile.is_zipfile(path):
                with zipfile.ZipFile(path) as zipped:
                    _require_small(archive.file, [member.file_size for member in zipped.infolist()])
                    zipped.extractall(folder)
            else:
                with tarfile.open(path) as tar:
                    _require_small(archive.file, [member.size for member in tar])
                unpack(path, Path(folder), with_attributes=True)  # Debian 12's Python has no data filter
                _date_to_now(Path(folder))
        except (tarfile.TarError, zipfile.BadZipFile, EOFError) as error:
            raise MaclabError(f"{archive.file} cannot be unpacked: {error}.") from error
        entries = list(Path(folder).iterdir())
        yield Tree(entries[0] if len(entries) == 1 and entries[0].is_dir() else Path(folder), archive.sha256)


@contextmanager
def tree_of(project: Project, locked_origin: str | None, downloader: Downloader) -> Iterator[Tree]:
    if project.kind == "archive":
        name = project.source.partition("?")[0].rpartition("/")[2] or project.name
        with unpacked(downloader.fetch(CachedFile(name, locked_origin or ""), project.source), downloader) as tree:
            yield Tree(tree.path / project.subdirectory, tree.origin)
        return
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(folder, project.name)
        if project.kind == "git":
            repository = Repository(project.source, downloader.sources, GIT_ADVICE)
            origin = locked_origin or repository.fetch(project.ref)
            repository.check_out(origin, copy)
        else:
            origin = _copy_folder(Path(project.source), copy)
        # The copy has no history, from which some builds take their version.
        yield Tree(copy / project.subdirectory, origin, {"SETUPTOOLS_SCM_PRETEND_VERSION": _version(project, origin)})


def _date_to_now(folder: Path) -> None:
    """Some archives date their files to 1970, which no wheel can hold."""
    for path in folder.rglob("*"):
        os.utime(path, follow_symlinks=False)


def _version(project: Project, origin: str) -> str:
    tag = project.ref.removeprefix("v")
    return tag if "." in tag and tag.replace(".", "").isdecimal() else f"0+{origin[:12]}"


def _copy_folder(source: Path, target: Path) -> str:
    """Return a digest of what was copied."""
    files: list[Path] = []
    for parent, folders, names in os.walk(source, followlinks=True):
        patterns = (*LEFT_OUT, *(LEFT_OUT_AT_THE_TOP if parent == str(source) else ()))
        kept = [name for name in (*folders, *names) if not any(fnmatch(name, pattern) for pattern in patterns)]
        folders[:] = [name for name in folders if name in kept and not Path(parent, name, "pyvenv.cfg").exists()]
        files += [Path(parent, name) for name in names if name in kept and Path(parent, name).is_file()]
        if len(files) > MOST_FILES:
            break
    _require_small(str(source), [file.stat().st_size for file in files])
    hashes = {}
    for file in files:
        copy = target / file.relative_to(source)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, copy).chmod(0o755 if file.stat().st_mode & 0o100 else 0o644)
        hashes[str(file.relative_to(source))] = file_sha256(copy)
    return digest_of(hashes)


def _require_small(name: str, sizes: list[int]) -> None:
    if len(sizes) > MOST_FILES or sum(sizes) > LARGEST_MB * MEGABYTE:
        raise MaclabError(f"{name} has over {LARGEST_MB} MB or {MOST_FILES:,} files, which is the limit for a package.")
