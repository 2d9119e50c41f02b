"""Unpacking that cannot write outside its target."""

from __future__ import annotations

import os
import tarfile
from pathlib import Path

from .errors import MaclabError


def check_member(member: tarfile.TarInfo, archive_name: str, *, links_may_leave: bool = False) -> None:
    """Refuse what could lead out of the target: special files, and names or links that leave it."""
    link_base = os.path.dirname(member.name) if member.issym() else ""
    places = [member.name, *([] if links_may_leave and member.issym() else [os.path.join(link_base, member.linkname)])]
    leaves = any(os.path.isabs(place) or os.path.normpath(place).split("/")[0] == ".." for place in places)
    if leaves or ".." in member.name.split("/") or member.isdev():
        raise MaclabError(f"{archive_name} was refused: its entry {member.name} leads outside the folder.")


def unpack(archive: Path, target: Path, *, links_may_leave: bool = False) -> None:
    """Unpack files and links as our own, writable by nobody else. Nothing is written through a link that leaves."""
    target.mkdir(parents=True, exist_ok=True)
    root = target.resolve()
    with tarfile.open(archive, "r|*") as tar:
        tar.extraction_filter = lambda member, _: member  # the checks are here, as Python 3.9 may have no filters
        # A Mac's tar stores each file's extended attributes as a file named ._*
        for member in (member for member in tar if not os.path.basename(member.name).startswith("._")):
            check_member(member, archive.name, links_may_leave=links_may_leave)
            # Links that each stay inside can still lead out together.
            places = [member.name, *([member.linkname] if member.islnk() else [])]
            if not all((root / place).resolve().is_relative_to(root) for place in places):
                raise MaclabError(f"{archive.name} was refused: its entry {member.name} leads outside the folder.")
            member.uid, member.gid, member.uname, member.gname = os.geteuid(), os.getegid(), "", ""
            member.mode = 0o755 if member.isdir() or member.mode & 0o100 else 0o644
            tar.extract(member, root)
