"""A task's actor. Ray places it on a Mac, and the job's driver tells it what to do there."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass
from pathlib import Path

import ray

from ..files import is_locked
from ..own_gpu import own_gpu
from ..prefix.ray_layout import TASK_PORTS
from ..records.cluster import with_port
from ..systems.libc import UTF8_LOCALE
from .guard import LOCK, ORDER, OUTPUT, STATUS, TICK_SECONDS, WORKING
from .jobs import IN_THE_PACKAGE, Request
from .outputs import Outputs
from .ray_start import HOME, SYSTEM_PATH
from .this_node import LAYOUT, Environment, current_environment, read_config

POLL_SECONDS, OUTPUT_BYTES = 1, 1 << 16


@dataclass(frozen=True)
class Place:
    host: str
    address: str  # with its port
    environment: Environment | None


@dataclass(frozen=True)
class News:
    """A task's new output. Ray pickles it by this name, also between hosts on different releases."""

    output: bytes
    status: int | None  # once it has ended, and all of its output has been read


class Task:
    def prepare(self, request: Request, name: str) -> Place:
        """`name` is for its folder."""
        config, gpu = read_config(), int(ray.get_gpu_ids()[0])
        self._gpu = gpu
        self._request, self._folder = request, LAYOUT.tasks / name
        self._shares_its_gpu = config.gpus.get(config.host, 1) > 1
        self._guard: subprocess.Popen[bytes] | None = None
        shutil.copytree(IN_THE_PACKAGE, self._folder / WORKING)
        (self._folder / "tmp").mkdir()
        (self._folder / OUTPUT).touch()
        self._outputs = Outputs(self._folder / WORKING, self._folder / "outputs.tar")
        self._environment = current_environment(request.job.environment)
        return Place(config.host, with_port(config.address, TASK_PORTS[gpu]), self._environment)

    def start(self, tf_config: str) -> None:
        assert self._environment
        order = {"arguments": self._request.arguments, "variables": self._variables(tf_config)}
        (self._folder / ORDER).write_text(json.dumps(order))
        words = [str(LAYOUT.code), "guard", self._request.job.name, str(self._folder), self._environment.python]
        with (self._folder / OUTPUT).open("ab") as output:
            self._guard = subprocess.Popen(
                [sys.executable, "-I", "-B", *words],
                stdin=subprocess.PIPE,
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        self._guard.wait()  # its child goes on, and has the lock by then

    def poll(self, offset: int) -> News:
        """It waits a moment for output."""
        deadline = time.monotonic() + POLL_SECONDS
        while True:
            is_over = not is_locked(self._folder / LOCK)  # before the output, so that none is missed after the end
            with (self._folder / OUTPUT).open("rb") as stream:
                stream.seek(offset)
                output = stream.read(OUTPUT_BYTES)
            if len(output) == OUTPUT_BYTES:
                return News(output, None)
            if is_over:
                return News(output, _status_in(self._folder / STATUS))
            time.sleep(TICK_SECONDS)  # also after output, as a flood of calls has frozen Macs
            if output or time.monotonic() > deadline:
                return News(output, None)

    def stop(self) -> None:
        if self._guard and self._guard.stdin:
            self._guard.stdin.close()

    def system(self) -> dict[str, str]:
        """For a diagnosis."""
        from ..systems.current import this_system  # not at the top, as the script's start would wait for it

        described = this_system().describe()
        return {"os": described.os, "os_version": described.os_version, "platform": this_system().platform()}

    def outputs(self, method: str, *arguments: object) -> object:
        return getattr(self._outputs, method)(*arguments)

    def _variables(self, tf_config: str) -> dict[str, str]:
        """None of Ray's."""
        assert self._environment
        theirs = self._request.variables
        return {
            "PATH": SYSTEM_PATH,
            "HOME": str(HOME),
            "LANG": UTF8_LOCALE,
            "PYTHONUNBUFFERED": "1",
            "PYTHONIOENCODING": "utf-8",
            "MACLAB_DATA": str(LAYOUT.prefix.data),
            **({"TF_FORCE_GPU_ALLOW_GROWTH": "true"} if self._shares_its_gpu else {}),
            **theirs,
            **own_gpu(self._environment.cuda_devices, self._gpu),
            "PYTHONPATH": os.pathsep.join(filter(None, [theirs.get("PYTHONPATH"), str(LAYOUT.for_jobs)])),
            "TMPDIR": str(self._folder / "tmp"),
            "TF_CONFIG": tf_config,
        }


def _status_in(path: Path) -> int:
    """Without one, the guard has failed, and its output says why."""
    return int(path.read_text()) if path.exists() else 1
