"""The operating system and the model."""

from __future__ import annotations

import os
from pathlib import Path

from ..documents import Json
from ..process import output_of

TOOL_SECONDS = 30
SW_VERS = "/usr/bin/sw_vers"
PRODUCT_NAME = Path("/sys/class/dmi/id/product_name")


def describe_system() -> Json:
    return _macos() if os.path.exists(SW_VERS) else _linux()


def _macos() -> Json:
    # Not SystemVersion.plist: to a program built for macOS 10, every later macOS shows 10.16 there.
    lines = output_of([SW_VERS], TOOL_SECONDS, env={"SYSTEM_VERSION_COMPAT": "0"}).splitlines()
    fields = {label: value.strip() for label, _, value in (line.partition(":") for line in lines)}
    return {
        "os": "macos",
        "os_version": fields["ProductVersion"],
        "os_build": fields["BuildVersion"],
        "model": output_of(["/usr/sbin/sysctl", "-n", "hw.model"], TOOL_SECONDS).strip(),
    }


def _linux() -> Json:
    """What a wheel needs of Linux is a version of glibc, so that stands for the version of the OS."""
    glibc = (os.confstr("CS_GNU_LIBC_VERSION") or "glibc 0").split()[-1]
    model = PRODUCT_NAME.read_text().strip() if PRODUCT_NAME.exists() else ""
    return {"os": "linux", "os_version": glibc, "os_build": None, "model": model or f"Linux {os.uname().machine}"}
