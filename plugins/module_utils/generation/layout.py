"""Where things lie under a node's prefix."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from ..files import exclusively


@dataclass(frozen=True)
class Generation:
    path: Path

    @property
    def number(self) -> int:
        return int(self.path.name)

    @property
    def base_python(self) -> Path:
        """The lock's Python. Absent when the generation uses an interpreter that the node already had."""
        return self.path / "python"

    @property
    def environment(self) -> Path:
        return self.path / "env"

    @property
    def site_packages(self) -> Path:
        return next(self.environment.glob("lib/python*/site-packages"))

    @property
    def cuda_libraries(self) -> Path:
        return self.path / "cuda"

    @property
    def launcher(self) -> Path:
        return self.path / "bin" / "python"

    @property
    def receipt(self) -> Path:
        return self.path / "receipt.json"


@dataclass(frozen=True)
class Prefix:
    path: Path

    @property
    def cache(self) -> Path:
        return self.path / "cache"

    def generation(self, number: int) -> Generation:
        return Generation(self.path / "generations" / str(number))

    def generations(self) -> list[Generation]:
        """Newest first."""
        numbers = (int(path.name) for path in self.path.glob("generations/*") if path.name.isdecimal())
        return [self.generation(number) for number in sorted(numbers, reverse=True)]

    def next_generation(self) -> Generation:
        return self.generation(max((generation.number for generation in self.generations()), default=0) + 1)

    def linked(self, name: str) -> Generation | None:
        """The generation that `current` or `previous` names."""
        target = (self.path / name).resolve()
        return next((generation for generation in self.generations() if generation.path.resolve() == target), None)

    @contextmanager
    def locked(self) -> Iterator[None]:
        with exclusively(self.path / ".lock"):
            yield
