"""The node's cache of files, by SHA-256. Nothing enters or leaves it unchecked."""

from __future__ import annotations

import hashlib
from pathlib import Path

from ..errors import MaclabError
from ..files import HASHED_BLOCK_BYTES, replacing, sha256_of
from ..records.files import HashedFile


def stored_path(cache: Path, file: HashedFile) -> Path:
    return cache.joinpath(file.sha256, file.file)


def lacking(cache: Path, files: list[HashedFile]) -> list[HashedFile]:
    """The files that are absent or, once none is, those that are damaged. So an upgrade hashes the cache only once."""
    absent = [file for file in files if not stored_path(cache, file).is_file()]
    return absent or [file for file in files if sha256_of(stored_path(cache, file)) != file.sha256]


def admit(cache: Path, incoming: Path, files: list[HashedFile]) -> list[HashedFile]:
    """Take in the files that the controller sent, and return the others."""
    sent = {file.sha256: path for file in files if (path := incoming / file.sha256).is_file()}
    # The largest first, so that each copy fits in the room that the one before has left.
    for sha256, path in sorted(sent.items(), key=lambda item: -item[1].stat().st_size):
        for file in (file for file in files if file.sha256 == sha256):  # one content may have two names
            _store_copy(path, cache, file)
        path.unlink()
    return [file for file in files if file.sha256 not in sent]


def _store_copy(sent: Path, cache: Path, file: HashedFile) -> None:
    """The login user can still write to what was sent, so it is the bytes of the copy that are checked."""
    with replacing(stored_path(cache, file)) as draft:
        found = _copy_and_hash(sent, draft)
        if found != file.sha256:
            raise MaclabError(
                f"{file.file} arrived with SHA-256 {found}, not {file.sha256}, and was refused.",
                "Run again to send it anew.",
            )


def _copy_and_hash(source: Path, target: Path) -> str:
    digest = hashlib.sha256()
    with source.open("rb") as reader, target.open("wb") as writer:
        while block := reader.read(HASHED_BLOCK_BYTES):
            digest.update(block)
            writer.write(block)
    return digest.hexdigest()
