from dataclasses import replace

import pytest

from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.module_utils.files import sha256_of
from support.archives import make_archive
from support.controller import STACK
from support.nvidia_files import NEEDS_CLANG, dylib

OLD = replace(STACK, platform="osx-64", min_os="10.11", tensorflow="1.1.0", python="3.6")


@NEEDS_CLANG
@pytest.mark.parametrize(("macos", "expected"), [("10.11", "7.0"), ("10.12", "8.1"), ("10.13", "8.2")])
def test_a_package_that_needs_a_later_macos_than_it_declares_is_passed_over(controller, macos, expected):
    controller.publish("engine", "1.1.0")
    packages = [
        ("python", "3.6.15", "10.9"),
        ("readline", "7.0", "10.9"),
        ("readline", "8.1", "10.12"),
        ("readline", "8.2", "10.13"),
    ]
    for name, version, built_for in packages:
        path = make_archive(controller.folder / f"{name}-{version}-0.tar.bz2", {"lib/a.dylib": dylib("a", built_for)})
        entry = {"name": name, "version": version, "subdir": "osx-64", "sha256": sha256_of(path)}
        controller.mirror.add_conda(path, entry, ["readline"] if name == "python" else [])
    python = controller.lock(replace(OLD, min_os=macos)).lock.python
    assert [package["version"] for package in python] == ["3.6.15", expected]


def test_a_python_that_the_channel_lacks_is_named(controller):
    with pytest.raises(MaclabError, match=r"no Python 3\.6 for osx-64"):
        controller.lock(OLD)
