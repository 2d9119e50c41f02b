"""The collection against a plain playbook and pyinfra, on the same test hosts. It needs Linux and root."""

import os
import shutil
import sys
import time
import zipfile
from email import message_from_bytes
from pathlib import Path
from statistics import median
from typing import Any

from ansible_collections.maclab.tensorflow.plugins.module_utils.documents import Json
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.cache import Cache
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.lockfile import load_lock

from .contenders import Contenders, Measured
from .hosts import Hosts, started
from .mirror import Mirror

FOLDER = Path("/var/tmp/maclab-hosts/benchmark")
CACHE = Cache(Path(os.environ.get("MACLAB_CACHE_DIR") or Path.home() / ".cache/maclab"))
SMALL_PACKAGE: Json = {"tensorflow_gpu_packages": ["iniconfig"]}
SETTLED_ROUNDS = 3


def report(case: str, runs: list[Measured], ours: list[Measured] | None = None) -> None:
    middle = Measured(*map(median, zip(*(vars(run).values() for run in runs), strict=True)))
    ratio = f", {middle.seconds / median(run.seconds for run in ours):.2f} x ours" if ours else ""
    print(
        f"{case}: {middle.seconds:.1f} s{ratio}; a host: {middle.modules_a_host:.0f} modules, "
        f"{middle.megabytes_a_host:.2f} MB; from the index: {middle.index_megabytes:.1f} MB; "
        f"largest process: {middle.largest_process_megabytes:.0f} MB",
        flush=True,
    )


def frozen(wheel: Path) -> str:
    """As `pip freeze` spells it. With any other spelling, pyinfra would install it again at every run."""
    (details,) = (one for one in zipfile.Path(wheel).iterdir() if one.name.endswith(".dist-info"))
    metadata = message_from_bytes((details / "METADATA").read_bytes())
    return f"{metadata['Name']}=={metadata['Version']}"


def contenders_on(hosts: Hosts) -> Contenders:
    return Contenders(hosts, Mirror(FOLDER / "mirror", hosts.address(hosts.names[0]).rpartition(".")[0] + ".1"))


def compare(hosts: Hosts) -> None:
    run, eight, ninth = contenders_on(hosts), hosts.names[:8], hosts.names[8:]
    for packages in ({}, SMALL_PACKAGE):
        run.ours(ninth, "lock", None, maclab_cache_dir=str(CACHE.path), **packages)
    locks = sorted(map(load_lock, FOLDER.glob("locks/*.lock.txt")), key=lambda lock: len(lock.wheels))
    for lock in locks:
        run.mirror.add(CACHE, lock)
    pins = [frozen(CACHE.path_of(wheel)) for wheel in locks[0].wheels]
    local: Json = {"maclab_cache_dir": str(FOLDER / "cache"), "maclab_index_url": f"{run.mirror.url}/simple"}
    local["maclab_conda_channel"] = f"{run.mirror.url}/conda"

    def with_an_empty_cache(names: list[str], **variables: Any) -> Measured:
        shutil.rmtree(FOLDER / "cache", ignore_errors=True)
        return run.ours(names, **local, **variables)

    bare = [with_an_empty_cache(four) for four in (eight[:4], eight[4:])]
    report("4 bare nodes, ours", bare)
    report("8 nodes, full pass, empty cache", [with_an_empty_cache(eight, maclab_full_pass=True)])
    settled = [run.ours(eight, **local) for _ in range(SETTLED_ROUNDS)]
    report("8 settled nodes, ours", settled)
    report("4 nodes, one small package added", [run.ours(eight[:4], **local, **SMALL_PACKAGE)], bare)
    shutil.rmtree(FOLDER / "cache")
    memory(run, "1 bare node", ninth, "gpu_mac", local)
    memory(run, "1 node, rollback", eight[:1], "rollback", local)
    hosts.remove("opt/maclab")

    for other in (run.plain, run.pyinfra):
        report(f"4 bare nodes, {other.__name__}", [other(four, pins) for four in (eight[:4], eight[4:])], bare)
        other(eight, pins)  # makes one cluster of the two
        report(f"8 settled nodes, {other.__name__}", [other(eight, pins) for _ in range(SETTLED_ROUNDS)], settled)
        hosts.remove(f"opt/{other.__name__}")


def memory(run: Contenders, case: str, names: list[str], playbook: str, variables: Json) -> None:
    samples = []

    def sample() -> None:
        samples.append(run.hosts.megabytes_in_use(names[0], aside="tensorflow_checks"))
        time.sleep(0.05)

    report(f"{case} (slowed by sampling)", [run.ours(names, playbook, sample, **variables)])
    print(f"{case}: at most {max(samples):.0f} MB of the node's memory", flush=True)


def scale(hosts: Hosts) -> None:
    """All share the large folders of the first, so they have no shell set-up."""
    run = contenders_on(hosts)
    variables: Json = {"maclab_cache_dir": str(CACHE.path), "dyld_env_shell": False, "tensorflow_gpu_version": "1.1.0"}
    run.ours(hosts.names[:1], group="all", **variables)
    hosts.share_the_prefix_of(hosts.names[0])
    for count, rounds in ((10, SETTLED_ROUNDS), (100, 1)):
        report(f"{count} nodes join a cluster", [run.ours(hosts.names[:count], **variables)])
        report(f"{count} settled nodes", [run.ours(hosts.names[:count], **variables) for _ in range(rounds)])


if sys.platform != "linux" or os.geteuid() != 0:
    sys.exit("The lab benchmark needs Linux and root, for its test hosts.")
for part, host_count in ((compare, 9), (scale, 100)):
    if part.__name__ in (sys.argv[1:] or [part.__name__]):
        with started(FOLDER, host_count) as test_hosts:
            part(test_hosts)
