"""Compile sources straight out of their wheels. Runs on the controller, in a lock's Python of 3.7 or later.

Usage: python compile_wheels.py LISTING

LISTING is JSON: a list of [wheel's path, member, name in site-packages]. For each source, the output has a line of
JSON (that name, its SHA-256, its cache's file name and length) and then the cache, with no time in its header.
"""

from __future__ import annotations

import hashlib
import json
import marshal
import os
import struct
import sys
import zipfile
from importlib.util import MAGIC_NUMBER, cache_from_source
from itertools import groupby


def cache_of(source: bytes, name: str) -> bytes:
    """As PEP 552 lays it out. An import replaces `name` with the real path."""
    code = compile(source, name, "exec", dont_inherit=True)
    return MAGIC_NUMBER + struct.pack("<III", 0, 0, len(source)) + marshal.dumps(code)


def main(listing: str) -> None:
    with open(listing, encoding="utf-8") as stream:
        sources = json.load(stream)
    for path, of_one_wheel in groupby(sources, key=lambda source: source[0]):
        with zipfile.ZipFile(path) as wheel:
            for _, member, name in of_one_wheel:
                source = wheel.read(member)
                try:
                    cache = cache_of(source, name)
                except (SyntaxError, ValueError, RecursionError):
                    continue  # some wheels ship files that are not meant to compile
                line = [name, hashlib.sha256(source).hexdigest(), os.path.basename(cache_from_source(name)), len(cache)]
                sys.stdout.buffer.write(json.dumps(line).encode() + b"\n" + cache)


if __name__ == "__main__":
    main(*sys.argv[1:])
