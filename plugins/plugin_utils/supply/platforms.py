"""A stack's platform, in the words of each resolver."""

from __future__ import annotations

from packaging import tags
from packaging.utils import parse_wheel_filename

from ...module_utils.documents import Json
from ...module_utils.errors import MaclabError
from ..plan.stack import Stack
from ..plan.tables import series

MAC_ARCHITECTURES = {"osx-arm64": "arm64", "osx-64": "x86_64"}
UV_MAC_TARGETS = {"osx-arm64": "aarch64-apple-darwin", "osx-64": "x86_64-apple-darwin"}
MANYLINUX_ALIASES = {17: "manylinux2014", 12: "manylinux2010", 5: "manylinux1"}


def uv_target(stack: Stack) -> str:
    return UV_MAC_TARGETS.get(stack.platform) or f"x86_64-manylinux_{stack.min_os.replace('.', '_')}"


def virtual_packages(platform: str, min_os: str) -> dict[str, str]:
    return {
        "__unix": "0",
        **({"__osx": min_os} if platform in MAC_ARCHITECTURES else {"__glibc": min_os, "__linux": "3.10"}),
    }


def best_wheel(name: str, files: list[Json], stack: Stack) -> Json:
    """Of one release's wheels, the lock's entry for the one that the stack's oldest host would install."""
    ranks = {tag: rank for rank, tag in reversed(list(enumerate(wheel_tags(stack))))}
    options = [
        (ranks[tag], file["file"], file["sha256"])
        for file in files
        for tag in parse_wheel_filename(file["file"])[3]
        if tag in ranks
    ]
    if not options:
        raise MaclabError(f"{name} has no such wheel for Python {stack.python} on {stack.platform} {stack.min_os}.")
    _, file, sha256 = min(options, key=lambda option: option[:2])
    return {"name": name, "version": str(parse_wheel_filename(file)[1]), "file": file, "sha256": sha256}


def wheel_tags(stack: Stack) -> list[tags.Tag]:
    """The tags that the stack's oldest host accepts, best first."""
    python, (major, minor) = series(stack.python), series(stack.min_os)
    if stack.platform in MAC_ARCHITECTURES:
        platforms = list(tags.mac_platforms((major, minor), MAC_ARCHITECTURES[stack.platform]))
    else:
        names = [(f"manylinux_2_{glibc}", MANYLINUX_ALIASES.get(glibc)) for glibc in range(minor, 4, -1)]
        platforms = [f"{name}_x86_64" for pair in names for name in pair if name] + ["linux_x86_64"]
    interpreter = f"cp{python[0]}{python[1]}"
    # conda-forge's Python 2.7 for Linux has wide characters.
    abi = interpreter + "m" * (python < (3, 8)) + "u" * (python < (3,) and stack.platform not in MAC_ARCHITECTURES)
    return [*tags.cpython_tags(python, [abi], platforms), *tags.compatible_tags(python, interpreter, platforms)]
