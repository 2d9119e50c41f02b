import json
import tarfile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ansible_collections.maclab.tensorflow.plugins.module_utils.archives import unpack
from ansible_collections.maclab.tensorflow.plugins.module_utils.errors import MaclabError
from ansible_collections.maclab.tensorflow.plugins.module_utils.generation import relocate
from ansible_collections.maclab.tensorflow.plugins.plugin_utils.online.python_archive import repack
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
    after = relocate.replace_in_binary(before, b"/placeholder", b"/new")
    assert len(after) == len(before)
    assert list(filter(None, after.split(b"\0"))) == list(
        filter(None, before.replace(b"/placeholder", b"/new").split(b"\0"))
    )


def test_a_prefix_longer_than_the_placeholder_is_refused():
    with pytest.raises(MaclabError, match="shorter maclab_prefix"):
        relocate.replace_in_binary(b"/ab\0", b"/ab", b"/abc")
