"""Which back end a node's hardware allows."""

from __future__ import annotations

from packaging.version import Version

from ...module_utils.documents import Json

METAL_VENDORS = {"osx-arm64": "apple", "osx-64": "amd"}
FIRST_MACOS_WITHOUT_CUDA = Version("10.14")


def gpu_for(backend: str, node: Json) -> Json | None:
    """A GPU of the back end's vendor: of several, the one with the most memory."""
    vendor = {"metal": METAL_VENDORS.get(node["platform"]), "cuda": "nvidia"}.get(backend)
    fitting = [gpu for gpu in node["gpus"] if gpu["vendor"] == vendor and node["os"] == "macos"]
    return max(fitting, key=lambda gpu: gpu["vram_mb"] or 0, default=None)


def automatic_backend(node: Json) -> str | None:
    """With both an AMD and an NVIDIA GPU, the macOS decides: none has both CUDA and tensorflow-metal."""
    order = ("cuda", "metal") if Version(node["os_version"]) < FIRST_MACOS_WITHOUT_CUDA else ("metal", "cuda")
    return next((backend for backend in order if gpu_for(backend, node)), None)


def gpu_name(gpu: Json) -> str:
    return str(gpu["name"] or f"{gpu['vendor']} {gpu['device_id']}")


def gpu_names(node: Json) -> str:
    return ", ".join(map(gpu_name, node["gpus"]))


def os_name(node: Json) -> str:
    return "macOS" if node["os"] == "macos" else "glibc"
