"""The platforms that a stack can be for, in the words of each tool, and a node's hardware in those of a message."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from packaging.tags import mac_platforms
from packaging.version import Version

from ...module_utils.records.survey import Gpu, Survey

FIRST_MACOS_WITHOUT_CUDA = Version("10.14")
MANYLINUX_ALIASES = {17: "manylinux2014", 12: "manylinux2010", 5: "manylinux1"}


@dataclass(frozen=True)
class OperatingSystem:
    """The controller's side of a file in module_utils/systems."""

    versioned_by: str  # what a survey's os_version is the version of
    markers: dict[str, str]  # as a requirement sees it
    table_prefix: str = ""  # of the tables that it has its own of
    closing_firewall: str | None = None  # one that closes every port that no rule opens

    def table(self, name: str) -> str:
        return f"{self.table_prefix}{name}"


SYSTEMS = {
    "macos": OperatingSystem("macOS", {"os_name": "posix", "sys_platform": "darwin", "platform_system": "Darwin"}),
    "linux": OperatingSystem("glibc", {"os_name": "posix", "sys_platform": "linux", "platform_system": "Linux"}),
    "windows": OperatingSystem(
        "Windows",
        {"os_name": "nt", "sys_platform": "win32", "platform_system": "Windows"},
        table_prefix="windows_",
        closing_firewall="Windows Defender Firewall",
    ),
}


@dataclass(frozen=True)
class Platform:
    machine: str  # as Python and Mach-O name it
    uv_target: str  # {0} and {1} are the oldest system's two numbers
    wheel_platforms: Callable[[int, int], list[str]]  # that such a system accepts, best first
    conda_system: str  # the virtual package that has the system's version
    conda_others: dict[str, str] = field(default_factory=lambda: {"__unix": "0"})
    system: str = "macos"  # as a survey names it
    python_2_abi: str = "m"
    bazel_system: str | None = None  # in the name of Bazel's installer
    has_dyld: bool = False
    has_global_cuda: bool = False  # outside the generation
    has_python_installer: bool = False  # python.org's
    longest_path: int | None = None  # in characters, where that is a limit that packages reach
    lacks: tuple[str, ...] = ()  # the parts of the collection that its nodes cannot have


def _macos(machine: str, major: int, minor: int) -> list[str]:
    return list(mac_platforms((major, minor), machine))


def _manylinux(major: int, minor: int) -> list[str]:
    names = [(f"manylinux_{major}_{glibc}", MANYLINUX_ALIASES.get(glibc)) for glibc in range(minor, 4, -1)]
    return [*(f"{name}_x86_64" for pair in names for name in pair if name), "linux_x86_64"]


PLATFORMS = {
    "osx-arm64": Platform("arm64", "aarch64-apple-darwin", partial(_macos, "arm64"), "__osx", has_dyld=True),
    "osx-64": Platform(
        "x86_64",
        "x86_64-apple-darwin",
        partial(_macos, "x86_64"),
        "__osx",
        bazel_system="darwin",
        has_dyld=True,
        has_global_cuda=True,
        has_python_installer=True,
    ),
    "linux-64": Platform(
        "x86_64",
        "x86_64-manylinux_{0}_{1}",
        _manylinux,
        "__glibc",
        {"__unix": "0", "__linux": "3.10"},
        system="linux",
        python_2_abi="mu",  # conda-forge's has wide characters
        bazel_system="linux",
    ),
    "win-64": Platform(
        "AMD64",
        "x86_64-pc-windows-msvc",
        lambda *_: ["win_amd64"],
        "__win",
        {},
        system="windows",
        longest_path=259,
        lacks=("datasets", "homebrew", "interpreter", "queue", "services"),
    ),
}


def system_of(platform: str) -> OperatingSystem:
    return SYSTEMS[PLATFORMS[platform].system]


def platform_of(system: str, machine: str) -> str:
    """From the words of `uname`. One that we do not know keeps them."""
    names = {(system_of(name).markers["platform_system"], one.machine): name for name, one in PLATFORMS.items()}
    return names.get((system, machine), f"{system} {machine}")


def lacks(platform: str, part: str) -> bool:
    return platform in PLATFORMS and part in PLATFORMS[platform].lacks


def machine_of(platform: str) -> str | None:
    return PLATFORMS[platform].machine if platform in PLATFORMS else None


def marker_environment(platform: str, python: str) -> dict[str, str]:
    """What a requirement's marker sees on a node."""
    major, minor, patch, *_ = [*python.split("."), "0", "0"]
    return {
        **system_of(platform).markers,
        **{"platform_machine": PLATFORMS[platform].machine, "platform_release": "0", "platform_version": ""},
        **{"python_version": f"{major}.{minor}", "python_full_version": f"{major}.{minor}.{patch}"},
    }


def usual_gpu_vendor(platform: str, os_version: str) -> str:
    """Of a host that has not been surveyed."""
    if platform == "osx-64" and Version(os_version) >= FIRST_MACOS_WITHOUT_CUDA:
        return "amd"
    return "apple" if platform == "osx-arm64" else "nvidia"


def gpu_name(gpu: Gpu) -> str:
    return gpu.name or f"{gpu.vendor} {gpu.device_id or 'GPU'}"


def gpu_names(survey: Survey) -> str:
    return ", ".join(map(gpu_name, survey.gpus))


def os_name(survey: Survey) -> str:
    return SYSTEMS[survey.os].versioned_by
