"""Every file of a generation as it was built, to notice drift and to derive the fingerprint."""

from __future__ import annotations

import os
import re
import stat
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Any

from ..files import sha256_of
from ..native.current import native

# By relative path: [SHA-256, or "-> target" for a link; mode; size; ctime in nanoseconds].
Manifest = dict[str, list[Any]]

# In place of the hash of a .pth file with macOS's hidden flag, which Python skips without a word. It may be a cure.
HIDDEN = "hidden"
UNREADABLE = "unreadable"
# Python rewrites its caches, and the Finder leaves a file in each folder that it shows.
UNTRACKED = {"__pycache__", ".DS_Store", "receipt.json"}
# What an installer writes about itself or about the prefix, which identical nodes need not share.
INSTALLER_NOTES = ("/RECORD", "/INSTALLER", "/REQUESTED", "/direct_url.json", "/uv_cache.json")
PACKAGE = re.compile(r"/site-packages/([^/-]+)-([^/-]+?)(?:-py[\d.]+)?\.(?:dist|egg)-info(?:/[A-Z-]+)?$")
PACKAGE_FILES = ("METADATA", "PKG-INFO", ".egg-info")
LARGE_BYTES = 1 << 20
HASHING_THREADS = 3


def take_manifest(
    root: Path, trusted: Manifest | None = None, only: Container[str] | None = None, *, may_hash: bool = True
) -> Manifest:
    """Describe the tree. A file is hashed unless its size and ctime, which nobody can set back, are as trusted."""
    manifest: Manifest = {}
    unknown, trusted = [], trusted or {}
    for name, status in _files_under(root):
        if only is not None and name not in only:
            continue
        known, details = trusted.get(name), [stat.S_IMODE(status.st_mode), status.st_size, native.changed_at(status)]
        if ".pth" in name and _is_hidden_from_python(name, status):
            manifest[name] = [HIDDEN, *details]
        elif known and known[1:] == details:
            manifest[name] = known
        else:
            manifest[name] = [None, *details]
            unknown.append((name, status))
    for name, content in _contents_of(root, unknown if may_hash else []):
        manifest[name][0] = content
    return manifest


def differences(recorded: Manifest, found: Manifest) -> list[str]:
    # Also one that was hidden before the record was made.
    hidden = {name for name in found if ".pth" in name and found[name][0] == HIDDEN}
    if recorded == found and not hidden:
        return []
    in_both = (recorded.keys() & found.keys()) - hidden
    return sorted(
        [f"{name} was removed" for name in recorded.keys() - found.keys()]
        + [f"{name} was added" for name in found.keys() - recorded.keys()]
        + [f"{name} was changed" for name in in_both if recorded[name][:2] != found[name][:2]]
        + [f"{name} is flagged as hidden, so Python skips it (is it in a folder that iCloud syncs?)" for name in hidden]
    )


def has_outdated_ctimes(recorded: Manifest, found: Manifest) -> bool:
    """Whether the files are intact, but only hashing them could show it, as after a `chown -R` or a restore."""
    return recorded != found and not differences(recorded, found)


def packages_in(manifest: Manifest) -> dict[str, str]:
    found = (PACKAGE.search(name) for name in manifest if "-info" in name and name.endswith(PACKAGE_FILES))
    return {re.sub(r"[_.]+", "-", match[1]).lower(): match[2] for match in found if match}


def package_differences(recorded: Manifest, found: Manifest) -> list[str]:
    if recorded == found:
        return []
    before, after = packages_in(recorded), packages_in(found)
    return sorted(
        [f"{name} {before[name]} was removed" for name in before.keys() - after.keys()]
        + [f"{name} {after[name]} was added" for name in after.keys() - before.keys()]
        + [f"{name} is {after[name]}, not {old}" for name, old in before.items() if after.get(name, old) != old]
    )


def installed_code(manifest: Manifest) -> dict[str, str]:
    """The hashes of what the wheels installed, without the files that name the prefix."""
    return {
        name: entry[0]
        for name, entry in manifest.items()
        if "/site-packages/" in name and not name.endswith(INSTALLER_NOTES)
    }


def _files_under(root: Path) -> Iterator[tuple[str, os.stat_result]]:
    folders, top = [""], f"{root}/"
    while folders:
        folder = folders.pop()
        try:
            entries = native.entries_of(top + folder, UNTRACKED)
        except PermissionError:
            if not folder:
                raise
            continue  # so its files count as removed
        for name, status in entries:
            if ".pyc" in name and _is_cache_of_python_2(top + folder + name):
                continue
            if stat.S_ISDIR(status.st_mode):
                folders.append(f"{folder}{name}/")
                if native.is_ordinary_folder(status):
                    continue
            yield folder + name, status


def _is_cache_of_python_2(path: str) -> bool:
    return path.endswith(".pyc") and os.path.exists(path[:-1])


def _is_hidden_from_python(name: str, status: os.stat_result) -> bool:
    is_read_at_start = name.endswith(".pth") and os.path.dirname(name).endswith("/site-packages")
    return is_read_at_start and bool(getattr(status, "st_flags", 0) & stat.UF_HIDDEN)


def _contents_of(root: Path, files: list[tuple[str, os.stat_result]]) -> Iterator[tuple[str, str]]:
    """Large files go to other threads. Small ones would spend more on taking Python's lock than on their hash."""
    if not files:
        return
    from concurrent.futures import ThreadPoolExecutor  # only now, as a settled node hashes nothing

    large = sorted((file for file in files if file[1].st_size >= LARGE_BYTES), key=lambda file: -file[1].st_size)
    with ThreadPoolExecutor(HASHING_THREADS) as pool:
        hashed = pool.map(lambda file: (file[0], _content_of(f"{root}/{file[0]}", file[1])), large)
        for name, status in files:
            if status.st_size < LARGE_BYTES:
                yield name, _content_of(f"{root}/{name}", status)
        yield from hashed


def _content_of(path: str, status: os.stat_result) -> str:
    if stat.S_ISLNK(status.st_mode):
        return f"-> {os.readlink(path)}"
    try:
        return sha256_of(path) if stat.S_ISREG(status.st_mode) else UNREADABLE
    except PermissionError:
        return UNREADABLE
