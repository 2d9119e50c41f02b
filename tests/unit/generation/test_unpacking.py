import json
import subprocess
import sys
import tarfile
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ansible_collections.maclab.tensorflow.plugins.module_utils.archives import unpack
from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation import relocate
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.online import python_archive
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.online.python_archive import repack
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.supply.runtimes import runtime_for
from support.archives import make_archive
from support.programs import script

PLACEHOLDER = "/build" + "_placehold" * 24


@pytest.mark.parametrize(
    "members",
    [
        {"../escaped": b"x"},
        {"/escaped": b"x"},
        {"link": (tarfile.SYMTYPE, "../escaped")},
        {"link": (tarfile.SYMTYPE, "/etc")},
        {"link": (tarfile.LNKTYPE, "../archive.tar.bz2")},
        {"here": (tarfile.SYMTYPE, "."), "up": (tarfile.SYMTYPE, "here/.."), "up/escaped": b"x"},
        {"here": (tarfile.SYMTYPE, "."), "out": (tarfile.SYMTYPE, "here/../escaped"), "./out": b"x"},
        {
            "here": (tarfile.SYMTYPE, "."),
            "up": (tarfile.SYMTYPE, "here/.."),
            "a": (tarfile.LNKTYPE, "up/archive.tar.bz2"),
        },
        {"here": (tarfile.SYMTYPE, "."), "up": (tarfile.SYMTYPE, "here/..")},
        {"up": (tarfile.SYMTYPE, "here/.."), "here": (tarfile.SYMTYPE, ".")},
        {"pipe": (tarfile.FIFOTYPE, "")},
    ],
)
def test_an_archive_cannot_write_outside_its_target(tmp_path, members):
    with pytest.raises(MaclabError, match="leads outside the folder"):
        unpack(make_archive(tmp_path / "archive.tar.bz2", members), tmp_path / "target")
    assert not (tmp_path / "escaped").exists()


@pytest.mark.parametrize("listing", ["info/paths.json", "info/has_prefix"])
def test_a_conda_package_works_where_it_is_unpacked(tmp_path, monkeypatch, listing):
    binary = relocate.ARM64_MACH_O + f"{PLACEHOLDER}/lib\0tail".encode()
    modes = {"bin/tool": "text", "lib/a.dylib": "binary"}
    listings = {
        "info/paths.json": json.dumps(
            {"paths": [{"_path": path, "prefix_placeholder": PLACEHOLDER, "file_mode": modes[path]} for path in modes]}
        ),
        "info/has_prefix": "".join(f"{PLACEHOLDER} {mode} {path}\n" for path, mode in modes.items()),
    }
    members = {
        listing: listings[listing].encode(),
        "bin/tool": f"#!{PLACEHOLDER}/bin/python\n".encode(),
        "lib/a.dylib": binary,
        "lib/b.dylib": (tarfile.SYMTYPE, "a.dylib"),
    }
    package, root = make_archive(tmp_path / "tool-1-0.tar.bz2", members), tmp_path / "root"
    for name in ("one.tar.gz", "two.tar.gz"):
        repack([package], tmp_path / name)
    monkeypatch.setattr(relocate, "CODESIGN", script(tmp_path / "codesign", 'echo "$@" >"$0.log"'))

    unpack(tmp_path / "one.tar.gz", root)
    relocate.sign(relocate.relocate(root))

    assert (tmp_path / "one.tar.gz").read_bytes() == (tmp_path / "two.tar.gz").read_bytes()
    assert (root / "bin/tool").read_text() == f"#!{root}/bin/python\n"
    assert (root / "lib/b.dylib").read_bytes() == (binary[:8] + f"{root}/lib".encode()).ljust(
        len(binary) - 4, b"\0"
    ) + b"tail"
    assert (tmp_path / "codesign.log").read_text() == f"--sign - --force {root}/lib/a.dylib\n"
    assert not (root / "info").exists()


@given(st.lists(st.sampled_from([b"/placeholder", b"\0", b":", b"x"])))
def test_no_offset_moves_in_a_binary(pieces):
    before = b"".join(pieces) + b"\0"
    after = bytearray(before)
    for offset, text in relocate.edits_in_binary(before, b"/placeholder", b"/new").items():
        after[offset : offset + len(text)] = text
    assert len(after) == len(before)
    assert list(filter(None, after.split(b"\0"))) == list(
        filter(None, before.replace(b"/placeholder", b"/new").split(b"\0"))
    )


def test_a_prefix_longer_than_the_placeholder_is_refused():
    with pytest.raises(MaclabError, match="shorter maclab_prefix"):
        relocate.edits_in_binary(b"/ab\0", b"/ab", b"/abc")


def test_a_link_that_is_replaced_by_one_that_leaves_is_not_followed(tmp_path):
    members = {"real/a": b"", "link": (tarfile.SYMTYPE, "real"), "link/b": b""}
    members |= {"./link": (tarfile.SYMTYPE, ".."), "link/escaped": b"x"}
    unpack(make_archive(tmp_path / "archive.tar.bz2", members), tmp_path / "target", links_may_leave=True)
    assert not (tmp_path / "escaped").exists()


def read_in_place_of_every_package(monkeypatch, package):
    stream = python_archive.stream_conda_component
    monkeypatch.setattr(
        python_archive, "stream_conda_component", lambda _, component: stream(package, component=component)
    )


def test_only_ansibles_python_loses_files(tmp_path, monkeypatch):
    used = ["bin/python3", "bin/python3.11", "lib/libz.so.1", "lib/python3.11/os.py", "ssl/cacert.pem"]
    unused = ["bin/idle3", "include/Python.h", "lib/libpython3.11.so", "lib/python3.11/idlelib/run.py"]
    package = make_archive(tmp_path / "python.tar.bz2", dict.fromkeys(used + unused, b""))
    read_in_place_of_every_package(monkeypatch, package)
    runtime = [tmp_path / one.file for one in runtime_for("osx-arm64").python]
    for packages, expected in ((runtime, used), ([*runtime, package], used + unused)):
        repack(packages, tmp_path / "packed")
        with tarfile.open(tmp_path / "packed") as archive:
            assert set(archive.getnames()) == {*expected, relocate.PLACEHOLDERS}


@pytest.mark.skipif(sys.platform != "linux", reason="it runs one of Linux's programs")
def test_only_ansibles_python_loses_what_a_debugger_reads_and_it_still_runs(tmp_path, monkeypatch):
    program = Path("/bin/sh").read_bytes() + b"for a debugger"
    others = {"lib/a.dylib": relocate.ARM64_MACH_O + bytes(100), "lib/a.o": program[:56] + bytes(100), "empty": b""}
    package = make_archive(tmp_path / "python.tar.bz2", {"bin/python3": program, **others})
    read_in_place_of_every_package(monkeypatch, package)
    for name, packages in (("runtime", runtime_for("linux-64").python), ("generation", [])):
        repack([tmp_path / one.file for one in packages] or [package], tmp_path / "packed")
        unpack(tmp_path / "packed", tmp_path / name)
        assert {other: (tmp_path / name / other).read_bytes() for other in others} == others

    assert (tmp_path / "generation/bin/python3").read_bytes() == program
    (stripped := tmp_path / "runtime/bin/python3").chmod(0o755)
    assert b"for a debugger" not in stripped.read_bytes()
    assert subprocess.check_output([stripped, "-c", "echo runs"]) == b"runs\n"
