"""Bytecode that the controller compiles, and a node takes in."""

import multiprocessing
import shlex
import subprocess
import sys
import tarfile
import zipfile
from dataclasses import replace

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.bytecode import compile_bytecode
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.provide import provide_generation
from ansible_collections.maclab.tensorflow.plugins.module_utils.job import Job
from ansible_collections.maclab.tensorflow.plugins.module_utils.prefix.store import stored_path
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.files import CondaPackage
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.lock import Lock
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply import bytecode
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.bytecode import can_compile, pack_bytecode
from support.controller import STACK
from support.small_node import Node
from support.wheels import make_wheel, uv_wheel

THIS_PYTHON = f'exec {shlex.quote(sys.executable)} "$@"'


def packed(folder, wheels, program=THIS_PYTHON):
    (folder / "python3").write_text(f"#!/bin/sh\n{program}\n")
    (folder / "python3").chmod(0o755)
    with tarfile.open(folder / "python.tar.gz", "w:gz") as archive:
        archive.add(folder / "python3", "bin/python3")
    pack_bytecode(folder / "python.tar.gz", wheels, folder / "bytecode.gz")
    return folder / "bytecode.gz"


def installed(folder, wheels):
    """With the caches of the controller, and then the node's own."""
    site = folder / "site"
    for wheel in wheels:
        with zipfile.ZipFile(wheel) as archive:
            archive.extractall(site)
    compile_bytecode(site, [sys.executable], folder, set(), packed(folder, wheels))
    return site


def compiled_by(site):
    """Only the node knows a source's whole path."""
    return {
        cache.name.partition(".")[0]: "node" if bytes(site) in cache.read_bytes() else "controller"
        for cache in site.rglob("*.pyc")
    }


def imported(site, program):
    done = subprocess.run([sys.executable, "-B", "-v", "-c", program], cwd=site, capture_output=True, text=True)
    assert "bytecode is stale" not in done.stderr
    return done.stdout.strip()


def test_python_takes_the_controllers_caches_and_knows_where_their_sources_are(tmp_path):
    files = {f"own/m{number}.py": f"def f(): return {number}" for number in range(9)}
    site = installed(tmp_path, [make_wheel(tmp_path, "own", "1", {**files, "own/größe.py": ""})])
    assert compiled_by(site) == dict.fromkeys([*(f"m{number}" for number in range(9)), "größe"], "controller")
    assert imported(site, "from own.m7 import f; print(f(), f.__code__.co_filename)") == f"7 {site}/own/m7.py"


def test_the_node_compiles_what_the_controller_left_out(tmp_path):
    files = {"a.py": "", "broken.py": "def", "own/tests/t.py": "", "werkzeug/http.py": ""}
    site = installed(tmp_path, [make_wheel(tmp_path, "own", "1", files, requires=["werkzeug"])])
    assert compiled_by(site) == {"a": "controller", "http": "node"}


def test_sources_in_a_wheels_data_folder_are_known_by_their_installed_names(tmp_path):
    """As in TensorFlow 1.14."""
    wheel, site = make_wheel(tmp_path, "own", "1", {"own-1.data/purelib/own/a.py": ""}), tmp_path / "site"
    (site / "own").mkdir(parents=True)
    (site / "own/a.py").touch()
    compile_bytecode(site, [sys.executable], tmp_path, set(), packed(tmp_path, [wheel]))
    assert compiled_by(site) == {"a": "controller"}


def test_what_a_killed_compile_left_goes_with_the_next(tmp_path, monkeypatch):
    (temporary := tmp_path / "tmp").mkdir()
    monkeypatch.setattr("tempfile.tempdir", str(temporary))
    wheels = [make_wheel(tmp_path, "own", "1", {"a.py": ""})]
    killed = multiprocessing.get_context("fork").Process(target=packed, args=(tmp_path, wheels, "kill -9 $PPID"))
    killed.start()
    killed.join()
    assert len(list(temporary.iterdir())) == 1
    packed(tmp_path, wheels)
    assert list(temporary.iterdir()) == []


def test_a_file_that_two_wheels_have_gets_the_cache_of_the_one_that_is_installed(tmp_path):
    wheels = [make_wheel(tmp_path, name, "1", {"shared.py": f"OF = '{name}'"}) for name in ("one", "two")]
    assert imported(installed(tmp_path, wheels), "import shared; print(shared.OF)") == "two"


def test_the_controller_runs_none_of_the_wheels_code(tmp_path):
    code = f"import os; os.mkdir({str(tmp_path / 'ran')!r})\n"
    wheel = make_wheel(tmp_path, "own", "1", dict.fromkeys(("a.pth", "json.py", "sitecustomize.py"), code))
    assert compiled_by(installed(tmp_path, [wheel])) == {"json": "controller", "sitecustomize": "controller"}
    assert not (tmp_path / "ran").exists()


def test_a_python_that_does_not_run_on_the_controller_gives_no_bytecode(tmp_path):
    with pytest.raises(MaclabError, match="The lock's Python exited with status 126"):
        packed(tmp_path, [make_wheel(tmp_path, "own", "1", {"a.py": ""})], "exit 126")
    assert not (tmp_path / "bytecode.gz").exists()


def test_a_python_that_hangs_on_the_controller_is_ended(tmp_path, monkeypatch):
    monkeypatch.setattr(bytecode, "COMPILE_SECONDS", 0.1)
    with pytest.raises(MaclabError, match=r"The lock's Python did not finish in 0\.1 seconds"):
        packed(tmp_path, [make_wheel(tmp_path, "own", "1", {"a.py": ""})], "exec /bin/sleep 20")


@pytest.mark.parametrize(
    ("stack", "has_python", "expected"),
    [({}, True, True), ({"platform": "osx-64"}, True, False), ({"python": "3.6"}, True, False), ({}, False, False)],
)
def test_the_controller_compiles_only_with_a_locks_python_of_its_own_platform(monkeypatch, stack, has_python, expected):
    monkeypatch.setattr("platform.system", lambda: "Darwin")
    monkeypatch.setattr("platform.machine", lambda: "arm64")
    python = [CondaPackage("python", "3.12", "osx-arm64", "python.conda", "0" * 64)] if has_python else []
    lock = Lock(replace(STACK, **{"platform": "osx-arm64", "python": "3.12", **stack}), python, [])
    assert can_compile(lock) == expected


def test_a_generation_is_the_same_with_it_and_the_node_keeps_no_copy(tmp_path):
    uv = uv_wheel(tmp_path)
    node = Node(tmp_path / "node", uv)
    recipe = node.recipe("1")
    recipe = replace(recipe, bytecode=node.send(packed(tmp_path, [node.incoming / recipe.wheels[0].file])))
    built = provide_generation(Job(node.prefix, incoming=node.incoming), recipe, [])
    assert compiled_by(node.prefix.generation(1).site_packages) == {"tiny": "controller", "same": "controller"}
    assert built["fingerprint"] == Node(tmp_path / "other", uv).provide("1")["fingerprint"]
    assert not stored_path(node.prefix.cache, recipe.bytecode).parent.exists()
