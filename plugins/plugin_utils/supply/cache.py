"""The controller's cache: each file once, under its SHA-256."""

from __future__ import annotations

import hashlib
import json
import re
import shutil
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ...module_utils.documents import digest_of
from ...module_utils.files import exclusively, replacing
from ...module_utils.prefix.marks import start_of
from ...module_utils.records.codec import from_json, to_json
from ...module_utils.records.files import CachedFile, CondaPackage, HashedFile, PythonArchive

ARCHIVE_LAYOUT = 1  # raise it when an archive that was packed earlier will no longer do
LOCKS = "turns"  # as earlier releases name it, which may share the cache


@dataclass(frozen=True)
class Cache:
    path: Path

    def path_of(self, file: HashedFile) -> Path:
        return self.path / "files" / file.sha256 / file.file

    def holds(self, file: HashedFile) -> bool:
        """A file is hashed again only when it was touched, not once for every host."""
        path = self.path_of(file)
        if not path.is_file():
            return False
        if start_of(_stamp_path(path)) == _stamp(path).encode():
            return True
        if file_sha256(path) != file.sha256:
            return False
        _write_stamp(path)
        return True

    def add(self, draft: Path, file: HashedFile) -> None:
        """Move in a file that is known to have this hash."""
        path = self.path_of(file)
        path.parent.mkdir(parents=True, exist_ok=True)
        draft.replace(path)
        _write_stamp(path)

    def recorded_files(self) -> list[Path]:
        """Those that we added or checked, each of which has a stamp. The folder may hold other people's too."""
        stored = self.path.glob(f"files/{'[0-9a-f]' * 64}/*")
        return [path for path in stored if path.is_file() and re.fullmatch(rb"\d+ \d+", start_of(_stamp_path(path)))]

    def discard(self, path: Path) -> None:
        with self.locked(path.name):
            path.unlink(missing_ok=True)
            _stamp_path(path).unlink(missing_ok=True)

    def add_copy(self, path: Path) -> CachedFile:
        file = CachedFile(path.name, file_sha256(path))
        with self.locked(path.name) as draft:
            self.add(shutil.copyfile(path, draft), file)
        return file

    def derived(self, name: str, subject: object, make: Callable[[Path], None]) -> CachedFile:
        """The file that `make` writes for this subject. It is made once."""
        note = self.path / "derived" / digest_of([name, subject])
        with self.locked(note.name) as draft:
            noted = re.fullmatch(rb"[0-9a-f]{64}", start_of(note))
            if noted and self.holds(file := CachedFile(name, noted[0].decode())):
                return file
            make(draft)
            self.add(draft, file := CachedFile(name, file_sha256(draft)))
            with replacing(note) as written:
                written.write_text(file.sha256)
        return file

    @contextmanager
    def locked(self, subject: str) -> Iterator[Path]:
        """Wait until no other host or operator works on the subject. Yield a path for the work in progress."""
        key = digest_of(subject)
        # Not the filelock package: it cannot lock a file that another account made.
        with exclusively(self.path / LOCKS / key):
            draft = self.path / LOCKS / f"{key}.part"
            try:
                yield draft
            finally:
                draft.unlink(missing_ok=True)

    def python_archive(self, packages: list[CondaPackage]) -> PythonArchive | None:
        """The one archive that these conda packages were repacked into, if it is here."""
        try:
            archive = from_json(PythonArchive, json.loads(self._archive_note(packages).read_bytes()))
        except (FileNotFoundError, ValueError):
            return None
        return archive if self.holds(archive) else None

    def add_python_archive(self, draft: Path, packages: list[CondaPackage]) -> None:
        archive = PythonArchive("python.tar.gz", file_sha256(draft), packages_digest(packages))
        self.add(draft, archive)
        with replacing(self._archive_note(packages)) as note:
            note.write_text(json.dumps(to_json(archive)))

    def _archive_note(self, packages: list[CondaPackage]) -> Path:
        return self.path / "pythons" / f"{packages_digest(packages)}-{ARCHIVE_LAYOUT}.json"


def packages_digest(packages: list[CondaPackage]) -> str:
    return digest_of(sorted(package.sha256 for package in packages))


def file_sha256(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def is_web_page(path: Path) -> bool:
    with path.open("rb") as stream:
        return bool(re.search(rb"<!doctype html|<html", stream.read(1024), re.IGNORECASE))


def _stamp(path: Path) -> str:
    status = path.stat()
    return f"{status.st_size} {status.st_ctime_ns}"


def _stamp_path(path: Path) -> Path:
    return path.with_name(f".{path.name}.checked")


def _write_stamp(path: Path) -> None:
    with replacing(_stamp_path(path)) as draft:
        draft.write_text(_stamp(path))
