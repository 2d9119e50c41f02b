"""Hand back the memory that holds a file which will not be read again. Finding new memory takes longer."""

from __future__ import annotations

import os
from pathlib import Path


def leave_page_cache(descriptor: int, length: int = 0) -> None:
    """The first `length` bytes, or all. What a running job has mapped stays there."""
    if hasattr(os, "posix_fadvise"):  # macOS and Windows lack it
        os.posix_fadvise(descriptor, 0, length, os.POSIX_FADV_DONTNEED)


def leave_page_cache_by_name(path: Path) -> None:
    with path.open("rb") as stream:
        leave_page_cache(stream.fileno())
