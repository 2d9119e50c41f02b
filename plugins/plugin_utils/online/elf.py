"""Linux's programs without what only a debugger reads, which is half of conda-forge's Python."""

from __future__ import annotations

import struct

ELF_64 = b"\x7fELF\x02\x01"  # little-endian
SEGMENT_TABLE = struct.Struct("<32xQ14xHH")  # in the file's header: its offset, an entry's size, and their number
SEGMENT = struct.Struct("<8xQ16xQ")  # its offset and size in the file
SECTION_TABLE = (slice(40, 48), slice(58, 64))  # the header's fields that describe it


def without_debugging_parts(content: bytes) -> bytes:
    """The loader reads only segments, so the file may end with the last. Any other kind of file stays as it is."""
    if not content.startswith(ELF_64):
        return content
    table, entry_size, count = SEGMENT_TABLE.unpack_from(content)
    if not count:  # an object file, which has only sections
        return content
    ends = (sum(SEGMENT.unpack_from(content, table + number * entry_size)) for number in range(count))
    kept = bytearray(content[: max(table + count * entry_size, *ends)])
    for field in SECTION_TABLE:
        kept[field] = bytes(field.stop - field.start)
    return bytes(kept)
