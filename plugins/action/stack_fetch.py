"""See library/stack_fetch.py."""

from __future__ import annotations

from pathlib import Path
from typing import ClassVar

from ..module_utils.documents import Json
from ..plugin_utils.action import SOURCES_OPTION, MaclabAction
from ..plugin_utils.plan.pins import read_pins
from ..plugin_utils.supply.lockfile import load_lock
from ..plugin_utils.supply.runtimes import runtime_for


class ActionModule(MaclabAction):
    ARGUMENTS: ClassVar[Json] = {
        "lock": {"type": "path", "required": True},
        "pins": {"type": "dict", "default": {}},
        "sources": SOURCES_OPTION,
    }
    _requires_connection = False

    def act(self, options: Json, variables: Json) -> Json:
        lock, supplier = load_lock(Path(options["lock"])), self.supplier(options["sources"])
        runtime = runtime_for(lock.stack.platform)
        if not self._task.check_mode:
            supplier.fetch(runtime["python"], [runtime["installer"]], [])
            supplier.fetch(lock.python, lock.wheels, read_pins(options["pins"]).wheels)
        return {}
