"""All of the controller's network work, as a program: a JSON request on stdin, lines of JSON on stdout.

Ansible forks without exec, and on macOS such a child crashes when it looks up a proxy or a host name.
"""

from __future__ import annotations

import json
import os
import sys

from ...module_utils.errors import MaclabError
from ...module_utils.records.codec import from_json
from ..supply import worker_jobs
from ..supply.sources import Sources
from ..supply.worker_jobs import FetchPackages, RebuildWheels, ResolveStack, TakeFile, WorkerJob
from . import fetching
from .certificates import trust_the_keychain, with_advice
from .download import Downloader


def _do(job: WorkerJob, downloader: Downloader) -> None:
    if isinstance(job, FetchPackages):
        return fetching.fetch(downloader, job)
    if isinstance(job, TakeFile):
        return fetching.take(downloader, job)
    from . import locking  # the resolvers are slow to import

    if isinstance(job, ResolveStack):
        return locking.resolve(downloader, job)
    if isinstance(job, RebuildWheels):
        return locking.rebuild(downloader, job)
    return locking.toolchain(downloader, job)


def _send(**message: object) -> None:
    sys.stdout.write(json.dumps(message) + "\n")
    sys.stdout.flush()


def main() -> int:
    request = json.load(sys.stdin)
    if sys.platform == "darwin":
        trust_the_keychain()
    downloader = Downloader(Sources(**request["sources"]), lambda text: _send(progress=text))
    try:
        _do(from_json(getattr(worker_jobs, request["kind"]), request["job"]), downloader)
    except (MaclabError, OSError) as error:
        _send(error=with_advice(str(error)))
        return 1
    return 0


if __name__ == "__main__":
    os._exit(main())  # rattler's threads can crash an orderly shutdown
