"""The operating system and the model."""

from __future__ import annotations

import os
from pathlib import Path

from ..documents import Json
from .apple_tools import is_mac, require
from .tool_output import read_sw_vers

PRODUCT_NAME = Path("/sys/class/dmi/id/product_name")


def describe_system() -> Json:
    return _macos() if is_mac() else _linux()


def _macos() -> Json:
    # Not SystemVersion.plist: to a program built for macOS 10, every later macOS shows 10.16 there.
    macos = read_sw_vers(require("sw_vers"))
    model = require("sysctl", "-n", "hw.model").strip()
    return {"os": "macos", "os_version": macos["version"], "os_build": macos["build"], "model": model}


def _linux() -> Json:
    """What a wheel needs of Linux is a version of glibc, so that stands for the version of the OS."""
    glibc = (os.confstr("CS_GNU_LIBC_VERSION") or "glibc 0").split()[-1]
    model = PRODUCT_NAME.read_text().strip() if PRODUCT_NAME.exists() else ""
    return {"os": "linux", "os_version": glibc, "os_build": None, "model": model or f"Linux {os.uname().machine}"}
