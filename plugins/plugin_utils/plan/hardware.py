"""Which back end a node's hardware allows."""

from __future__ import annotations

from ...module_utils.documents import Json

METAL_VENDORS = {"osx-arm64": "apple", "osx-64": "amd"}


def gpu_for(backend: str, node: Json) -> Json | None:
    """The GPU that a back end would compute on: of several, the one with the most memory."""
    vendor = {"metal": METAL_VENDORS.get(node["platform"]), "cuda": "nvidia"}.get(backend)
    fitting = [gpu for gpu in node["gpus"] if gpu["vendor"] == vendor and node["os"] == "macos"]
    return max(fitting, key=lambda gpu: gpu["vram_mb"] or 0, default=None)


def automatic_backend(node: Json) -> str | None:
    return next((backend for backend in ("metal", "cuda") if gpu_for(backend, node)), None)


def gpu_names(node: Json) -> str:
    return ", ".join(gpu["name"] or f"{gpu['vendor']} {gpu['device_id']}" for gpu in node["gpus"])


def os_name(node: Json) -> str:
    return "macOS" if node["os"] == "macos" else "glibc"
