"""A disk image, attached for as long as a block runs."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from ..errors import MaclabError
from ..prefix.layout import Prefix
from .apple_tools import INSTALL_SECONDS, attempt, require
from .tool_output import read_hdiutil_attach


@contextmanager
def attached(image: Path, prefix: Prefix) -> Iterator[Path]:
    # Under our own folder, so that a volume of the same name cannot be mistaken for it, and leftovers can be found.
    mounts = prefix.path / "mounts"
    mounts.mkdir(exist_ok=True)
    for left_by_a_killed_run in mounts.iterdir():
        attempt("hdiutil", "detach", left_by_a_killed_run, "-force")
    options = ("-plist", "-readonly", "-nobrowse", "-noautoopen", "-mountrandom", mounts)
    volume = read_hdiutil_attach(require("hdiutil", "attach", *options, image, timeout=INSTALL_SECONDS))
    try:
        if not volume["mount_point"]:
            raise MaclabError(f"{image.name} has no volume that this Mac can mount.")
        yield Path(volume["mount_point"])
    finally:
        disk = volume["whole_disk"] or volume["mount_point"]
        # Spotlight or a helper of the installer may still hold it.
        if attempt("hdiutil", "detach", disk).status != 0:
            require("hdiutil", "detach", disk, "-force")
