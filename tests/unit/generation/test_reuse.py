"""A generation that copies from the current one is the same as one that is built from nothing."""

import ensurepip
import json
import os
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from types import SimpleNamespace

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.files import sha256_of
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation import build, copying
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.provide import provide_generation
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.receipt import load_receipt
from ansible_collections.maclab.tensorflow.plugins.module_utils.job import Job
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.files import PythonArchive
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.recipe import Recipe
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.survey import Inputs
from support.archives import make_archive
from support.small_node import Node
from support.wheels import make_wheel, uv_wheel

WHEELS = {
    "big-1": {
        "big/__init__.py": "def main(): import sys; print(sys.prefix)",
        "big/__pycache__/brought.pyc": "as it came",
        "big-1.dist-info/entry_points.txt": "[console_scripts]\nbig = big:main\n",
        "big-1.data/data/share/big.txt": "data",
        "shared.py": "A = 1",
    },
    "small-1": {"small/__init__.py": "", "small/old.py": ""},
    "small-2": {"small/__init__.py": "VERSION = 2"},
    "agrees-1": {"shared.py": "A = 1"},
    "clashes-1": {"shared.py": "A = 2"},
}


class Lab(Node):
    def provide_wheels(self, *names, with_pip=False, faults=(), python=None):
        for stale in self.incoming.iterdir():
            stale.unlink()
        paths = [make_wheel(self.incoming, *name.split("-"), WHEELS[name]) for name in names]
        if with_pip:
            paths += [Path(shutil.copy(pip, self.incoming)) for pip in Path(ensurepip.__file__).parent.glob("*/pip-*")]
        inputs = Inputs("cpu", " ".join(names), None if python else os.path.realpath(sys.executable))
        archive = python and PythonArchive(**vars(self.send(python)), digest="a digest")
        wheels, installer = list(map(self.send_wheel, paths)), None if with_pip else self.send_wheel(self.uv)
        recipe = Recipe(inputs, wheels, archive, installer=installer)
        built = provide_generation(Job(self.prefix, incoming=self.incoming), recipe, list(faults))
        self.switch(built)
        return self.prefix.generation(built["generation"])


@pytest.fixture
def node(tmp_path):
    return Lab(tmp_path, uv_wheel(tmp_path))


@pytest.fixture
def installed(monkeypatch):
    """The wheels that each call of the installer got. A Python's own pip may be patched, and so unlike its RECORD."""
    calls, install_wheels = [], build.install_wheels

    def recording(environment, wheels, *others):
        calls.append([wheel.name for wheel in wheels if wheel.name != "pip"])
        install_wheels(environment, wheels, *others)

    monkeypatch.setattr(build, "install_wheels", recording)
    return calls


def contents(generation):
    """Every name, with what the receipt says of it. uv's note holds the time at which the wheel arrived."""
    receipt = load_receipt(generation)
    assert receipt.drift(generation, rehash=True) == []
    assert receipt.files == build.take_manifest(generation.path)
    names = (str(path.relative_to(generation.path)) for path in generation.path.rglob("*"))
    found = {name: receipt.files.get(name, [])[:3] for name in names}
    for name in found:
        if name.endswith("/uv_cache.json"):
            found[name] = []
        elif name.endswith("/RECORD"):
            found[name] = [line for line in (generation.path / name).read_text().split() if "uv_cache" not in line]
    return {**found, "fingerprint": receipt.fingerprint}


@pytest.mark.parametrize(
    ("before", "after", "with_pip", "expected"),
    [
        (["big-1", "small-1"], ["big-1", "small-2"], False, [["small"]]),
        (["big-1", "small-1"], ["big-1"], False, []),
        (["big-1"], ["agrees-1", "big-1"], False, [["agrees"]]),
        (["big-1"], ["big-1", "small-1"], True, [["small"]]),
    ],
)
def test_only_the_wheels_that_differ_are_installed(node, installed, before, after, with_pip, expected):
    first = node.provide_wheels(*before, with_pip=with_pip, faults=["fused_relu"])
    installed.clear()
    second = node.provide_wheels(*after, with_pip=with_pip)
    assert installed == expected
    assert subprocess.check_output([second.path / "bin/big"], text=True) == f"{second.environment}\n"
    assert {path.stat().st_nlink for path in second.path.rglob("*.py") if path.is_file()} == {1}
    assert load_receipt(first).files == build.take_manifest(first.path)
    copied = contents(second)

    shutil.rmtree(second.path)
    assert node.provide_wheels(*after, with_pip=with_pip) == second
    assert len(installed[-1]) >= len(after)
    assert contents(second) == copied


