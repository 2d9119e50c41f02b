import json
from contextlib import closing
from http.client import HTTPConnection
from importlib import import_module
from types import SimpleNamespace

import pytest

from support.programs import PROJECT


@pytest.fixture
def lab(monkeypatch):
    monkeypatch.syspath_prepend(PROJECT)
    return SimpleNamespace(**{name: import_module(f"benchmarks.lab.{name}") for name in ("cases", "mirror", "results")})


def test_downloads_queue_for_the_one_link(lab, monkeypatch):
    sleeps, link = [], lab.mirror.Link()
    monkeypatch.setattr(lab.mirror, "time", SimpleNamespace(monotonic=lambda: 100.0, sleep=sleeps.append))
    link.megabits = 100
    for _ in range(3):
        link.carry(12_500_000)
    assert sleeps == pytest.approx([seconds - lab.mirror.SPARE_SECONDS for seconds in (1, 2, 3)])


def test_the_mirror_counts_only_the_range_that_it_serves(lab, tmp_path):
    (tmp_path / "file").write_bytes(b"0123456789")
    with closing(lab.mirror.Mirror(tmp_path, "127.0.0.1")) as mirror:
        with closing(HTTPConnection(mirror.url.removeprefix("http://"))) as connection:
            connection.request("GET", "/file", headers={"Range": "bytes=7-99"})
            assert connection.getresponse().read() == b"789"
        assert mirror.link.bytes_sent == 3


def test_a_case_alone_does_only_its_own_set_up(lab, tmp_path):
    names, runs = [f"node{number}" for number in range(8)], []
    hosts = SimpleNamespace(names=names, remove=lambda _: None, link_files=lambda *_: None)

    def install(names):
        runs.append(len(names))
        return lab.results.Measured(len(runs), 0, 0, 0, 0)

    results, entry = lab.results.Results(tmp_path / "bench.json"), lab.cases.Entry("plain", install, None, "opt/plain")
    lab.cases.time_cases(SimpleNamespace(hosts=hosts), entry, {"settled"}, results)
    assert runs == [1, *[8] * 6]
    assert json.loads(results.path.read_text()) == {"settled": {"plain": 5}}
