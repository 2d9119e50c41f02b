"""Just enough Mach-O to inspect real Mac files."""

import struct

from macholib import mach_o
from macholib.MachO import MachO

ARM64, X86_64 = 0x0100000C, 0x01000007
THIN, FAT = b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"
OBJECT_FILE = 1


def architectures(head):
    if head.startswith(FAT):
        (count,) = struct.unpack_from(">I", head, 4)
        return {struct.unpack_from(">I", head, 8 + 20 * index)[0] for index in range(count)}
    return {struct.unpack_from("<I", head, 4)[0]} if head.startswith(THIN) else set()


def is_mach_o(path):
    with path.open("rb") as stream:
        head = stream.read(16)
    return head.startswith(THIN) and struct.unpack_from("<I", head, 12)[0] != OBJECT_FILE


def oldest_macos(path):
    for load, command, _ in MachO(str(path)).headers[0].commands:
        if load.cmd in (mach_o.LC_BUILD_VERSION, mach_o.LC_VERSION_MIN_MACOSX):
            packed = command.minos if load.cmd == mach_o.LC_BUILD_VERSION else command.version
            return packed >> 16, packed >> 8 & 0xFF
    raise AssertionError(f"{path} names no minimum macOS")


def unresolved_libraries(path):
    """Those that are neither the system's nor found through the file's own run paths."""
    header = MachO(str(path)).headers[0]
    rpaths = [data.rstrip(b"\0").decode() for load, _, data in header.commands if load.cmd == mach_o.LC_RPATH]

    def is_found(name):
        places = (name.replace("@rpath", rpath).replace("@loader_path", str(path.parent)) for rpath in rpaths)
        return name.startswith(("/usr/lib/", "/System/")) or any((path.parent / place).exists() for place in places)

    return [name for _, _, name in header.walkRelocatables() if not is_found(name)]
