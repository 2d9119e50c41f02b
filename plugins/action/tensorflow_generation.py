"""The controller's half of library/tensorflow_generation.py: it turns a lock into the files to build from."""

from __future__ import annotations

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import ClassVar
from zipfile import BadZipFile

from ansible.utils.display import Display

from ..module_utils.documents import Json
from ..module_utils.errors import MaclabError
from ..module_utils.records.codec import from_json, to_json
from ..module_utils.records.files import CachedFile, HashedFile
from ..module_utils.records.lock import Lock
from ..module_utils.records.survey import CudaFolders
from ..plugin_utils.action import RUN_DIR, MaclabAction
from ..plugin_utils.supply.bytecode import bytecode_of, can_compile
from ..plugin_utils.supply.cache import Cache
from ..plugin_utils.supply.lockfile import load_lock
from ..plugin_utils.supply.recipe import generation_recipe
from ..plugin_utils.supply.sources import Sources
from ..plugin_utils.supply.supplier import Supplier


class ActionModule(MaclabAction):
    ARGUMENTS: ClassVar[Json] = {
        "prefix": {"type": "str", "required": True},
        "named_environment": {"type": "str"},
        "lock": {"type": "path", "required": True},
        "cache_dir": {"type": "path", "required": True},
        "interpreter": {"type": "str"},
        "environment": {"type": "str", "choices": ["prefix", "virtualenv", "conda"], "default": "prefix"},
        "cuda": {"type": "dict"},
        "faults": {"type": "list", "elements": "str", "default": []},
        "cached": {"type": "list", "elements": "str"},
    }

    def act(self, options: Json, variables: Json) -> Json:
        lock, cache = load_lock(Path(options["lock"])), Cache(Path(options["cache_dir"]))
        if lock.stack.own_interpreter != bool(options["interpreter"]):
            raise MaclabError("An interpreter must be named exactly when the lock has no Python of its own.")
        if options["environment"] == "conda" and not lock.python:
            raise MaclabError(
                f"A conda environment needs conda-forge's Python {lock.stack.python}, and there is none for this Mac.",
                "Set tensorflow_gpu_environment: virtualenv.",
            )
        cuda = from_json(CudaFolders, options["cuda"]) if options["cuda"] else None
        recipe = generation_recipe(cache, lock, options["interpreter"], options["environment"], cuda)
        if lock.python and not recipe.python and not self._task.check_mode:
            raise MaclabError(f"{cache.path} lacks the lock's Python. maclab.tensorflow.stack_fetch fetches it.")
        is_known = options["cached"] is not None and not self._task.check_mode
        lacking = [file for file in recipe.files if is_known and file.sha256 not in options["cached"]]
        arguments = {key: options[key] for key in ("prefix", "named_environment", "faults")}
        with ExitStack() as sending:
            if lacking:
                arguments["incoming"] = incoming = sending.enter_context(self.remote.folder())
                recipe = replace(recipe, bytecode=self._send(lacking, incoming, cache, lock))
            result = self.run_module({**arguments, "recipe": to_json(recipe)}, cache)
        if result.get("changed") and "diff" not in result:
            listing = lock.listing if Display().verbosity else f"{lock.stack.name}\n"
            result["diff"] = {"before": "", "after": listing, "after_header": "a new generation"}
        return result

    def _send(self, lacking: list[HashedFile], incoming: str, cache: Cache, lock: Lock) -> CachedFile | None:
        """While TensorFlow is on its way, compile the wheels for the node. Return that bytecode, which is sent last."""
        is_tensorflow_new = any(wheel.name == lock.stack.distribution for wheel in lock.wheels if wheel in lacking)
        compiles = is_tensorflow_new and can_compile(lock)
        with ThreadPoolExecutor(1) as meanwhile:
            compiling = meanwhile.submit(self._compile, cache, lock) if compiles else None
            self.remote.send({file.sha256: cache.path_of(file) for file in lacking}, incoming)
        if not compiling:
            return None
        try:
            bytecode = compiling.result()
        except (MaclabError, OSError, BadZipFile) as error:
            self.say(f"The node compiles its own bytecode, as the controller could not: {error}")
            return None
        self.remote.send({bytecode.sha256: cache.path_of(bytecode)}, incoming)
        return bytecode

    def _compile(self, cache: Cache, lock: Lock) -> CachedFile:
        """The hosts of a run share a failure, or each in turn would wait for a Python that hangs."""

        def compile_for_all() -> None:
            bytecode_of(cache, lock)

        Supplier(Sources(str(cache.path)), RUN_DIR, self.say).once(f"bytecode of {lock.digest}", compile_for_all)
        return bytecode_of(cache, lock)
