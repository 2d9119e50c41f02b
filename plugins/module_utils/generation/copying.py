"""Copies that share their blocks where the file system can. Never a hard link: damage to one would reach the other."""

from __future__ import annotations

import ctypes
import fcntl
import os

from ..files import HASHED_BLOCK_BYTES
from .page_cache import leave_page_cache

CLONE_FLAGS = 0x1 | 0x2  # macOS: follow no link, and keep no owner
FICLONE = 0x40049409  # Linux's request for a reflink, which any other system refuses
BLOCKS_IN_MEMORY = 128


class Copier:
    """For files on one file system. A way that has failed once is not tried again."""

    def __init__(self) -> None:
        self._clonefile = getattr(ctypes.CDLL(None), "clonefile", None)  # since macOS 10.12, and only on APFS
        self._may_reflink = True

    def copy(self, source: str, target: str, mode: int) -> None:
        """Raise FileExistsError if there is something at the target."""
        if self._clonefile and self._clonefile(os.fsencode(source), os.fsencode(target), CLONE_FLAGS) == 0:
            return
        # Descriptors, as making two file objects takes as long as copying a small file.
        reader = os.open(source, os.O_RDONLY)
        try:
            writer = os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode)
            try:
                self._clonefile = None
                os.fchmod(writer, mode)
                if not self._reflink(reader, writer):
                    _copy_contents(reader, writer)
            finally:
                os.close(writer)
        finally:
            os.close(reader)

    def _reflink(self, source: int, target: int) -> bool:
        if self._may_reflink:
            try:
                fcntl.ioctl(target, FICLONE, source)
            except OSError:
                self._may_reflink = False
        return self._may_reflink


def _copy_contents(source: int, target: int) -> None:
    """What was read leaves the page cache, and so does a large copy."""
    blocks = 0
    while block := os.read(source, HASHED_BLOCK_BYTES):
        while block:
            block = block[os.write(target, block) :]
        blocks += 1
        if blocks % BLOCKS_IN_MEMORY == 0:
            leave_page_cache(source, blocks * HASHED_BLOCK_BYTES)
            leave_page_cache(target)
    leave_page_cache(source)
