"""Print what the CUDA driver says about its devices, as JSON. A child process: a mismatched driver can crash."""

from __future__ import annotations

import ctypes
import json
import sys
from typing import Any

CAPABILITY_MAJOR, CAPABILITY_MINOR = 75, 76  # CUdevice_attribute, in cuda.h
ERRORS = {35: "the driver is too old", 100: "it sees no CUDA device"}


def query(library: str) -> list[dict[str, Any]]:
    driver = ctypes.CDLL(library)

    def call(function: str, *arguments: object) -> None:
        status = getattr(driver, function)(*arguments)
        if status:
            sys.exit(f"{function} returned {status}: {ERRORS.get(status, 'see CUresult in cuda.h')}")

    def integer(function: str, *arguments: object) -> int:
        value = ctypes.c_int()
        call(function, ctypes.byref(value), *arguments)
        return value.value

    call("cuInit", 0)
    devices = []
    for ordinal in range(integer("cuDeviceGetCount")):
        device = integer("cuDeviceGet", ordinal)
        name, memory = ctypes.create_string_buffer(256), ctypes.c_size_t()
        call("cuDeviceGetName", name, len(name), device)
        call("cuDeviceTotalMem_v2", ctypes.byref(memory), device)
        major, minor = (integer("cuDeviceGetAttribute", key, device) for key in (CAPABILITY_MAJOR, CAPABILITY_MINOR))
        devices.append(
            {
                "name": name.value.decode(errors="replace"),
                "vram_mb": memory.value >> 20,
                "compute_capability": f"{major}.{minor}",
            }
        )
    return devices


if __name__ == "__main__":
    try:
        print("\n" + json.dumps(query(sys.argv[1])))
    except OSError as error:
        sys.exit(str(error))
