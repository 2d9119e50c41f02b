"""The controller's half of library/tensorflow_generation.py: it sends the files that the node says it lacks."""

from __future__ import annotations

from pathlib import Path
from typing import ClassVar

from ..module_utils.documents import Json
from ..module_utils.errors import MaclabError
from ..plugin_utils.action import MaclabAction
from ..plugin_utils.plan.settled import generation_inputs
from ..plugin_utils.supply.cache import Cache
from ..plugin_utils.supply.lockfile import load_lock
from ..plugin_utils.supply.runtimes import runtime_for


class ActionModule(MaclabAction):
    ARGUMENTS: ClassVar[Json] = {
        "prefix": {"type": "str", "required": True},
        "lock": {"type": "path", "required": True},
        "cache_dir": {"type": "path", "required": True},
        "interpreter": {"type": "str"},
        "faults": {"type": "list", "elements": "str", "default": []},
    }

    def act(self, options: Json, variables: Json) -> Json:
        lock, cache = load_lock(Path(options["lock"])), Cache(Path(options["cache_dir"]))
        if lock.stack.own_interpreter != bool(options["interpreter"]):
            raise MaclabError("An interpreter must be named exactly when the lock has no Python of its own.")
        recipe = {
            "inputs": generation_inputs(lock.stack.name, lock.digest, options["interpreter"]),
            "python": cache.python_archive(lock.python) if lock.python else None,
            "wheels": lock.wheels,
            "installer": runtime_for(lock.stack.platform)["installer"],
        }
        if lock.python and not recipe["python"] and not self._task.check_mode:
            raise MaclabError(f"{cache.path} lacks the lock's Python. maclab.tensorflow.stack_fetch fetches it.")
        arguments = {"prefix": options["prefix"], "recipe": recipe, "faults": options["faults"]}
        result: Json = self._execute_module(module_args=arguments, task_vars=variables)
        if result.get("lacking"):
            with self.remote.folder() as incoming:
                self.remote.send({file["sha256"]: cache.path_of(file) for file in result["lacking"]}, incoming)
                result = self._execute_module(module_args={**arguments, "incoming": incoming}, task_vars=variables)
        if result.get("lacking"):
            raise MaclabError("Files vanished from the node's cache during the run. Run again.")
        if result.get("changed") and not options["faults"]:
            result["diff"] = {"before": "", "after": lock.listing, "after_header": "a new generation"}
        return result