def test_the_locks_python_is_copied_and_relocated(node, tmp_path, monkeypatch):
    placeholder = "/placeholder" * 30
    listed = {"bin/python": [placeholder, "text"], "lib/a.so": [placeholder, "binary"]}
    members = {
        "bin/python": f'#!/bin/sh\n# {placeholder}\nexec {os.path.realpath(sys.executable)} "$@"\n'.encode(),
        "lib/a.so": f"\0{placeholder}/lib:{placeholder}\0tail".encode(),
        "lib/b.so": (tarfile.SYMTYPE, "a.so"),
        "lib64": (tarfile.SYMTYPE, "lib"),
        "lib/os.py": b"",
        "lib/__pycache__/os.cpython-311.pyc": b"",
        "conda-meta/placeholders": json.dumps(listed).encode(),
    }
    python = make_archive(tmp_path / "python.tar.gz", members)
    first = node.provide_wheels("big-1", python=python)
    with monkeypatch.context() as patch:
        patch.delattr(build, "unpack")
        second = node.provide_wheels("big-1", "small-1", python=python)
    assert len({(one.base_python / "lib/os.py").stat().st_mtime for one in (first, second)}) == 1
    copied = contents(second)

    shutil.rmtree(second.path)
    assert contents(node.provide_wheels("big-1", "small-1", python=python)) == copied


def test_copied_bytecode_holds(node):
    first = node.provide_wheels("big-1")
    (cache,) = first.site_packages.glob("big/__pycache__/__init__.*")
    cache.write_bytes(cache.read_bytes() + b"mark")
    second = node.provide_wheels("big-1", "small-1")
    subprocess.run([second.launcher, "-E", "-c", "import big"], check=True)  # which would replace a stale one
    assert (second.site_packages / "big/__pycache__" / cache.name).read_bytes().endswith(b"mark")


def test_wheels_that_disagree_about_a_file_are_left_to_the_installer(node, installed):
    node.provide_wheels("big-1")
    assert node.provide_wheels("big-1", "clashes-1").number == 2
    assert installed == [["big"], ["clashes"], ["big", "clashes"]]
    assert (node.provide_wheels("big-1", "small-1").site_packages / "shared.py").read_text() == "A = 1"


@pytest.mark.parametrize("after", [["big-1"], ["big-1", "small-1"]])
def test_nothing_is_copied_from_a_generation_that_has_drifted(node, installed, after):
    (node.provide_wheels("big-1").site_packages / "stray.py").touch()
    node.provide_wheels(*after)
    assert installed[1:] == [[name.split("-")[0] for name in after]]


def test_a_file_that_no_record_lists_means_a_build_from_nothing(node, installed):
    first = node.provide_wheels("big-1")
    (first.site_packages / "big/unlisted.py").touch()
    receipt = load_receipt(first)
    receipt.files = build.take_manifest(first.path)
    receipt.save(first)
    node.provide_wheels("big-1", "small-1")
    assert installed[-1] == ["big", "small"]


def test_clonefile_is_used_until_the_file_system_refuses(tmp_path, monkeypatch):
    calls = []

    def clonefile(source, target, flags):
        calls.append(os.path.basename(target))
        return 0 if len(calls) == 1 and shutil.copy(source, target) else -1

    monkeypatch.setattr(copying.ctypes, "CDLL", lambda _: SimpleNamespace(clonefile=clonefile))
    (source := tmp_path / "source").write_bytes(os.urandom(2_000_000))
    copier = copying.Copier()
    for name in "abc":
        copier.copy(str(source), str(tmp_path / name), 0o755)
    assert calls == [b"a", b"b"]
    assert {sha256_of(tmp_path / name) for name in "abc"} == {sha256_of(source)}
    with pytest.raises(FileExistsError):
        copier.copy(str(source), str(tmp_path / "a"), 0o644)


@pytest.mark.parametrize("size", [0, 1, 1 << 16, (1 << 24) + 1])
def test_a_copy_is_whole_also_where_a_write_takes_only_a_part(tmp_path, monkeypatch, size):
    write = os.write
    monkeypatch.setattr(os, "write", lambda descriptor, block: write(descriptor, block[:50_000]))
    (source := tmp_path / "source").write_bytes(os.urandom(size))
    copying.Copier().copy(str(source), str(tmp_path / "copy"), 0o644)
    assert sha256_of(tmp_path / "copy") == sha256_of(source)


@pytest.fixture
def left_the_page_cache(monkeypatch):
    """The inodes of the files that did so whole."""
    inodes = set()

    def advise(descriptor, *how):
        if how == (0, 0, "drop"):
            inodes.add(os.fstat(descriptor).st_ino)

    monkeypatch.setattr(os, "POSIX_FADV_DONTNEED", "drop", raising=False)
    monkeypatch.setattr(os, "posix_fadvise", advise, raising=False)
    return inodes


def test_a_copy_takes_all_that_it_has_read_out_of_the_page_cache(tmp_path, monkeypatch, left_the_page_cache):
    monkeypatch.setattr(copying.Copier, "_reflink", lambda *_: False)
    monkeypatch.setattr(copying.ctypes, "CDLL", lambda _: None)
    (source := tmp_path / "source").write_bytes(bytes(3_000_000))
    copying.Copier().copy(str(source), str(tmp_path / "copy"), 0o644)
    assert left_the_page_cache == {source.stat().st_ino}


def test_installed_wheels_and_their_installer_leave_the_page_cache(node, left_the_page_cache):
    node.provide_wheels("big-1", "small-1")
    wheels = {path.stat().st_ino for path in node.prefix.cache.glob("*/*.whl")}
    assert (len(wheels), left_the_page_cache) == (3, wheels)
