"""What the last audit found on a host. An audit writes nothing on a node, so the controller's cache keeps it."""

from __future__ import annotations

from pathlib import Path

from ...module_utils.documents import digest_of
from ...module_utils.files import replacing
from ..supply.cache import Cache


class AuditNote:
    def __init__(self, cache: Cache, lock_dir: Path, host: str) -> None:
        self._path = cache.path / "audits" / digest_of([str(lock_dir.resolve()), host])

    def read(self) -> list[str]:
        return self._path.read_text("utf-8", "replace").splitlines() if self._path.exists() else []

    def write(self, drift: list[str]) -> None:
        if not drift:
            self._path.unlink(missing_ok=True)
            return
        with replacing(self._path) as draft:
            draft.write_text("\n".join(drift), encoding="utf-8", errors="backslashreplace")
