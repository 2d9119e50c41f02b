"""The collection against its peers on the same test hosts, for the cases named or all. It needs Linux and root."""

import os
import sys
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.cache import Cache

from .cases import compare, scale
from .contenders import Contenders
from .datasets import datasets
from .hosts import PROJECT, started
from .mirror import Mirror
from .results import Results
from .shared_lab import distribute, queue

FOLDER = Path("/var/tmp/maclab-hosts/benchmark")
CACHE = Cache(Path(os.environ.get("MACLAB_CACHE_DIR") or Path.home() / ".cache/maclab"))
OURS_ALONE = {"scale": scale, "datasets": datasets, "queue": queue, "distribute": distribute}
HOSTS_NEEDED = {
    "settled": 8,
    "bare": 4,
    "small_package": 4,
    "bare_100mbit": 4,
    "footprint": 9,
    "scale": 100,
    "datasets": 1,
    "queue": 3,
    "distribute": 1,
}


@contextmanager
def contenders_on(count: int, *, with_services: bool = False) -> Iterator[Contenders]:
    with started(FOLDER, count, with_services=with_services) as hosts:
        bridge = hosts.address(hosts.names[0]).rpartition(".")[0] + ".1"
        with closing(Mirror(FOLDER / "mirror", bridge)) as mirror:
            yield Contenders(hosts, mirror)


def main(cases: set[str]) -> None:
    if unknown := cases - HOSTS_NEEDED.keys():
        sys.exit(f"There is no case {min(unknown)}. The cases are {', '.join(HOSTS_NEEDED)}.")
    if sys.platform != "linux" or os.geteuid() != 0:
        sys.exit("The lab benchmark needs Linux and root, for its test hosts.")
    results = Results(PROJECT / "reports/bench.json")
    results.path.unlink(missing_ok=True)
    if compared := cases - OURS_ALONE.keys():
        with contenders_on(max(HOSTS_NEEDED[case] for case in compared)) as run:
            compare(run, CACHE, compared, results)
    for case in sorted(cases & OURS_ALONE.keys()):
        with contenders_on(HOSTS_NEEDED[case], with_services=case == "queue") as run:
            OURS_ALONE[case](run, CACHE, results)


if __name__ == "__main__":
    main(set(" ".join(sys.argv[1:]).replace(",", " ").split() or HOSTS_NEEDED))
