"""All about NVIDIA's software on a Mac. Read-only."""

from __future__ import annotations

from ..documents import Json
from ..node.apple_tools import attempt, developer_tools
from ..node.tool_output import is_filevault_on, read_launchctl_print
from ..prefix.layout import Prefix
from .cudnn import stored_cudnn
from .drivers import cuda_driver, loaded_kexts, web_driver
from .egpu import egpu_state, is_patched, sip, thunderbolt_notes
from .reboot_marker import is_reboot_due
from .toolkit import intact_toolkits


def survey_nvidia(prefix: Prefix, system: Json, gpus: list[Json], *, rehash: bool) -> Json:
    patched = is_patched(system["os_build"])
    return {
        "web_driver": web_driver(system["os_build"]),
        "cuda_driver": cuda_driver(),
        "cuda_daemon": read_launchctl_print(attempt("launchctl", "print", "system/com.nvidia.cudad").stdout),
        "loaded": loaded_kexts(),
        "egpu": egpu_state(gpus, is_patched=patched),
        "egpu_patched": patched,
        "thunderbolt_notes": [] if any(gpu["vendor"] == "nvidia" for gpu in gpus) else thunderbolt_notes(),
        "sip": sip(),
        "filevault": is_filevault_on(attempt("fdesetup", "status").stdout),
        "reboot_due": is_reboot_due(prefix),
        "toolkits": intact_toolkits(prefix, rehash=rehash),
        "cudnn": stored_cudnn(prefix, rehash=rehash),
        "developer_tools": developer_tools(),
    }
