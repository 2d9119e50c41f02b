"""Which of NVIDIA's drivers a host can have. One driver must serve all of its cards.

A branch is a whole number on Linux. Windows has its own class, and there it is a release, such as 472.12.
"""

from __future__ import annotations

import re
from dataclasses import dataclass

from ...module_utils.documents import Json
from ...module_utils.gpu.capability import name_of_device
from ...module_utils.records.codec import from_json
from ...module_utils.records.files import VendorFile
from ...module_utils.records.plan import DriverPackages
from ...module_utils.records.survey import Gpu, KernelDriver, Survey
from .platforms import gpu_name
from .tables import Tables, series_name, within

FOR_VIRTUAL_MACHINES = ("vfio-pci", "pci-stub")
NO_LIMIT = 9999


@dataclass(frozen=True)
class Branches:
    """Those that serve a card."""

    oldest: float = 0
    newest: float = NO_LIMIT
    needs_open_module: bool = False

    def __contains__(self, branch: float) -> bool:
        return self.oldest <= branch <= self.newest


@dataclass(frozen=True)
class Driver:
    branch: float
    drives: list[Gpu]  # in the bus's order, with any that the operator has given up
    install: DriverPackages | None = None  # None for one that is there
    is_signed: bool = False
    file: VendorFile | None = None  # its installer, on Windows


class Drivers:
    CUDA_TABLE, GPU_TABLE = "cuda_branches", "linux_gpus"
    TO_DO_WITHOUT_A_CARD = "take the other out, or bind it to vfio-pci"

    def __init__(self, tables: Tables, survey: Survey, ignored: list[str]) -> None:
        self._tables, self.found = tables, survey.kernel_driver or KernelDriver()
        self._all = [
            gpu for gpu in survey.gpus if gpu.vendor == "nvidia" and gpu.kernel_driver not in FOR_VIRTUAL_MACHINES
        ]
        self.cards = [gpu for gpu in self._all if gpu.device_id not in ignored]

    def choices(self) -> list[Driver]:
        """First the one that it has, if that drives any card, and then the one that it can get."""
        return [driver for driver in (self._installed(), self._offered()) if driver]

    def for_cuda(self, cuda: str | None) -> Driver | None:
        return next((one for one in self.choices() if one.branch >= self.oldest_for(cuda)), None)

    def oldest_for(self, cuda: str | None) -> float:
        rows = (row for row in self._tables[self.CUDA_TABLE] if cuda and within(cuda, row["cuda"]))
        oldest: float = next(rows, {"oldest": 0})["oldest"]
        return oldest

    def why_none(self, cuda: str | None) -> list[str]:
        """Why there is no choice that is new enough."""
        old = min(self.cards, key=lambda gpu: self._branches(gpu).newest)
        new = max(self.cards, key=lambda gpu: self._branches(gpu).oldest)
        newest, oldest = self._branches(old).newest, self._branches(new).oldest
        if oldest > newest:
            return [
                f"No driver serves both {gpu_name(old)}, whose last is {newest}, and {gpu_name(new)}, whose first is "
                f"{oldest}.",
                "Take one out, or give one up, which also takes its display:",
                *(f"  {giving_up(gpu)}  # {gpu_name(gpu)}" for gpu in (old, new)),
            ]
        if (needed := self.oldest_for(cuda)) > newest and self.choices():
            alone = f"To give that card up, and its display, set {giving_up(old)}." if self.cards[1:] else ""
            return [f"CUDA {cuda} needs driver {needed} or later, and the last for {gpu_name(old)} is {newest}.", alone]
        branches = f"from {max(oldest, needed)} on" if newest == NO_LIMIT else f"of the branch {newest} at most"
        problem = f"It needs an NVIDIA driver {branches}, and none is known for {self.found.distribution}"
        for row in self._tables["linux_drivers"]:
            if self.found.distribution in row["distributions"] and row["branch"] == newest and "kernel" in row:
                return [
                    f"{problem} with the kernel {self.found.kernel}. Start it with one {row['kernel']}, such as 6.8."
                ]
        return [f"{problem}. Install one by hand, and run again."]

    def ask_for_permission(self, driver: Driver) -> list[str]:
        has = f"Its NVIDIA driver {self.found.library} will not do" if self.found.library else "It has no NVIDIA driver"
        names = ", ".join(map(gpu_name, self.cards))
        return [
            f"{has}. For {names} it needs {driver.branch}, and then a reboot.",
            f"Set nvidia_driver_install: true to have that installed from the packages of {self.found.distribution}.",
        ]

    def warnings_before(self, driver: Driver) -> list[str]:
        """What its install would cost."""
        warnings = []
        if any(gpu.kernel_driver == "nouveau" for gpu in self._all):
            warnings.append(
                "The driver replaces nouveau, and is for computing only. A desktop on an NVIDIA card needs the "
                "distribution's packages for that too, or it is left with a plain console."
            )
        if self.found.secure_boot and not driver.is_signed:
            warnings.append("Secure Boot is on, so somebody at the console will have to enrol the driver's key.")
        return warnings

    def _installed(self) -> Driver | None:
        branch = self._branch_of(self.found.library or "0")
        drives = self._driven_by(branch) if branch and not self.found.lacks_module else []
        return Driver(branch, drives) if any(gpu in self.cards for gpu in drives) else None

    def _branch_of(self, version: str) -> float:
        return int(version.partition(".")[0])

    def _offered(self) -> Driver | None:
        limits = list(map(self._branches, self.cards))
        if not self.found.distribution:  # of a host that is not there, so any
            newest = min((one.newest for one in limits), default=NO_LIMIT)
            return Driver(newest, self._driven_by(newest))
        rows = [row for row in self._tables["linux_drivers"] if self.found.distribution in row["distributions"]]
        needs_open_module = any(one.needs_open_module for one in limits)
        for row in rows:
            fits = all(row["branch"] in one for one in limits) and row.get("is_open", False) == needs_open_module
            if fits and within(series_name(self.found.kernel), row.get("kernel", "")):
                install = from_json(DriverPackages, row)
                return Driver(row["branch"], self._driven_by(row["branch"]), install, row.get("is_signed", False))
        return None

    def _driven_by(self, branch: float) -> list[Gpu]:
        return [gpu for gpu in self._all if branch in self._branches(gpu)]

    def _branches(self, gpu: Gpu) -> Branches:
        capability = gpu.compute_capability
        rows = (row for row in self._tables[self.GPU_TABLE] if capability and within(capability, row["capability"]))
        return from_json(Branches, next((row for row in rows if is_named_for(row, gpu)), {}))


def is_named_for(row: Json, gpu: Gpu) -> bool:
    """By the table's name for it too, as a driver may give it another."""
    return bool(re.search(row.get("named", ""), f"{gpu.name} {name_of_device(gpu.device_id)}"))


def giving_up(gpu: Gpu) -> str:
    return f'nvidia_driver_ignored_gpus: ["10de:{(gpu.device_id or "0xID")[2:]}"]'
