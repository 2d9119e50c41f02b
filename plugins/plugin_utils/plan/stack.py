"""A stack: all that decides which files a node gets."""

from __future__ import annotations

from dataclasses import dataclass, field

from ...module_utils.documents import Json, digest_of
from .tables import series_name


@dataclass(frozen=True)
class Stack:
    backend: str
    platform: str
    min_os: str
    distribution: str
    tensorflow: str
    python: str
    metal: str | None = None
    own_interpreter: bool = False
    packages: list[str] = field(default_factory=list)
    wheels: list[Json] = field(default_factory=list)  # given by URL or path: file, and sha256 if stated

    @property
    def family(self) -> str:
        return f"{self.backend}-{self.platform}-tf{self.tensorflow}-py{series_name(self.python)}"

    @property
    def name(self) -> str:
        """Made of what pins decide, so that a corrected table cannot orphan a lock."""
        pinned = [self.family, self.python, self.metal, self.own_interpreter, self.packages, self.wheels]
        return f"{self.family}-{digest_of(pinned)[:8]}"
