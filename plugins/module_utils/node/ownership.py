"""The node's own receipt: what each role owns outside the generations, and the inputs that it was given."""

from __future__ import annotations

from typing import Any

from ..documents import DamagedDocumentError, Json, read_document, write_document
from ..generation.layout import Prefix

FORMAT = 1


def owned(prefix: Prefix, subject: str) -> Json:
    record: Json = _load(prefix).get(subject, {})
    return record


def record_owned(prefix: Prefix, subject: str, record: Any) -> None:
    document = _load(prefix)
    if document.get(subject, {}) != record:
        write_document(prefix.path / "receipt.json", {**document, subject: record})


def _load(prefix: Prefix) -> Json:
    """A damaged receipt counts as none, so the roles bring everything to its state again."""
    try:
        return read_document(prefix.path / "receipt.json", "receipt", FORMAT)
    except (FileNotFoundError, DamagedDocumentError):
        return {"format": FORMAT}
