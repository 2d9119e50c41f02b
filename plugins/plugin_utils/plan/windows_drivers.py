"""NVIDIA's drivers for Windows."""

from __future__ import annotations

from ...module_utils.records.files import VendorFile
from ...module_utils.records.plan import DriverPackages
from ...module_utils.records.survey import Survey
from .driver_trouble import MAY_START_MACOS
from .drivers import Driver, Drivers, is_named_for
from .platforms import gpu_name
from .tables import Tables

MACS = ("iMac", "Mac")
NOTEBOOKS = {"named": r"\d(M|MX)\b|Mobile|Laptop|Max-Q"}


def drivers_for(tables: Tables, survey: Survey, ignored: list[str]) -> Drivers:
    return (WindowsDrivers if survey.os == "windows" else Drivers)(tables, survey, ignored)


class WindowsDrivers(Drivers):
    CUDA_TABLE, GPU_TABLE = "windows_cuda_drivers", "windows_gpus"
    TO_DO_WITHOUT_A_CARD = "take the other out"

    def __init__(self, tables: Tables, survey: Survey, ignored: list[str]) -> None:
        super().__init__(tables, survey, ignored)
        self._is_a_mac = survey.model.startswith(MACS)

    def ask_for_permission(self, driver: Driver) -> list[str]:
        way_out = "Set nvidia_driver_install: true to have that installed."
        return [super().ask_for_permission(driver)[0], *self.warnings_before(driver), way_out]

    def warnings_before(self, driver: Driver) -> list[str]:
        warnings = [
            f"Driver {driver.branch} does not serve {gpu_name(gpu)}, so "
            f"{'a' if gpu.external else 'the built-in'} screen on that card loses its driver."
            for gpu in self._all
            if gpu not in driver.drives
        ]
        warnings += [
            f"Its installer is the one for desktops, and may not know {gpu_name(gpu)}. A screen on that card would "
            "then be left without its driver."
            for gpu in driver.drives
            if driver.file and "desktop" in driver.file.file and is_named_for(NOTEBOOKS, gpu)
        ]
        return [*warnings, MAY_START_MACOS] if self._is_a_mac else warnings

    def _branch_of(self, version: str) -> float:
        return float(version)

    def _offered(self) -> Driver | None:
        for row in self._tables["windows_drivers"]:
            release = float(row["release"])
            if all(release in self._branches(gpu) and is_named_for(row, gpu) for gpu in self.cards):
                file = VendorFile.at(row["url"], row.get("sha256"))
                return Driver(release, self._driven_by(release), DriverPackages(release, []), file=file)
        return None
