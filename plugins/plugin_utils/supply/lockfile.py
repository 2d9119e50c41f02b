"""The lock of one stack: names, versions and SHA-256s, and no address."""

from __future__ import annotations

import re
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path

from ...module_utils.documents import DamagedDocumentError, Json, digest_of, read_document, write_document
from ...module_utils.errors import MaclabError
from ..plan.stack import Stack

FORMAT = 1
SUFFIX = ".lock.txt"  # Ansible parses every file in an inventory's folder, bar a few endings such as .txt
PLAIN = r"\w[\w.+!-]*"
ENTRY_FIELDS = {"name": PLAIN, "version": PLAIN, "file": PLAIN, "sha256": r"[0-9a-f]{64}"}
WAY_OUT = "Restore it from version control, or make it anew with the lock playbook."


@dataclass(frozen=True)
class Lock:
    stack: Stack
    python: list[Json]  # conda packages, each also with its `subdir`; empty when the node's own interpreter is used
    wheels: list[Json]
    python_package: Json | None = None  # python.org's installer, where conda-forge has no Python

    @property
    def files(self) -> list[Json]:
        return [*self.python, *([self.python_package] if self.python_package else []), *self.wheels]

    @property
    def digest(self) -> str:
        return digest_of(sorted(file["sha256"] for file in self.files))

    @property
    def versions(self) -> dict[str, str]:
        interpreter = [package for package in self.files if package["name"] == "python"]
        return {file["name"]: file["version"] for file in [*interpreter, *self.wheels]}

    @property
    def listing(self) -> str:
        return "".join(f"{file['file']} {file['sha256'][:12]}\n" for file in self.files)

    def save(self, path: Path) -> None:
        write_document(path, {"format": FORMAT, **asdict(self)})


def lock_path(lock_dir: Path, stack: Stack) -> Path:
    return lock_dir / f"{stack.name}{SUFFIX}"


def load_lock(path: Path) -> Lock:
    if re.search(rb"^<{7} ", path.read_bytes(), re.MULTILINE):
        raise DamagedDocumentError(f"The lock {path} has merge-conflict markers.", "Keep one side of it, whole.")
    try:
        document = read_document(path, "lock", FORMAT)
        lock = Lock(Stack(**document["stack"]), document["python"], document["wheels"], document["python_package"])
        for entry in lock.files:
            _check_entry(entry)
    except DamagedDocumentError as error:
        raise DamagedDocumentError(*error.args, WAY_OUT) from error
    except (KeyError, TypeError, ValueError) as error:
        raise DamagedDocumentError(f"The lock {path} is damaged: {error!r}.", WAY_OUT) from error
    return lock


def closest_relative(lock_dir: Path, stack: Stack) -> Path | None:
    """The lock whose versions a new one starts from, so that adding a package upgrades nothing else."""
    distances = {}
    for path in sorted(lock_dir.glob(f"{stack.family}-*{SUFFIX}")):
        with suppress(MaclabError):  # the hosts that use a damaged lock report it
            distances[path] = len(set(load_lock(path).stack.packages) ^ set(stack.packages))
    return min(distances, key=distances.__getitem__, default=None)


def _check_entry(entry: Json) -> None:
    """These become paths and lines of a requirements file."""
    for key, pattern in ENTRY_FIELDS.items():
        if not re.fullmatch(pattern, entry[key]):
            raise ValueError(f"{key} is {entry[key]!r}")
