"""The worker's jobs that resolve versions or build wheels."""

from __future__ import annotations

from dataclasses import replace
from typing import TypeVar

from ...module_utils.documents import write_document
from ...module_utils.records.codec import to_json
from ...module_utils.records.files import CachedFile, CondaPackage, Package
from ...module_utils.records.lock import Lock
from ...module_utils.records.stack import Stack
from ..plan.backends.choose import backend_for
from ..supply.lockfile import load_lock
from ..supply.worker_jobs import RebuildWheels, ResolveStack, ResolveToolchain
from .download import Downloader
from .fixed_wheels import exact_wheels, fixed_wheels
from .lock_wheels import LockedWheels, lock_wheels
from .own_builds import OwnBuilds, require_permission
from .resolve_conda import NoSuchPackageError, resolve_cuda, resolve_python, resolve_tools

AnyPackage = TypeVar("AnyPackage", Package, CondaPackage)


def resolve(downloader: Downloader, job: ResolveStack) -> None:
    stack = job.stack
    earlier = load_lock(job.relative) if job.relative else None
    own = {
        wheel.name: downloader.fetch(CachedFile(wheel.file, wheel.sha256 or ""), wheel.source) for wheel in job.direct
    }
    python = _python_for(stack, earlier, downloader, is_optional=job.python_is_optional)
    if not stack.python:
        locked = LockedWheels(stack.min_os, [], [])
    elif stack.is_resolvable:
        locked = lock_wheels(stack, own, earlier, job.wishes, downloader)
    else:
        locked = LockedWheels(stack.min_os, fixed_wheels(stack, own, downloader), [])
    stack, wheels = replace(stack, min_os=locked.min_os), _hashed(locked.wheels, downloader)
    Lock(stack, _hashed(python, downloader), wheels, build=job.build, made=locked.made).save(job.output)


def rebuild(downloader: Downloader, job: RebuildWheels) -> None:
    require_permission(job.wishes, [made.name for made in job.made])
    builds, locked = OwnBuilds(job.wishes, job.made, downloader), {wheel.file: wheel for wheel in job.wheels}
    for made in job.made:
        builds.again(locked[made.file], made)


def toolchain(downloader: Downloader, job: ResolveToolchain) -> None:
    stack = job.stack
    python = _python_for(stack, None, downloader, is_optional=job.python_is_optional)
    wheels = exact_wheels(stack.packages, stack, {}, downloader)
    packages = resolve_tools(job.tools, stack.platform, stack.min_os, downloader)
    Lock(stack, _hashed(python, downloader), _hashed(wheels, downloader)).save(job.output)
    write_document(job.tools_output, {"packages": to_json(_hashed(packages, downloader))})


def _hashed(files: list[AnyPackage], downloader: Downloader) -> list[AnyPackage]:
    """A plain mirror states no hashes."""
    return [file if file.sha256 else replace(file, sha256=downloader.fetch(file).sha256) for file in files]


def _python_for(stack: Stack, earlier: Lock | None, downloader: Downloader, *, is_optional: bool) -> list[CondaPackage]:
    if stack.own_interpreter:
        return []
    beside = backend_for(stack).conda_packages(stack)
    is_alike = earlier and backend_for(earlier.stack).conda_packages(earlier.stack) == beside
    if earlier and earlier.python and earlier.stack.python == stack.python and is_alike:
        return earlier.python
    if beside or not stack.python:
        specs = [f"python {stack.python}.*", *beside] if stack.python else beside
        return resolve_cuda(specs, stack.platform, stack.min_os, downloader) if specs else []
    try:
        return resolve_python(stack.python, stack.platform, stack.min_os, downloader)
    except NoSuchPackageError:
        if is_optional:
            return []
        raise
