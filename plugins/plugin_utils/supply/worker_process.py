"""Start the program that does the controller's network work, and relay what it says."""

from __future__ import annotations

import json
import os
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from ...module_utils.errors import MaclabError
from ...module_utils.records.codec import to_json
from ..full_disk import on_the_controller
from ..progress import Say
from ..secrets import redact
from .sources import Sources
from .worker_jobs import WorkerJob, needs_the_network

COLLECTION = Path(__file__).parents[3]
WORKER = "plugins.plugin_utils.online.worker"
LIBRARIES = {
    "conda_package_streaming": "conda-package-streaming",
    "isal": "isal",
    "pypi_simple": "pypi-simple",
    "rattler": "py-rattler",
    "requests": "requests",
    "uv": "uv",
}
OFFLINE_WAY_OUT = "Run `gpu_mac.yml` or `lock.yml` on a controller with a network, and copy its locks and cache here."


def run_worker(job: WorkerJob, sources: Sources, say: Say, announcement: str) -> None:
    if sources.offline and needs_the_network(job):
        raise MaclabError(f"{announcement} needs the network, and maclab_offline is set.", OFFLINE_WAY_OUT)
    require_libraries(LIBRARIES)
    say(announcement)
    proxy = sources.proxy_url
    proxies = dict.fromkeys(("HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"), proxy) if proxy else {}
    search_path = os.pathsep.join(filter(None, (str(COLLECTION), os.environ.get("PYTHONPATH"))))
    with subprocess.Popen(
        [sys.executable, "-P", "-m", WORKER],
        env={**os.environ, **proxies, "PYTHONPATH": search_path},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    ) as worker:
        assert worker.stdin
        assert worker.stdout
        with worker.stdin as request:
            json.dump(to_json({"kind": type(job).__name__, "job": job, "sources": sources}), request)
        errors, stray = [], []
        for line in worker.stdout:
            message = json.loads(line) if line.startswith('{"') else {}
            if "progress" in message:
                say(message["progress"])
            elif "error" in message:
                errors.append(message["error"])
            else:
                stray.append(line.rstrip())
    if worker.returncode:
        raise on_the_controller(redact("\n".join(errors or [f"{announcement} failed:", *stray[-15:]])))


def require_libraries(packages: dict[str, str]) -> None:
    """By their modules."""
    absent = [package for module, package in packages.items() if not find_spec(module)]
    if absent:
        requirements = shlex.quote(str(COLLECTION.joinpath("plugins").resolve().with_name("requirements.txt")))
        raise MaclabError(
            f"The controller's Python lacks {', '.join(absent)}. Install what the collection needs with:",
            f"  {shlex.quote(sys.executable)} -m pip install -r {requirements}",
        )
