"""What the action that builds a generation sends ahead of its module."""

from contextlib import nullcontext
from dataclasses import replace
from types import SimpleNamespace

import pytest

from ansible_collections.maclab.tensorflow.plugins.action import tensorflow_generation
from ansible_collections.maclab.tensorflow.plugins.action.tensorflow_generation import ActionModule
from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.files import CachedFile, Package
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.lock import Lock
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.runtimes import tools_for
from support.controller import STACK

OPTIONS = {name: spec.get("default") for name, spec in ActionModule.ARGUMENTS.items()}
TENSORFLOW = Package(STACK.distribution, STACK.tensorflow, "tensorflow.whl", "a" * 64)
SMALL = Package("small", "1", "small.whl", "b" * 64)
BYTECODE = CachedFile("bytecode.gz", "c" * 64)


@pytest.fixture
def build(tmp_path, monkeypatch):
    """Return what was sent and said, in order, and the bytecode that the module was told of."""
    lock = Lock(replace(STACK, own_interpreter=True), [], [TENSORFLOW, SMALL])
    lock.save(tmp_path / "lock.txt")
    monkeypatch.setattr(tensorflow_generation, "RUN_DIR", tmp_path / "run")

    def act(cached, bytecode_of=lambda *_: BYTECODE, *, can_compile=True):
        action, events = object.__new__(ActionModule), []
        remote = SimpleNamespace(
            folder=lambda: nullcontext("/incoming"),
            send=lambda files, _: events.extend(one.name for one in files.values()),
        )
        monkeypatch.setattr(ActionModule, "remote", remote)
        monkeypatch.setattr(tensorflow_generation, "can_compile", lambda _: can_compile)
        monkeypatch.setattr(tensorflow_generation, "bytecode_of", bytecode_of)
        action._task, action.say = SimpleNamespace(check_mode=False), events.append
        action.run_module = lambda arguments, _: arguments
        hashes = [file.sha256 for file in (*cached, *tools_for(lock.stack).values())]
        places = {
            "prefix": "/opt/maclab",
            "lock": tmp_path / "lock.txt",
            "cache_dir": tmp_path,
            "interpreter": "/python",
        }
        return events, action.act({**OPTIONS, **places, "cached": hashes}, {})["recipe"]["bytecode"]

    return act


def test_bytecode_follows_a_new_tensorflow(build):
    assert build([]) == (["tensorflow.whl", "small.whl", "bytecode.gz"], vars(BYTECODE))


def test_the_node_compiles_a_smaller_change_or_for_another_platform(build):
    assert build([TENSORFLOW]) == (["small.whl"], None)
    assert build([SMALL], can_compile=False) == (["tensorflow.whl"], None)


@pytest.mark.parametrize("error", [MaclabError("It crashed."), PermissionError("It crashed.")])
def test_a_controller_that_cannot_compile_says_so_and_fails_no_node(build, error):
    def fail(*_):
        raise error

    said = "The node compiles its own bytecode, as the controller could not: It crashed."
    assert build([SMALL], fail) == (["tensorflow.whl", said], None)


def test_only_the_first_host_of_a_run_waits_for_a_compile_that_fails(build):
    tries = []

    def hang(*_):
        tries.append("compile")
        raise MaclabError("It hung.")

    said = "The node compiles its own bytecode, as the controller could not: It hung."
    assert [build([SMALL], hang) for _ in range(3)] == [(["tensorflow.whl", said], None)] * 3
    assert tries == ["compile"]
