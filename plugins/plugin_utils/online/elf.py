"""Linux's programs without what only a debugger reads, which is half of conda-forge's Python."""

from __future__ import annotations

import struct
from typing import IO

ELF_64 = b"\x7fELF\x02\x01"  # little-endian
HEADER_BYTES = 64
SEGMENT_TABLE = struct.Struct("<32xQ14xHH")  # in the file's header: its offset, an entry's size, and their number
SEGMENT = struct.Struct("<8xQ16xQ")  # its offset and size in the file
SECTION_TABLE = (slice(40, 48), slice(58, 64))  # the header's fields that describe it


def without_debugging_parts(file: IO[bytes]) -> bytes:
    """The loader reads only segments, so the file may end with the last. Any other kind of file stays as it is."""
    kept = bytearray(file.read(HEADER_BYTES))
    table, entry_size, count = SEGMENT_TABLE.unpack_from(kept) if kept.startswith(ELF_64) else (0, 0, 0)
    if not count:  # an object file has none either
        return bytes(kept) + file.read()
    kept += file.read(table + count * entry_size - len(kept))
    end = max(sum(SEGMENT.unpack_from(kept, table + number * entry_size)) for number in range(count))
    kept += file.read(max(0, end - len(kept)))
    for field in SECTION_TABLE:
        kept[field] = bytes(field.stop - field.start)
    return bytes(kept)
