"""Compile sources straight out of their wheels. Runs on the controller, in a lock's Python of 3.7 or later.

Usage: python compile_wheels.py LISTING

LISTING is JSON: by the path of each wheel, the names of its sources to compile. For each of them, the output has a line
of JSON (its name, its SHA-256, its cache's file name and length) and then the cache, with no time in its header.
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


def cache_of(source: bytes, name: str) -> bytes:
    """As PEP 552 lays it out. An import replaces `name` with the real path."""
    code = compile(source, name, "exec", dont_inherit=True)
    return MAGIC_NUMBER + struct.pack("<III", 0, 0, len(source)) + marshal.dumps(code)


def main(listing: str) -> None:
    with open(listing, encoding="utf-8") as stream:
        wheels = json.load(stream)
    for path, names in wheels.items():
        with zipfile.ZipFile(path) as wheel:
            for name in names:
                source = wheel.read(name)
                try:
                    cache = cache_of(source, name)
                except (
                    SyntaxError,
                    ValueError,
                    RecursionError,
                ):  # some wheels ship files that are not meant to compile
                    continue
                line = [name, hashlib.sha256(source).hexdigest(), os.path.basename(cache_from_source(name)), len(cache)]
                sys.stdout.buffer.write(json.dumps(line).encode() + b"\n" + cache)


if __name__ == "__main__":
    main(*sys.argv[1:])
