"""What an update changes, what a rollback needs restored, and what the cache can lose."""

from dataclasses import replace

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.build import Build, BuildInputs, Hardware
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.files import Package
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.lock import Lock
from ansible_collections.maclab.tensorflow.plugins.module_utils.records.survey import Inputs
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.build.wheels import BuiltWheels
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.cache import Cache
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.lockfile import changes, lock_path
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.prune import unneeded_packages
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.restore import to_restore
from support.controller import STACK


def lock_with(*wheels, stack=STACK):
    entries = [Package(name, version, "a.whl", mark * 64) for name, version, mark in wheels]
    return Lock(stack, [], entries)


def restore(folder, earlier, later):
    return to_restore(folder, *(Inputs(lock.stack.name, lock.digest) for lock in (earlier, later)))


def test_each_kind_of_change_is_listed():
    before, after = lock_with("a1a", "b1b", "c1c", "d1d"), lock_with("a1a", "b2e", "c1f", "e30")
    assert changes(before, after) == ["b 1 -> 2", "c 1 -> another build", "d 1 is removed", "e 3 is added"]


def test_after_a_change_of_pins_it_is_those_that_are_named(tmp_path):
    earlier = lock_with("a1a", stack=replace(STACK, tensorflow="2.18.1", packages=["scipy"]))
    later = lock_with("a2b")
    for lock in (earlier, later):
        lock.save(lock_path(tmp_path, lock.stack))
    assert restore(tmp_path, earlier, later) == [
        'tensorflow_gpu_version: "2.18.1"',
        "the packages with scipy",
        f"The lock is then {lock_path(tmp_path, earlier.stack).name}.",
    ]


def test_after_an_update_it_is_the_lock(tmp_path):
    earlier, later, path = lock_with("a1a"), lock_with("a2b"), lock_path(tmp_path, STACK)
    later.save(path)
    assert restore(tmp_path, earlier, later) == [f"{path} as it was before, from version control"]
    earlier.save(path)
    assert restore(tmp_path, earlier, later) == []


def test_the_cache_loses_only_packages_that_nothing_needs(tmp_path):
    cache, files = Cache(tmp_path / "cache"), {}
    for name in (
        "used-1-py3.whl",
        "old-1-py3.whl",
        "held-1-py3.whl",
        "tensorflow-1.8.0-cp36-macosx_10_13_x86_64.whl",
        "tensorflow-2.4.0-cp38-macosx_10_13_x86_64.whl",
        "cuda.dmg",
        "bytecode.gz",
    ):
        (tmp_path / name).write_text(name)
        files[name] = cache.add_copy(tmp_path / name)
    inputs, hardware = BuildInputs("0" * 40, [], "", "3.8", "osx-64", "10.1", "7"), Hardware(["6.1"], [], "10.13")
    BuiltWheels(cache).add(
        Build(inputs, hardware, **vars(files["tensorflow-2.4.0-cp38-macosx_10_13_x86_64.whl"])), print
    )
    for folder in ("wheels", "a" * 64):
        (cache.path / "files" / folder).mkdir()
        (cache.path / "files" / folder / "theirs-1-py3.whl").touch()
    with pytest.raises(MaclabError, match="has no lock"):
        unneeded_packages(cache, tmp_path, set())
    Lock(STACK, [], [Package("used", "1", **vars(files["used-1-py3.whl"]))]).save(lock_path(tmp_path, STACK))
    assert unneeded_packages(cache, tmp_path, {files["held-1-py3.whl"].sha256}) == sorted(
        cache.path_of(files[name]) for name in ("old-1-py3.whl", "bytecode.gz")
    )


@pytest.mark.parametrize("damage", [b"\xff\xfe", b"", b"x" * 5000])
@pytest.mark.parametrize("notes", ["derived/*", "files/*/.*.checked"])
def test_a_damaged_note_in_the_cache_is_written_again(tmp_path, notes, damage):
    def derive():
        return Cache(tmp_path).derived("made.txt", "subject", lambda draft: draft.write_text("made"))

    first, (note,) = derive(), tmp_path.glob(notes)
    note.write_bytes(damage)
    assert derive() == first
    assert note.read_bytes() != damage
