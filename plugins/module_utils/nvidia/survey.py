"""All about NVIDIA's software on a Mac, and what its GPU still waits for. Read-only."""

from __future__ import annotations

from ..documents import Json
from ..generation.layout import Prefix
from ..gpu.model import Gpu
from ..node.apple_tools import attempt, developer_tools
from ..node.tool_output import read_launchctl_print
from .cudnn import stored_cudnn
from .drivers import cuda_driver, loaded_kexts, web_driver
from .egpu import egpu_state, sip, thunderbolt_notes
from .reboot_marker import is_reboot_due
from .toolkit import installed_toolkits
from .waiting import waiting_for


def survey_nvidia(prefix: Prefix, system: Json, gpus: list[Gpu]) -> Json:
    nvidia_gpus = [gpu for gpu in gpus if gpu.vendor == "nvidia"]
    state = {
        "web_driver": web_driver(system["os_build"]),
        "cuda_driver": cuda_driver(),
        "cuda_daemon": read_launchctl_print(attempt("launchctl", "print", "system/com.nvidia.cudad").stdout),
        "loaded": loaded_kexts(),
        "has_gpu": bool(nvidia_gpus),
        "driver_answers": any(gpu.compute_capability_source == "cuda_driver" for gpu in gpus),
        "egpu": egpu_state(gpus),
        "thunderbolt_notes": [] if nvidia_gpus else thunderbolt_notes(),
        "sip": sip(),
        "filevault": "FileVault is On" in attempt("fdesetup", "status").stdout,
        "reboot_due": is_reboot_due(prefix),
        "toolkits": installed_toolkits(),
        "cudnn": stored_cudnn(prefix),
        "developer_tools": developer_tools(),
    }
    return {**state, "waiting_for": waiting_for(state, system["os_version"])}
