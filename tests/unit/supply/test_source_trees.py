import io
import tarfile
from types import SimpleNamespace

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.online.source_trees import unpacked
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.cache import Cache

YEAR_2000 = 946684800


@pytest.fixture
def tree_with(tmp_path, monkeypatch):
    monkeypatch.delattr(tarfile, "data_filter", raising=False)  # as in Debian 12's Python

    def tree(*names):
        with tarfile.open(tmp_path / "own-1.tar.gz", "w:gz") as archive:
            for name in names:
                archive.addfile(tarfile.TarInfo(name), io.BytesIO())
        cache = Cache(tmp_path / "cache")
        return unpacked(cache.add_copy(tmp_path / "own-1.tar.gz"), SimpleNamespace(cache=cache))

    return tree


def test_a_source_archive_is_unpacked_whole_with_times_that_a_wheel_can_hold(tree_with):
    with tree_with("own-1/setup.py", "own-1/._data") as tree:
        times = {path.name: path.stat().st_mtime > YEAR_2000 for path in tree.path.iterdir()}
    assert times == {"setup.py": True, "._data": True}


def test_one_that_leads_outside_is_refused(tree_with):
    with pytest.raises(MaclabError, match="leads outside"), tree_with("own-1/../../setup.py"):
        pass
