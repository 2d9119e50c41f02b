"""Build a generation from the node's cache."""

from __future__ import annotations

import shutil
import tempfile
from dataclasses import dataclass
from pathlib import Path

from ..archives import unpack
from ..documents import Json
from ..process import output_of, run
from .launchers import write_launchers
from .layout import Generation, Prefix
from .manifest import take_manifest
from .receipt import Receipt
from .relocate import relocate, sign
from .store import stored_path
from .wheels import install_wheels, isolated_environment

STEP_SECONDS = 600
COMPILERS = "4"


@dataclass(frozen=True)
class Recipe:
    inputs: Json
    python: Json | None  # the archive of the lock's Python, with the digest of its packages
    wheels: list[Json]
    installer: Json

    @property
    def files(self) -> list[Json]:
        return [*([self.python] if self.python else []), self.installer, *self.wheels]


def build(prefix: Prefix, recipe: Recipe) -> tuple[Generation, Receipt]:
    """The receipt is written last, so a generation without one is known to be unfinished."""
    generation = prefix.next_generation()
    generation.path.mkdir(parents=True)
    try:
        with tempfile.TemporaryDirectory(dir=generation.path) as scratch:
            python = _fill(generation, recipe, prefix.cache, Path(scratch))
        write_launchers(generation)
        receipt = Receipt(recipe.inputs, python, files=take_manifest(generation.path))
        receipt.save(generation)
    except BaseException:
        shutil.rmtree(generation.path, ignore_errors=True)
        raise
    return generation, receipt


def _fill(generation: Generation, recipe: Recipe, cache: Path, scratch: Path) -> str:
    """Install Python and the wheels. Return what identifies the Python."""
    if recipe.python:
        unpack(stored_path(cache, recipe.python), generation.base_python)
        sign(relocate(generation.base_python))
    python = [recipe.inputs["interpreter"] or generation.base_python / "bin" / "python", "-I"]
    variables = isolated_environment(scratch)
    # A virtual environment ignores users' own site-packages, where a stray plugin would break the import.
    output_of([*python, "-m", "venv", "--without-pip", generation.environment], STEP_SECONDS, env=variables)
    install_wheels(generation.environment, recipe.wheels, recipe.installer, cache, scratch)
    # Users cannot write caches here. Some wheels ship files that are not meant to compile, so the status says nothing.
    run([*python, "-m", "compileall", "-qq", "-j", COMPILERS, generation.site_packages], STEP_SECONDS, env=variables)
    return recipe.python["digest"] if recipe.python else output_of([*python, "-V"], STEP_SECONDS).strip()
