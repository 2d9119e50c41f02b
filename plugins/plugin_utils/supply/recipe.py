"""What a node needs in order to build the generation of a lock."""

from __future__ import annotations

from ...module_utils.records.lock import Lock
from ...module_utils.records.recipe import Recipe
from ...module_utils.records.survey import CudaFolders, Inputs
from .cache import Cache
from .runtimes import tools_for


def generation_recipe(
    cache: Cache, lock: Lock, interpreter: str | None, environment: str, cuda: CudaFolders | None
) -> Recipe:
    inputs = Inputs(lock.stack.name, lock.digest, interpreter or None, environment, cuda)
    python = cache.python_archive(lock.python) if lock.python else None
    tools = tools_for(lock.stack)
    return Recipe(
        inputs,
        lock.wheels,
        python,
        lock.python_package,
        installer=tools.get("installer"),
        virtualenv=tools.get("virtualenv"),
        cuda_from=lock.stack.cuda_from,
        libraries=lock.libraries,
    )
