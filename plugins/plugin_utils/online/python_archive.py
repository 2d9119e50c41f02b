"""Repack conda packages as one .tar.gz, which a bare node's tar and Python's standard library can both unpack.

Members go from archive to archive, never through the controller's disk, whose file names may ignore case.
"""

from __future__ import annotations

import io
import json
import re
import tarfile
from pathlib import Path

from conda_package_streaming.package_streaming import stream_conda_component
from isal.igzip import IGzipFile

from ...module_utils.archives import check_member
from ...module_utils.documents import Json
from ...module_utils.files import BLOCK_BYTES
from ...module_utils.generation.relocate import PLACEHOLDERS
from ..supply.runtimes import all_runtimes
from .elf import without_debugging_parts

OLD_DEFAULT_PLACEHOLDER = "/opt/anaconda1anaconda2anaconda3"
# Left out of Ansible's Python alone. A generation's Python keeps all but Windows' debugging symbols.
UNUSED_BY_ANSIBLE = re.compile(
    r"""
    include/ | share/ | man/ | lib/(pkgconfig|cmake)/ | .*\.a$
    | bin/(?!python[\d.]*$)
    | lib/lib(python|itm|quadmath|atomic|gomp)  # the program has its own copy of libpython
    | lib/python[\d.]+/(config-|ensurepip/|idlelib/|lib2to3/|pydoc_data/|test/|tkinter/|(__pycache__/)?turtle)
    | lib/python[\d.]+/lib-dynload/(_test|_ctypes_test|_?xx|_curses|_sqlite3|_tkinter|readline)
    | Library/(include|lib|share)/ | libs/ | Tools/ | Lib/(ensurepip|idlelib|lib2to3|pydoc_data|test|tkinter)/
    """,
    re.VERBOSE,
)


def repack(packages: list[Path], target: Path) -> None:
    placeholders: Json = {}
    is_for_ansible = _is_ansibles_python(packages)
    with (
        target.open("wb") as raw,
        # With no name and no time, so that the same packages give the same bytes.
        IGzipFile("", "wb", compresslevel=2, fileobj=raw, mtime=0) as zipped,
        tarfile.TarFile(fileobj=zipped, mode="w", format=tarfile.GNU_FORMAT, copybufsize=BLOCK_BYTES) as archive,
    ):
        for package in sorted(packages, key=lambda path: path.name):
            placeholders.update(_placeholders_of(package))
            _copy_members(package, archive, is_for_ansible=is_for_ansible)
        listing = json.dumps(placeholders, sort_keys=True).encode()
        header = tarfile.TarInfo(PLACEHOLDERS)
        header.size = len(listing)
        archive.addfile(header, io.BytesIO(listing))


def _is_ansibles_python(packages: list[Path]) -> bool:
    """No lock has exactly these packages, as they lack some that Python depends on."""
    names = {package.name for package in packages}
    return any(names == {package.file for package in runtime.python} for runtime in all_runtimes().values())


def _copy_members(package: Path, archive: tarfile.TarFile, *, is_for_ansible: bool) -> None:
    for source, member in stream_conda_component(package, component="pkg"):
        if member.isdir() or member.name.startswith("info/") or member.name.endswith(".pdb"):
            continue
        if is_for_ansible and UNUSED_BY_ANSIBLE.match(member.name):
            continue
        check_member(member, package.name)
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        member.mode = 0o755 if member.mode & 0o100 else 0o644
        member.mtime = int(member.mtime)
        content = source.extractfile(member) if member.isfile() else None
        if content and is_for_ansible:
            kept = without_debugging_parts(content)
            member.size, content = len(kept), io.BytesIO(kept)
        archive.addfile(member, content)


def _placeholders_of(package: Path) -> Json:
    found: Json = {}
    for source, member in stream_conda_component(package, component="info"):
        if member.name in ("info/paths.json", "info/has_prefix") and (stream := source.extractfile(member)):
            if member.name == "info/paths.json":
                paths = (entry for entry in json.load(stream)["paths"] if "prefix_placeholder" in entry)
                return {
                    entry["_path"]: [entry["prefix_placeholder"], entry.get("file_mode", "text")] for entry in paths
                }
            # Packages from before 2017 have only this list: "placeholder mode path", or just the path.
            for line in stream.read().decode().splitlines():
                *details, path = line.split(" ", 2)
                found[path] = details or [OLD_DEFAULT_PLACEHOLDER, "text"]
    return found
