"""Apple's Command Line Tools, installed with nobody at the screen."""

from __future__ import annotations

import os
import re
from pathlib import Path

from ..errors import MaclabError
from ..prefix.layout import Prefix
from ..prefix.ownership import adding, record_owned
from .apple_tools import INSTALL_SECONDS, attempt, developer_folder, install_package, require
from .disk_image import attached

FOLDER = Path("/Library/Developer/CommandLineTools")
# softwareupdate lists the tools only while this exists.
MARKER = Path("/tmp/.com.apple.dt.CommandLineTools.installondemand.in-progress")
LIST_SECONDS = 600  # it can hang
BY_HAND = "Run `xcode-select --install` at the Mac itself, then run again."


def has_developer_tools() -> bool:
    """A macOS upgrade leaves the folder and empties it."""
    folder = developer_folder()
    return bool(folder) and os.path.exists(f"{folder}/usr/bin/git")


def newest_label(listing: str, macos: str) -> str | None:
    """Since 10.15 a label follows "* Label: ". Before, it followed "* ", and other systems' tools were listed too."""
    labels = re.findall(r"(?m)^\s*\* (?:Label: )?(Command Line Tools.*?)\s*$", listing)
    series = ".".join(macos.split(".")[:2])
    fitting = [label for label in labels if "(macOS" not in label or f"version {series})" in label]
    released = [label for label in fitting if "beta" not in label.lower()] or fitting
    return max(released, key=lambda label: list(map(int, re.findall(r"\d+", label.rpartition("-")[2]))), default=None)


def install_from_apple(prefix: Prefix, macos: str) -> None:
    MARKER.unlink(missing_ok=True)
    MARKER.touch(exist_ok=False)  # never through a link that a user has put there
    try:
        listed = attempt("softwareupdate", "-l", timeout=LIST_SECONDS)
        label = newest_label(listed.stdout, macos)
        if not label:
            raise MaclabError(
                f"softwareupdate {listed.ending} and offered no Command Line Tools.", listed.last_lines(3), BY_HAND
            )
        with adding(prefix, "command_line_tools", FOLDER):
            installed = attempt("softwareupdate", "-i", label, timeout=INSTALL_SECONDS)
    finally:
        MARKER.unlink(missing_ok=True)
    # It exits with 0 after some failures.
    _select(f"softwareupdate {installed.ending}", installed.last_lines(5))
    record_owned(prefix, "command_line_tools", {"path": str(FOLDER)})


def install_from_file(prefix: Prefix, file: Path) -> None:
    with adding(prefix, "command_line_tools", FOLDER):
        if file.suffix == ".dmg":
            with attached(file, prefix) as volume:
                for package in sorted(volume.glob("*.pkg")):
                    install_package(package)
        else:
            install_package(file)
    _select(f"{file.name} was opened", "")
    record_owned(prefix, "command_line_tools", {"path": str(FOLDER), "file": file.name})


def _select(what_happened: str, output: str) -> None:
    if not (FOLDER / "usr/bin/git").exists():
        raise MaclabError(f"{what_happened}, and the Command Line Tools are not installed.", output, BY_HAND)
    require("xcode-select", "--switch", FOLDER)
