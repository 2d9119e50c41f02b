"""Build a generation from the node's cache."""

from __future__ import annotations

import shutil
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from ..archives import unpack
from ..native.current import native
from ..prefix.claims import claim, discard
from ..prefix.layout import Generation, Prefix
from ..prefix.manifest import Manifest, take_manifest
from ..prefix.store import stored_path
from ..process import output_of
from ..records.recipe import Recipe
from .bytecode import compile_bytecode
from .cuda import link_cuda
from .environments import make_conda_environment, make_virtual_environment, prepare_own_python
from .launchers import write_launchers
from .locked_cuda import finish_cuda
from .page_cache import leave_page_cache_by_name
from .python_package import provide_python
from .receipt import Receipt
from .relocate import relocate, sign
from .reuse import CannotReuseError, Reusable, copy_python, copy_wheels
from .wheels import INSTALL_SECONDS, UV_CACHE, install_wheels


def build(
    prefix: Prefix, recipe: Recipe, generation: Generation | None = None, reusable: Reusable | None = None
) -> tuple[Generation, Receipt]:
    """The receipt is written last, so a generation without one is known to be unfinished."""
    generation = generation or prefix.next_generation()
    claim(prefix, generation.path)
    generation.path.mkdir(parents=True)
    try:
        copies = _lay_out_python(prefix, generation, recipe, reusable)
        python, foundation = _find_python(prefix, generation, recipe)
        if reusable and foundation != [reusable.python]:
            raise CannotReuseError
        with tempfile.TemporaryDirectory(dir=generation.path) as scratch:
            programs = _make_environment(generation, recipe, python, prefix.cache, Path(scratch))
            copies |= _install(generation, recipe, python, prefix.cache, Path(scratch), reusable)
        if cuda := recipe.inputs.cuda:
            foundation += link_cuda(generation, cuda.toolkit, cuda.cudnn)
        if recipe.cuda_from:
            foundation += finish_cuda(generation, recipe, prefix.cache)
        write_launchers(generation, recipe.inputs.environment, programs)
        receipt = Receipt(recipe.inputs, foundation, files=take_manifest(generation.path, copies))
        receipt.save(generation)
    except BaseException:
        shutil.rmtree(generation.path, ignore_errors=True)  # first, as a full disk takes no receipt
        discard(prefix, generation.path)
        raise
    return generation, receipt


def _lay_out_python(prefix: Prefix, generation: Generation, recipe: Recipe, reusable: Reusable | None) -> Manifest:
    """The lock's Python, if it has one. Return the manifest of the files that were copied."""
    if not recipe.python:
        return {}
    if reusable and recipe.may_copy_python:
        copies = copy_python(reusable, generation)
        sign(relocate(generation.base_python, reusable.previous.base_python))
        return copies
    unpack(stored_path(prefix.cache, recipe.python), generation.base_python)
    sign(relocate(generation.base_python))
    return {}


def _find_python(prefix: Prefix, generation: Generation, recipe: Recipe) -> tuple[Path, list[str | None]]:
    """The interpreter to build on, and what identifies it."""
    if recipe.python:
        return generation.base_python / native.PYTHON, [recipe.python.digest]
    python = (
        provide_python(prefix, recipe.python_package) if recipe.python_package else Path(str(recipe.inputs.interpreter))
    )
    ask = "import platform; print(platform.python_version())"
    return python, [output_of([python, "-E", "-s", "-c", ask], INSTALL_SECONDS, cwd="/").strip()]


def _make_environment(generation: Generation, recipe: Recipe, python: Path, cache: Path, scratch: Path) -> set[str]:
    """Return the programs that it has before any wheel is installed."""
    if generation.base_python == generation.environment:
        prepare_own_python(generation)
    elif recipe.inputs.environment == "conda":
        make_conda_environment(generation)
    else:
        virtualenv = stored_path(cache, recipe.virtualenv) if recipe.virtualenv else None
        make_virtual_environment(generation, [str(python), "-E", "-s"], virtualenv, scratch)
    return {path.name for path in generation.environment.glob("bin/*")}


def _install(
    generation: Generation, recipe: Recipe, python: Path, cache: Path, scratch: Path, reusable: Reusable | None
) -> Manifest:
    """Return the manifest of the files that were copied."""
    wheels = [wheel for wheel in recipe.wheels if not reusable or wheel.sha256 not in reusable.wheels]
    if wheels:
        install_wheels(generation.environment, wheels, recipe.uv_or_pip, cache, scratch)
    for file in filter(None, (recipe.python, recipe.uv_or_pip, *wheels)):
        leave_page_cache_by_name(stored_path(cache, file))
    with ThreadPoolExecutor(1) as meanwhile:
        meanwhile.submit(shutil.rmtree, scratch / UV_CACHE, ignore_errors=True)  # it mostly waits for the disk
        copies, compiled = copy_wheels(reusable, generation) if reusable else ({}, set())
        sent = stored_path(cache, recipe.bytecode) if recipe.bytecode else None
        compile_bytecode(generation.site_packages, [str(python), "-E", "-s"], scratch, compiled, sent)
    return copies
