"""What a node builds a generation from."""

from __future__ import annotations

from dataclasses import dataclass, field

from .files import CachedFile, HashedFile, Package, PythonArchive
from .survey import Inputs


@dataclass(frozen=True)
class Recipe:
    inputs: Inputs
    wheels: list[Package]
    python: PythonArchive | None = None  # of the lock's conda packages
    python_package: Package | None = None  # or python.org's installer
    installer: Package | None = None  # uv's wheel; without it, the lock's pip installs
    virtualenv: Package | None = None  # its wheel, for Python 2
    cuda_from: str | None = None  # as in the stack
    libraries: list[Package] = field(default_factory=list)
    bytecode: CachedFile | None = None  # what the controller has compiled of the wheels

    @property
    def files(self) -> list[HashedFile]:
        tools = (self.python, self.python_package, self.installer, self.virtualenv, self.bytecode)
        return [*(file for file in tools if file), *self.libraries, *self.wheels]

    @property
    def uv_or_pip(self) -> Package:
        return self.installer or next(wheel for wheel in self.wheels if wheel.name == "pip")

    @property
    def may_copy_python(self) -> bool:
        """A conda environment's Python has the earlier wheels in it, and another may have the earlier libraries."""
        return self.inputs.environment != "conda" and not self.libraries


@dataclass(frozen=True)
class BuildTools:
    """What a build from source runs on."""

    python: Recipe
    tools: PythonArchive
    bazel: CachedFile | None  # its installer, unless it is among the tools
