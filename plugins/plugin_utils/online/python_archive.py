"""Repack conda packages as one .tar.gz, which a bare node's tar and Python's standard library can both unpack.

Members go from archive to archive, never through the controller's disk, whose file names may ignore case.
"""

from __future__ import annotations

import gzip
import io
import json
import tarfile
from pathlib import Path

from conda_package_streaming.package_streaming import stream_conda_component

from ...module_utils.archives import check_member
from ...module_utils.documents import Json
from ...module_utils.generation.relocate import PLACEHOLDERS

OLD_DEFAULT_PLACEHOLDER = "/opt/anaconda1anaconda2anaconda3"


def repack(packages: list[Path], target: Path) -> None:
    placeholders: Json = {}
    # No name and no time in the header, so the same packages give the same bytes.
    with (
        target.open("wb") as raw,
        gzip.GzipFile(filename="", mode="wb", fileobj=raw, compresslevel=4, mtime=0) as zipped,
        tarfile.open(fileobj=zipped, mode="w|", format=tarfile.GNU_FORMAT) as archive,
    ):
        for package in sorted(packages, key=lambda path: path.name):
            placeholders.update(_placeholders_of(package))
            _copy_members(package, archive)
        listing = json.dumps(placeholders, sort_keys=True).encode()
        header = tarfile.TarInfo(PLACEHOLDERS)
        header.size = len(listing)
        archive.addfile(header, io.BytesIO(listing))


def _copy_members(package: Path, archive: tarfile.TarFile) -> None:
    for source, member in stream_conda_component(package, component="pkg"):
        if member.isdir() or member.name.startswith("info/"):
            continue
        check_member(member, package.name)
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        member.mode = 0o755 if member.mode & 0o100 else 0o644
        member.mtime = int(member.mtime)
        archive.addfile(member, source.extractfile(member) if member.isfile() else None)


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
