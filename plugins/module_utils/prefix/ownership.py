"""The node's own receipt: what each role owns outside the generations, and the inputs that it was given."""

from __future__ import annotations

import hashlib
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ..documents import DamagedDocumentError, Json, read_document, write_document
from ..errors import name_is_taken
from ..files import sha256_of
from ..native.current import native
from .layout import Prefix
from .marks import is_enrolled

FORMAT = 1
MODE = 0o644  # of the files that are ours alone
PROGRAM_MODE = 0o755


def owned(prefix: Prefix, subject: str) -> Json:
    record: Json = _load(prefix).get(subject, {})
    return record


def record_owned(prefix: Prefix, subject: str, record: Any) -> None:
    document = _load(prefix)
    if document.get(subject, {}) != record or receipt_drift(prefix):
        require_our_receipts(prefix)
        for path in prefix.receipts:
            write_document(path, {**document, subject: record})


def require_our_receipts(prefix: Prefix) -> None:
    if (present := list(filter(os.path.lexists, prefix.receipts))) and not is_enrolled(prefix):
        raise name_is_taken(present)


def receipt_drift(prefix: Prefix) -> list[str]:
    """0.1.0 wrote no receipt until there was something to put in it, such as the shell's set-up."""
    main, spare = prefix.receipts
    signs = (main, spare, prefix.path / "environment.sh", prefix.path / "own_environment.py")
    if is_enrolled(prefix) and any(path.exists() for path in signs) and not _read(main):
        return [f"{main} is damaged or gone"]
    return []


@contextmanager
def adding(prefix: Prefix, subject: str, *paths: Path) -> Iterator[None]:
    """Around another's installer: those of the paths that it makes are ours. Noted first, in case we are killed."""
    note_new_folders(prefix, *(path.parent for path in paths))
    added = owned(prefix, "added")
    ours = sorted({*added.get(subject, []), *(str(path) for path in paths if not os.path.lexists(path))})
    record_owned(prefix, "added", {**added, subject: ours})
    try:
        yield
    finally:
        record_owned(prefix, "added", {**added, subject: list(filter(os.path.lexists, ours))})


def note_new_folders(prefix: Prefix, *folders: Path) -> None:
    """Uninstalling removes these only if they are empty."""
    new = {str(path) for folder in folders for path in (folder, *folder.parents) if not os.path.lexists(path)}
    if new:
        record_owned(prefix, "folders", {"new": sorted({*owned(prefix, "folders").get("new", []), *new})})


def hashes_of(files: dict[Path, str]) -> dict[str, str]:
    return {str(path): hashlib.sha256(text.encode()).hexdigest() for path, text in files.items()}


def file_drift(hashes: dict[str, str], mode: int = MODE) -> list[str]:
    return [
        f"{path} was {'changed' if os.path.lexists(path) else 'removed'}"
        for path, sha256 in hashes.items()
        if not (os.path.isfile(path) and native.has_mode(path, mode) and sha256_of(path) == sha256)
    ]


def holds(path: Path, text: str, mode: int = MODE) -> bool:
    return not file_drift(hashes_of({path: text}), mode)


def _load(prefix: Prefix) -> Json:
    """With both damaged there is none, so the roles bring everything to its state again."""
    readable = filter(None, map(_read, prefix.receipts if is_enrolled(prefix) else ()))
    return next(readable, {"format": FORMAT})


def _read(path: Path) -> Json | None:
    with suppress(FileNotFoundError, DamagedDocumentError):
        return read_document(path, "receipt", FORMAT)
    return None
