"""JSON documents that carry a format version: locks, receipts and reports."""

from __future__ import annotations

import gc
import hashlib
import json
import os
from pathlib import Path
from typing import Any

from .errors import MaclabError
from .files import MEGABYTE, replacing

Json = dict[str, Any]

# A real lock has under 0.1 MB. Any other kind lists files, at about 200 bytes each: TensorFlow 2 has 21,000.
LARGEST_MB = {"lock": 4, "roster": 16}
LARGEST_OTHER_MB = 128
DEEPEST_NESTING = 20


class DamagedDocumentError(MaclabError):
    """The file is not a document of ours, as opposed to one from a later release."""


def digest_of(value: object) -> str:
    return hashlib.sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def render_document(document: Json) -> str:
    return json.dumps(document, indent=1, ensure_ascii=False) + "\n"


def write_document(path: Path, document: Json) -> None:
    with replacing(path) as draft:
        draft.write_bytes(render_document(document).encode())


def read_within_limit(path: Path, kind: str) -> bytes:
    limit = LARGEST_MB.get(kind, LARGEST_OTHER_MB)
    with path.open("rb") as stream:
        size = os.fstat(stream.fileno()).st_size
        if size > limit * MEGABYTE:
            raise DamagedDocumentError(f"The {kind} {path} has {size:,} bytes, and the limit is {limit} MB.")
        return stream.read(size)  # and no more: a link to a device has no end


def read_document(path: Path, kind: str, newest_format: int) -> Json:
    too_deep = f"The {kind} {path} is damaged: it is nested deeper than the limit of {DEEPEST_NESTING} levels."
    try:
        document: Json = _parse(read_within_limit(path, kind))
        too_new = document["format"] > newest_format
    except RecursionError as error:
        raise DamagedDocumentError(too_deep) from error
    except (ValueError, TypeError, KeyError) as error:
        raise DamagedDocumentError(f"The {kind} {path} is damaged: {error}.") from error
    if too_new:
        raise MaclabError(
            f"The {kind} {path} has format {document['format']}; this release reads up to format {newest_format}.",
            "Upgrade the maclab.tensorflow collection.",
        )
    if _is_too_deep(document):
        raise DamagedDocumentError(too_deep)
    return document


def _parse(content: bytes) -> Any:
    """JSON has no cycles, and looking for them among a receipt's lists takes as long as the parsing."""
    was_collecting = gc.isenabled()
    gc.disable()
    try:
        return json.loads(content)
    finally:
        if was_collecting:
            gc.enable()


def _is_too_deep(document: Json) -> bool:
    """What the parser still takes can overflow the stack of whatever copies it later."""
    level: list[object] = [document]
    for _ in range(DEEPEST_NESTING):
        level = gc.get_referents(*level)  # their contents, in one call: a receipt has 100,000 values
    return any(isinstance(value, (dict, list)) for value in level)
