"""The cases, each with only the set-up that it needs."""

import shutil
import time
import zipfile
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from email import message_from_bytes
from functools import partial
from pathlib import Path

from ansible_collections.maclab.tensorflow.plugins.module_utils.documents import Json
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.cache import Cache
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.lockfile import load_lock

from .contenders import Contenders, Measured
from .results import Results

SMALL_PACKAGE: Json = {"tensorflow_gpu_packages": ["iniconfig"]}
SETTLED_ROUNDS = 5
INSTALL_ROUNDS = 3


@dataclass(frozen=True)
class Entry:
    """One contender, as the cases need it. Each function takes the hosts' names."""

    name: str
    install: Callable[[list[str]], Measured]
    add_small_package: Callable[[list[str]], Measured]
    folder: str  # on a host


def compare(run: Contenders, cache: Cache, cases: set[str], results: Results) -> None:
    folder = run.hosts.folder
    run.ours(run.hosts.names[:1], "lock", None, maclab_cache_dir=str(cache.path))
    if cases & {"small_package", "footprint"}:
        run.ours(run.hosts.names[:1], "lock", None, maclab_cache_dir=str(cache.path), **SMALL_PACKAGE)
    locks = sorted(map(load_lock, folder.glob("locks/*.lock.txt")), key=lambda lock: len(lock.wheels))
    for lock in locks:
        run.mirror.add(cache, lock)
    pins, more_pins = ([frozen(cache.path_of(wheel)) for wheel in lock.wheels] for lock in (locks[0], locks[-1]))
    local: Json = {"maclab_cache_dir": str(folder / "cache"), "maclab_index_url": f"{run.mirror.url}/simple"}
    local["maclab_conda_channel"] = f"{run.mirror.url}/conda"

    ours = partial(run.ours, **local)
    entries = [Entry("ours", ours, partial(ours, **SMALL_PACKAGE), "opt/maclab")]
    for peer in (run.plain, run.pyinfra, run.uv):
        name = peer.__name__
        entries.append(
            Entry(name, partial(peer, requirements=pins), partial(peer, requirements=more_pins), f"opt/{name}")
        )
    if "settled" in cases:
        settled(run, entries, results)
    if cases & {"bare", "small_package"}:
        installs(run, entries, cases, results)
    if "bare_100mbit" in cases:
        run.mirror.link.megabits = 100
        for entry in entries:
            results.add("bare_100mbit", entry.name, [from_nothing(run, entry)])
            run.hosts.remove(entry.folder)
        run.mirror.link.megabits = None
    if "footprint" in cases:
        footprint(run, ours, results)


def settled(run: Contenders, entries: list[Entry], results: Results) -> None:
    """The contenders alternate, so that a machine whose speed drifts treats them alike."""
    eight = run.hosts.names[:8]
    for entry in entries:
        if entry.name != "ours":
            entry.install(eight[:1])
            run.hosts.link_files(entry.folder, eight[0], eight)
        entry.install(eight)
    # The first round is not counted: it reads what the others' installs have pushed out of memory.
    rounds = [[entry.install(eight) for entry in entries] for _ in range(1 + SETTLED_ROUNDS)][1:]
    for entry, runs in zip(entries, zip(*rounds, strict=True), strict=True):
        results.add("settled", entry.name, list(runs))
        run.hosts.remove(entry.folder)


def installs(run: Contenders, entries: list[Entry], cases: set[str], results: Results) -> None:
    """Alternating too. Each starts with the last one's files gone, as finding memory beside them takes longer."""
    runs = defaultdict[tuple[str, str], list[Measured]](list)
    for entry in entries * INSTALL_ROUNDS:
        runs["bare", entry.name].append(from_nothing(run, entry))
        if "small_package" in cases:
            runs["small_package", entry.name].append(entry.add_small_package(run.hosts.names[:4]))
        run.hosts.remove(entry.folder)
    for case in ("bare", "small_package"):
        for entry in (entry for entry in entries if runs[case, entry.name]):
            results.add(case, entry.name, runs[case, entry.name])


def from_nothing(run: Contenders, entry: Entry) -> Measured:
    empty_the_cache(run)
    return entry.install(run.hosts.names[:4])


def footprint(run: Contenders, ours: Callable[..., Measured], results: Results) -> None:
    """Ours alone: the bytes from the index for 1 node and for 8, and a node's memory."""
    one, eight = run.hosts.names[8:9], run.hosts.names[:8]
    empty_the_cache(run)
    with_memory(run, results, "1 bare node", one[0], partial(ours, one, "gpu_mac"))
    with_memory(run, results, "1 node, a small package added", one[0], partial(ours, one, "gpu_mac", **SMALL_PACKAGE))
    with_memory(run, results, "1 node, rollback", one[0], partial(ours, one, "rollback"))
    empty_the_cache(run)
    results.show("8 bare nodes", [ours(eight)])


def with_memory(
    run: Contenders, results: Results, label: str, host: str, watched: Callable[[Callable[[], None]], Measured]
) -> None:
    samples = []

    def sample() -> None:
        samples.append(run.hosts.megabytes_in_use(host, aside="tensorflow_checks"))
        time.sleep(0.05)

    results.show(f"{label} (slowed by sampling)", [watched(sample)])
    print(f"{label}: at most {max(samples):.0f} MB of the node's memory", flush=True)


def scale(run: Contenders, cache: Cache, results: Results) -> None:
    """All share the large folders of the first, so they have no shell set-up."""
    hosts = run.hosts
    variables: Json = {"maclab_cache_dir": str(cache.path), "dyld_env_shell": False, "tensorflow_gpu_version": "1.1.0"}
    run.ours(hosts.names[:1], group="all", **variables)
    hosts.share_the_prefix_of(hosts.names[0])
    for count, rounds in ((10, SETTLED_ROUNDS), (100, 1)):
        results.show(f"{count} nodes join a cluster", [run.ours(hosts.names[:count], **variables)])
        results.add(f"scale_{count}", "ours", [run.ours(hosts.names[:count], **variables) for _ in range(rounds)])


def empty_the_cache(run: Contenders) -> None:
    shutil.rmtree(run.hosts.folder / "cache", ignore_errors=True)


def frozen(wheel: Path) -> str:
    """As `pip freeze` spells it. With any other spelling, pyinfra would install it again at every run."""
    (details,) = (one for one in zipfile.Path(wheel).iterdir() if one.name.endswith(".dist-info"))
    metadata = message_from_bytes((details / "METADATA").read_bytes())
    return f"{metadata['Name']}=={metadata['Version']}"
