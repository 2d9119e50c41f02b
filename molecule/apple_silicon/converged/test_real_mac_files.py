"""The real arm64 stack, locked for the stand-ins' surveys and inspected on the controller."""

import zipfile

import pytest
from packaging.utils import parse_wheel_filename

from ansible_collections.maclab.tensorflow.plugins.module_utils.archives import unpack
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation.relocate import relocate
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.bytecode import unpack_compiler
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.cache import Cache
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.lockfile import load_lock
from harness import CACHE
from support.macho import ARM64, architectures, is_mach_o, oldest_macos, unresolved_libraries


@pytest.fixture(scope="module")
def lock_dirs(lab, tmp_path_factory):
    def lock(host, folder):
        run = lab.play(host, playbook=lab.scenario / "real_files.yml", maclab_lock_dir=folder)
        assert run.status == 0
        return run.count(host, "changed")

    folders = [tmp_path_factory.mktemp("locks") for _ in range(2)]
    assert [lock("sequoia", folders[0]), lock("ventura", folders[1])] == [1, 1]
    return folders


@pytest.fixture(scope="module")
def lock(lock_dirs):
    return load_lock(next(lock_dirs[0].iterdir()))


def test_macs_on_15_and_13_get_the_same_lock(lock_dirs):
    one, other = ({path.name: path.read_bytes() for path in folder.iterdir()} for folder in lock_dirs)
    assert len(one) == 1
    assert one == other


def test_it_is_the_newest_set_that_works(lock):
    assert (lock.versions["tensorflow"], lock.versions["tensorflow-metal"]) == ("2.19.1", "1.2.0")
    assert lock.versions["python"].startswith("3.12.")


def test_every_wheel_is_for_arm64_on_macos_12(lock):
    libraries = 0
    for wheel in lock.wheels:
        assert Cache(CACHE).holds(wheel)
        platforms = [tag.platform.split("_", 3) for tag in parse_wheel_filename(wheel.file)[3]]
        assert ["any"] in platforms or any(
            system == "macosx" and int(major) <= 12 and machine in ("arm64", "universal2")
            for system, major, _, machine in platforms
        )
        with zipfile.ZipFile(Cache(CACHE).path_of(wheel)) as archive:
            for name in (name for name in archive.namelist() if name.endswith((".so", ".dylib"))):
                with archive.open(name) as stream:
                    assert ARM64 in architectures(stream.read(4096)), name
                libraries += 1
    assert libraries > 100


def test_its_python_is_whole_after_relocation_and_edited_binaries_get_signed(lock, tmp_path):
    assert {package.subdir for package in lock.python} == {"osx-arm64", "noarch"}
    unpack(Cache(CACHE).path_of(Cache(CACHE).python_archive(lock.python)), tmp_path)
    files = [path for path in tmp_path.rglob("*") if path.is_file() and not path.is_symlink()]
    binaries = {path: path.read_bytes() for path in files if is_mach_o(path)}

    to_sign = relocate(tmp_path)

    assert tmp_path / "bin/python3.12" in to_sign
    assert set(to_sign) == {path for path, before in binaries.items() if path.read_bytes() != before}
    for path, before in binaries.items():
        assert architectures(before) == {ARM64}
        assert len(path.read_bytes()) == len(before)
        assert b"placehold_placehold" not in path.read_bytes()
        assert oldest_macos(path) <= (12, 1)
        assert unresolved_libraries(path) == []


def test_the_part_of_it_that_a_mac_controller_compiles_with_finds_its_libraries(lock, tmp_path):
    python = unpack_compiler(Cache(CACHE).path_of(Cache(CACHE).python_archive(lock.python)), tmp_path)
    names = ("_hashlib", "_json", "_struct", "binascii", "unicodedata", "zlib")
    modules = [next(tmp_path.glob(f"lib/python3.12/lib-dynload/{name}.*")) for name in names]
    assert [library for path in (python.resolve(), *modules) for library in unresolved_libraries(path)] == []
