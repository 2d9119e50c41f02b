"""The oldest macOS that a conda package's programs run on. For releases before 10.13, its metadata may not say."""

from __future__ import annotations

import struct
from pathlib import Path

from conda_package_streaming.package_streaming import stream_conda_component

MACH_O_64 = b"\xcf\xfa\xed\xfe"
HEADER_BYTES = 32
# Where in each kind of load command the version is: LC_VERSION_MIN_MACOSX and LC_BUILD_VERSION.
VERSION_OFFSETS = {0x24: 8, 0x32: 12}


def oldest_macos_of(package: Path) -> tuple[int, int]:
    needed = (0, 0)
    for archive, member in stream_conda_component(package, component="pkg"):
        stream = archive.extractfile(member) if member.isfile() else None
        header = stream.read(HEADER_BYTES) if stream else b""
        if stream and len(header) == HEADER_BYTES and header.startswith(MACH_O_64):
            count, size = struct.unpack_from("<II", header, 16)
            needed = max(needed, _version_in(stream.read(size), count))
    return needed


def _version_in(commands: bytes, count: int) -> tuple[int, int]:
    offset = 0
    for _ in range(count):
        kind, size = struct.unpack_from("<II", commands, offset)
        if kind in VERSION_OFFSETS:
            (packed,) = struct.unpack_from("<I", commands, offset + VERSION_OFFSETS[kind])
            return packed >> 16, packed >> 8 & 0xFF
        offset += size
    return 0, 0
