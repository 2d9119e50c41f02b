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


@pytest.fixture
def contest(lab, tmp_path):
    """Two contenders whose every run takes a second longer than the one before."""
    events = []

    def timed(event):
        def install(names):
            events.append(f"{event} {len(names)}")
            return lab.results.Measured(len(events), 0, 0, 0)

        return install

    names = [f"node{number}" for number in range(8)]
    hosts = SimpleNamespace(names=names, folder=tmp_path, remove=events.append, link_files=lambda *_: None)
    entries = [lab.cases.Entry(name, timed(name), timed("more"), f"opt/{name}") for name in ("ours", "plain")]
    return SimpleNamespace(hosts=hosts), entries, lab.results.Results(tmp_path / "bench.json"), events


def test_settled_runs_alternate_and_the_first_are_not_counted(lab, contest):
    run, entries, results, events = contest
    lab.cases.settled(run, entries, results)
    assert events == ["ours 8", "plain 1", "plain 8", *["ours 8", "plain 8"] * 6, "opt/ours", "opt/plain"]
    assert json.loads(results.path.read_text()) == {"settled": {"ours": 10, "plain": 11}}


def test_installs_alternate_and_each_starts_with_the_last_one_gone(lab, contest):
    run, entries, results, events = contest
    lab.cases.installs(run, entries, {"bare", "small_package"}, results)
    assert events == ["ours 4", "more 4", "opt/ours", "plain 4", "more 4", "opt/plain"] * 3
    expected = {"bare": {"ours": 7, "plain": 10}, "small_package": {"ours": 8, "plain": 11}}
    assert json.loads(results.path.read_text()) == expected
