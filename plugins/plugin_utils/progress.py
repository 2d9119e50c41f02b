"""Progress for work that takes long, and silence for work that does not."""

from __future__ import annotations

import time
from collections.abc import Callable

from ..module_utils.files import MEGABYTE

Say = Callable[[str], None]
QUIET_SECONDS = 3


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'' if count == 1 else 's'}"


class Progress:
    def __init__(
        self, say: Say, subject: str, total_bytes: int | None, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self._say, self._subject, self._total, self._clock = say, subject, total_bytes, clock
        self._done, self._last_said = 0, clock()

    def advance(self, count: int) -> None:
        self._done += count
        if self._clock() - self._last_said >= QUIET_SECONDS:
            self._last_said = self._clock()
            of_total = f" of {self._total // MEGABYTE}" if self._total else ""
            self._say(f"{self._subject}: {self._done // MEGABYTE}{of_total} MB")
