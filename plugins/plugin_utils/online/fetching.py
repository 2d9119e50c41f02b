"""The worker's jobs that only fill the cache."""

from __future__ import annotations

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import islice

from ...module_utils.records.codec import to_json
from ...module_utils.records.files import CachedFile, HashedFile
from ..supply.cache import packages_digest
from ..supply.worker_jobs import FetchPackages, TakeFile
from .download import Downloader
from .made_wheels import remake
from .python_archive import repack

PARALLEL_DOWNLOADS = 4


def take(downloader: Downloader, job: TakeFile) -> None:
    job.output.write_text(json.dumps(to_json(downloader.fetch(CachedFile(job.name, ""), job.source))))


def fetch(downloader: Downloader, job: FetchPackages) -> None:
    sources, cache = {wheel.file: wheel.source for wheel in job.direct}, downloader.cache
    wanted: list[HashedFile] = [*job.python, *job.files]
    remake(job.files, downloader)
    with ThreadPoolExecutor(PARALLEL_DOWNLOADS) as pool:
        fetched = pool.map(lambda file: downloader.fetch(file, sources.get(file.file)), wanted)
        # Python is packed while the wheels still arrive.
        list(islice(fetched, len(job.python)))
        if job.python:
            with cache.locked(packages_digest(job.python)) as draft:
                if not cache.python_archive(job.python):
                    repack([cache.path_of(package) for package in job.python], draft)
                    cache.add_python_archive(draft, job.python)
        list(fetched)
