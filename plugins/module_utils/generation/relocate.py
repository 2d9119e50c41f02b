"""Make unpacked conda packages work where they lie.

conda's packages hold a long placeholder wherever a program needs its own prefix. micromamba would replace it, but needs
macOS 10.13; this runs wherever Ansible's Python does.
"""

from __future__ import annotations

import json
import os
import re
from pathlib import Path

from ..errors import MaclabError
from ..process import output_of

PLACEHOLDERS = "conda-meta/placeholders"  # JSON, by path: [placeholder, "text" or "binary"]
ARM64_MACH_O = bytes.fromhex("cffaedfe0c000001")
CODESIGN = "/usr/bin/codesign"  # part of macOS itself, not of the Command Line Tools
CODESIGN_SECONDS = 300


def placeholders_in(root: Path) -> dict[str, list[str]]:
    return dict(json.loads((root / PLACEHOLDERS).read_bytes()))


def relocate(root: Path, copied_from: Path | None = None) -> list[Path]:
    """Put `root` in place of each placeholder, and return the edited files that macOS will not run unsigned.

    A copy has the path of its original there, which must be as long.
    """
    unsigned = []
    for name, (placeholder, mode) in placeholders_in(root).items():
        path = root / name
        if path.is_symlink() or not path.is_file():
            continue
        before = path.read_bytes()
        old, new = os.fsencode(copied_from or placeholder), os.fsencode(root)
        if old not in before:
            continue
        with path.open("r+b") as stream:  # ext4 would wait for the disk if the file were emptied first
            if mode == "binary":
                for offset, text in edits_in_binary(before, old, new).items():  # a clone goes on sharing the rest
                    stream.seek(offset)
                    stream.write(text)
            else:
                stream.write(before.replace(old, new))
                stream.truncate()
        if before.startswith(ARM64_MACH_O):
            unsigned.append(path)
    return unsigned


def sign(paths: list[Path]) -> None:
    if paths:
        output_of([CODESIGN, "--sign", "-", "--force", *paths], CODESIGN_SECONDS)


def edits_in_binary(content: bytes, old: bytes, new: bytes) -> dict[int, bytes]:
    """By its offset, the new end of each C string that has `old`. It is padded, so that no offset moves."""
    if len(new) > len(old):
        raise MaclabError(
            f"Python cannot be installed at a path of over {len(old)} bytes: {os.fsdecode(new)}",
            "Set a shorter maclab_prefix.",
        )
    strings = re.finditer(re.escape(old) + b"[^\0]*", content)
    return {found.start(): found[0].replace(old, new).ljust(len(found[0]), b"\0") for found in strings}
