"""Unpacking that cannot write outside its target."""

from __future__ import annotations

import os
import shutil
import tarfile
from pathlib import Path

from .errors import MaclabError
from .files import BLOCK_BYTES


def check_member(member: tarfile.TarInfo, archive_name: str, *, links_may_leave: bool = False) -> None:
    """Refuse what could lead out of the target: special files, and names or links that leave it."""
    places = [member.name]
    if not member.issym():
        places.append(member.linkname)
    elif not links_may_leave:
        places.append(os.path.join(os.path.dirname(member.name), member.linkname))
    leaves = any(os.path.isabs(place) or os.path.normpath(place).split("/")[0] == ".." for place in places)
    if leaves or ".." in member.name.split("/") or member.isdev():
        raise _refusal(member, archive_name)


def unpack(archive: Path, target: Path, *, links_may_leave: bool = False, with_attributes: bool = False) -> None:
    """Unpack files and links as our own, writable by nobody else. Nothing is written through a link that leaves."""
    target.mkdir(parents=True, exist_ok=True)
    root = os.path.realpath(target)
    # By their names in the archive. No folder is ever replaced, so a real path that was inside stays inside.
    real_folders: dict[str, str] = {}
    links: dict[str, tarfile.TarInfo] = {}

    def real_path(place: str, member: tarfile.TarInfo) -> str:
        # Links that each stay inside can still lead out together.
        path = os.path.realpath(os.path.join(root, place))
        if os.path.commonpath([root, path]) != root:
            raise _refusal(member, archive.name)
        return path

    with tarfile.open(archive, "r|*") as tar:
        for member in tar:
            folder, name = os.path.split(member.name)
            if name.startswith("._") and not with_attributes:  # a Mac's tar stores extended attributes so
                continue
            check_member(member, archive.name, links_may_leave=links_may_leave)
            if member.isdir():
                path = real_path(member.name, member)
                os.makedirs(path, exist_ok=True)
                os.chmod(path, 0o755)
                continue
            if folder not in real_folders:
                real_folders[folder] = real_path(folder, member)
                os.makedirs(real_folders[folder], exist_ok=True)
            path = os.path.join(real_folders[folder], name)
            if os.path.lexists(path):
                real_path(path, member)
                os.unlink(path)
            if member.issym():
                os.symlink(member.linkname, path)
                links[path] = member
            elif member.islnk():
                os.link(real_path(member.linkname, member), path)
            else:
                _write_file(tar, member, path)
    if not links_may_leave:
        for path, member in links.items():  # last, as a later link can change where an earlier one leads
            real_path(path, member)


def _write_file(tar: tarfile.TarFile, member: tarfile.TarInfo, path: str) -> None:
    source = tar.extractfile(member)
    assert source
    with open(path, "xb") as target:
        shutil.copyfileobj(source, target, BLOCK_BYTES)
    os.chmod(path, 0o755 if member.mode & 0o100 else 0o644)
    os.utime(path, (member.mtime, member.mtime))  # Python's caches hold for their sources' times


def _refusal(member: tarfile.TarInfo, archive_name: str) -> MaclabError:
    return MaclabError(f"{archive_name} was refused: its entry {member.name} leads outside the folder.")
