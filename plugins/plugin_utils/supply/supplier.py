"""Locks and files for a host, with the work shared between all hosts of a run."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path

from ...module_utils.documents import DamagedDocumentError, Json, digest_of
from ...module_utils.errors import MaclabError
from ...module_utils.files import exclusively, sha256_of
from ..plan.direct_wheel import DirectWheel
from ..plan.stack import Stack
from ..progress import Say, counted
from .lockfile import Lock, closest_relative, load_lock, lock_path
from .sources import Sources
from .worker_process import run_worker


@dataclass(frozen=True)
class Locked:
    lock: Lock
    path: Path  # in check mode, a lock that is not yet saved lies in the run's own folder
    before: Lock | None


@dataclass(frozen=True)
class Supplier:
    sources: Sources
    run_dir: Path  # shared by the forks of one run, and removed after it
    say: Say

    def lock(self, stack: Stack, direct: list[DirectWheel], lock_dir: Path, *, update: bool, save: bool) -> Locked:
        path = lock_path(lock_dir, stack)
        resolved = self.run_dir / f"{digest_of([str(path), update])[:16]}.lock"
        with self.sources.cache.turn(str(path)):
            before = _load_if_present(path, tolerate_damage=update)
            if before and not update:
                self._refuse_changed_wheels(before, direct)
                return Locked(before, path, before)
            relative = None if update else closest_relative(lock_dir, stack)
            arguments = {
                "stack": asdict(stack),
                "direct": [asdict(wheel) for wheel in direct],
                "relative": str(relative) if relative else None,
                "output": str(resolved),
            }
            self._once(
                str(resolved),
                lambda: run_worker("resolve", arguments, self.sources, self.say, f"Resolving {stack.name}"),
            )
            lock = load_lock(resolved)
            if save and lock != before:
                lock.save(path)
        return Locked(lock, path if save else resolved, before)

    def fetch(self, python: list[Json], files: list[Json], direct: list[DirectWheel]) -> bool:
        """Have the cache hold the files, and one archive of the Python packages. Return whether it lacked any."""
        cache, subject = self.sources.cache, digest_of([python, files])
        with cache.turn(subject):
            packages = python if python and not cache.python_archive(python) else []
            absent = [file for file in files if not cache.holds(file)]
            if not packages and not absent:
                return False
            arguments = {"python": packages, "files": absent, "direct": [asdict(wheel) for wheel in direct]}
            count = len(absent) + sum(not cache.holds(package) for package in packages)
            announcement = f"Downloading {counted(count, 'file')} into {cache.path}" if count else "Packing Python"
            self._once(
                subject,
                lambda: run_worker("fetch", arguments, self.sources, self.say, announcement),
                repeat_success=True,
            )
        return True

    def _refuse_changed_wheels(self, lock: Lock, direct: list[DirectWheel]) -> None:
        """The cache would go on serving the locked bytes of a wheel that its owner has since rebuilt."""
        locked = {wheel["file"]: wheel["sha256"] for wheel in lock.wheels}

        def compare(wheel: DirectWheel) -> None:
            try:
                path = self.sources.find(wheel.source)
            except MaclabError:
                return  # the cache may have it
            if sha256_of(path) != locked.get(wheel.file):
                raise MaclabError(
                    f"{path} was refused: its SHA-256 is not the one in the lock {lock.stack.name}.",
                    "Restore the file or, if it was meant to change, run the lock playbook.",
                )

        for wheel in (wheel for wheel in direct if "://" not in wheel.source):
            self._once(f"{lock.digest} {wheel.source}", partial(compare, wheel))

    def _once(self, subject: str, work: Callable[[], None], *, repeat_success: bool = False) -> None:
        """The first host to ask does the work. The others share its outcome, so a dead mirror costs one timeout."""
        outcome = self.run_dir / f"{digest_of([subject, asdict(self.sources)])}.outcome"
        with exclusively(outcome.with_suffix(".turn")):
            if not outcome.exists() or (repeat_success and not outcome.read_bytes()):
                try:
                    work()
                    outcome.write_bytes(b"")
                except MaclabError as error:
                    outcome.write_text(str(error), encoding="utf-8")
            if failure := outcome.read_text(encoding="utf-8"):
                raise MaclabError(failure)


def _load_if_present(path: Path, *, tolerate_damage: bool) -> Lock | None:
    try:
        return load_lock(path) if path.exists() else None
    except DamagedDocumentError:
        if tolerate_damage:
            return None
        raise
