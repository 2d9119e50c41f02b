"""JSON documents that carry a format version: locks, receipts and reports."""

from __future__ import annotations

import hashlib
import json
from pathlib import Path
from typing import Any

from .errors import MaclabError
from .files import replacing

Json = dict[str, Any]


class DamagedDocumentError(MaclabError):
    """The file is not a document of ours, as opposed to one from a later release."""


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def render_document(document: Json) -> str:
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


def write_document(path: Path, document: Json) -> None:
    with replacing(path) as draft:
        draft.write_text(render_document(document), encoding="utf-8")


def read_document(path: Path, kind: str, newest_format: int) -> Json:
    try:
        document: Json = json.loads(path.read_bytes())
        too_new = document["format"] > newest_format
    except (ValueError, TypeError, KeyError, RecursionError) as error:
        raise DamagedDocumentError(f"The {kind} {path} is damaged: {error}.") from error
    if too_new:
        raise MaclabError(
            f"The {kind} {path} has format {document['format']}; this release reads up to format {newest_format}.",
            "Upgrade the maclab.tensorflow collection.",
        )
    return document
