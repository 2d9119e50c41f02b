"""Store the locks, rosters, receipts and reports that a release writes, for tests/unit/releases to read.

As root on Linux, with .venv active: python tools/record_release.py VERSION COMMIT
The release's own code provisions its own test hosts. Nothing that it writes is edited.
"""

import gzip
import json
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import yaml

PROJECT = Path(__file__).parents[1]
HOSTS = Path("/var/tmp/maclab-hosts/release")
CACHE = Path("/var/tmp/maclab-test-cache")
CPU_LAB = {
    "vars": {"tensorflow_gpu_backend": "cpu", "tensorflow_gpu_version": "1.1.0"},
    "hosts": {"plain": {"testhost": {}}, "no_shell": {"testhost": {}, "dyld_env_shell": False}},
}


@dataclass(frozen=True)
class Release:
    code: Path
    stored: Path

    def run(self, *command: str | Path, stdin: str = "", **variables: str) -> None:
        own = {
            "ANSIBLE_COLLECTIONS_PATH": str(self.code / "playbooks/collections"),
            "PYTHONPATH": str(self.code / "molecule/shared"),
            "TESTHOSTS_DIR": str(HOSTS),
        }
        subprocess.run(command, cwd=self.code, env=os.environ | own | variables, input=stdin, text=True, check=True)

    @contextmanager
    def hosts(self, described: dict[str, object]) -> Iterator[None]:
        self.run(sys.executable, "-m", "testhosts", "create", HOSTS, stdin=json.dumps(described))
        try:
            yield
        finally:
            self.run(sys.executable, "-m", "testhosts", "destroy", HOSTS)

    def play(self, playbook: str, inventory: Path, limit: str, **variables: object) -> None:
        options = ["-i", "molecule/shared/common.yml", "-i", str(inventory), "-l", limit, "-e", json.dumps(variables)]
        self.run("ansible-playbook", f"playbooks/{playbook}.yml", *options)

    def keep(self, folder: str, *paths: Path) -> None:
        (self.stored / folder).mkdir(parents=True, exist_ok=True)
        for path in paths:
            shutil.copyfile(path, self.stored / folder / path.name)

    def keep_receipts(self, folder: str, host: str) -> None:
        self.keep(folder, *HOSTS.glob(f"{host}/opt/maclab/receipt*.json"))


def record_small_generation(release: Release, inventory: Path, host: str) -> None:
    real = json.loads((HOSTS / host / "opt/maclab/current/receipt.json").read_bytes())
    shutil.copy(PROJECT / "tools/small_generation.yml", release.code / "playbooks")
    release.play("small_generation", inventory, host, conditions=real["verification"]["conditions"])
    release.keep("small", *HOSTS.glob("small/*.txt"))
    receipt = (HOSTS / host / "home/admin/small/current/receipt.json").read_bytes()
    (release.stored / "small/receipt.json.gz").write_bytes(gzip.compress(receipt, mtime=0))


def record_cpu_lab(release: Release) -> None:
    inventory = release.code / "cpu_lab.yml"
    inventory.write_text(yaml.safe_dump({"all": CPU_LAB}))
    with release.hosts({"plain": {}, "no_shell": {}}):
        release.play("gpu_mac", inventory, "all")
        release.keep("cpu/locks", *HOSTS.glob("locks/*.txt"))
        release.keep("cpu/reports", HOSTS / "reports/gpu_mac.json")
        release.keep_receipts("cpu/plain", "plain")
        release.keep_receipts("cpu/no_shell", "no_shell")
        record_small_generation(release, inventory, "no_shell")
        if (release.code / "playbooks/audit.yml").exists():
            release.play("audit", inventory, "plain")
            release.play("doctor", inventory, "plain")
            release.play("gpu_mac", inventory, "plain", tensorflow_gpu_packages=["six"])
            release.play("rollback", inventory, "plain")
            release.play("uninstall", inventory, "plain", uninstall_confirmed=True)
            later = ("audit", "doctor", "rollback", "uninstall")
            release.keep("cpu/reports", *(HOSTS / f"reports/{name}.json" for name in later))


def record_source_build(release: Release) -> None:
    """On stand-in Macs, with the downloads that the release's own scenario prepares."""
    scenario = release.code / "molecule/source_build"
    lab = yaml.safe_load((scenario / "inventory.yml").read_text())["all"]
    hosts = lab["hosts"] | lab["children"]["nvidia"]["hosts"]
    with release.hosts({name: host["testhost"] for name, host in hosts.items()}):
        prepare = [sys.executable, "-m", "pytest", "--setup-only", "-q", str(scenario / "tests/test_build.py")]
        release.run(*prepare, MOLECULE_SCENARIO_DIRECTORY=str(scenario))
        shutil.copy(next(CACHE.glob("files/*/tensorflow-1.2.1-*manylinux1*.whl")), HOSTS / "vendor/prebuilt.whl")
        release.play("gpu_mac", scenario / "inventory.yml", "nvidia", bazel_build_patches=[])
        release.keep("source_build/locks", *HOSTS.glob("locks/*.txt"))
        release.keep("source_build/reports", HOSTS / "reports/gpu_mac.json")
        release.keep_receipts("source_build/kepler", "kepler")


def main(version: str, commit: str) -> None:
    HOSTS.parent.mkdir(exist_ok=True)
    # Beside the hosts, as a roster holds the way from there to its inventory.
    with tempfile.TemporaryDirectory(prefix="code-", dir=HOSTS.parent) as folder:
        archive = subprocess.check_output(["git", "archive", commit], cwd=PROJECT)
        subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)
        release = Release(Path(folder), PROJECT / "tests/releases" / version)
        record_cpu_lab(release)
        if (release.code / "molecule/source_build").exists():
            record_source_build(release)


if __name__ == "__main__":
    main(*sys.argv[1:])
