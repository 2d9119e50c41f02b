"""One timed run of the collection, a plain playbook with pip or with uv, or pyinfra."""

import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from ansible_collections.maclab.tensorflow.plugins.module_utils.documents import Json

from .hosts import PROJECT, Hosts
from .mirror import Mirror

BIN, HERE = Path(sys.executable).parent, Path(__file__).parent
PYINFRA = PROJECT / ".venv/benchmark/bin/pyinfra"
TENSORFLOW = "2.19.1"


@dataclass(frozen=True)
class Measured:
    seconds: float
    megabytes_a_host: float
    index_megabytes: float
    largest_process_megabytes: float


@dataclass(frozen=True)
class Contenders:
    hosts: Hosts
    mirror: Mirror

    def ours(
        self, names: list[str], playbook: str = "gpu_mac", watch: Callable[[], None] | None = None, **variables: object
    ) -> Measured:
        settings = {
            "tensorflow_gpu_backend": "cpu",
            "tensorflow_gpu_version": TENSORFLOW,
            "tensorflow_cluster_firewall": False,  # the others have none
            "maclab_lock_dir": str(self.hosts.folder / "locks"),
            "maclab_report_dir": str(self.hosts.folder / "reports"),
            **variables,
        }
        group = str(settings.pop("group", "tensorflow_workers"))
        return self._play(PROJECT / f"playbooks/{playbook}.yml", group, names, settings, watch)

    def plain(self, names: list[str], requirements: list[str]) -> Measured:
        return self._play(HERE / "plain.yml", "all", names, self._job(names, requirements), None)

    def uv(self, names: list[str], requirements: list[str]) -> Measured:
        return self._play(HERE / "uv.yml", "all", names, self._job(names, requirements), None)

    def pyinfra(self, names: list[str], requirements: list[str]) -> Measured:
        folder, job = self.hosts.folder, json.dumps(self._job(names, requirements))
        ssh = {"ssh_config_file": f"{folder}/ssh_config", "ssh_known_hosts_file": f"{folder}/known_hosts"}
        (folder / "inventory.py").write_text(f"nodes = {[(name, ssh) for name in names]!r}\n")
        command: list[str | Path] = [PYINFRA, "-y", folder / "inventory.py", HERE / "deploy.py"]
        measured = self._measure(command, names, {"BENCHMARK_JOB": job}, None)
        if not all((folder / name / "opt/pyinfra/tf_config.json").exists() for name in names):
            sys.exit("pyinfra ended with status 0, and has not done the job.")
        return measured

    def _job(self, names: list[str], requirements: list[str]) -> Json:
        workers = [f"{self.hosts.address(name)}:2222" for name in names]
        options = f"--index-url {self.mirror.url}/simple --trusted-host {self.mirror.address} --no-cache-dir"
        mirror = {"mirror": self.mirror.url, "pip_options": f"{options} --disable-pip-version-check --no-deps"}
        return {**mirror, "requirements": requirements, "workers": workers}

    def _play(
        self, playbook: Path, group: str, names: list[str], variables: Json, watch: Callable[[], None] | None
    ) -> Measured:
        inventory = self.hosts.folder / "inventory.json"
        variables = {**variables, "ansible_ssh_common_args": f"-F {self.hosts.folder}/ssh_config"}
        inventory.write_text(json.dumps({group: {"hosts": dict.fromkeys(names), "vars": variables}}))
        return self._measure([BIN / "ansible-playbook", playbook, "-i", inventory], names, {}, watch)

    def _measure(
        self, command: list[str | Path], names: list[str], variables: Json, watch: Callable[[], None] | None
    ) -> Measured:
        # Each run opens its own connections.
        with tempfile.TemporaryDirectory() as scratch, tempfile.TemporaryFile() as output:
            environment = {**os.environ, **variables, "ANSIBLE_SSH_CONTROL_PATH_DIR": scratch}
            sent, served = sum(map(self.hosts.bytes_sent_to, names)), self.mirror.link.bytes_sent
            os.sync()  # or this run would pay for writing out the last one's files
            start = time.monotonic()
            streams: Json = {"stdin": subprocess.DEVNULL, "stdout": output, "stderr": output}
            process = subprocess.Popen(command, cwd=PROJECT, env=environment, **streams)
            while not (ended := os.wait4(process.pid, os.WNOHANG if watch else 0))[0] and watch:
                watch()
            seconds = time.monotonic() - start
            if ended[1]:
                output.seek(0)
                sys.exit(output.read().decode(errors="replace")[-5000:])
            return Measured(
                seconds,
                (sum(map(self.hosts.bytes_sent_to, names)) - sent) / len(names) / 1e6,
                (self.mirror.link.bytes_sent - served) / 1e6,
                ended[2].ru_maxrss / 1e3,
            )
