"""See library/build_plan.py."""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path
from typing import ClassVar

from ..module_utils.documents import Json, digest_of, write_document
from ..module_utils.errors import MaclabError
from ..module_utils.job import change
from ..module_utils.prefix.layout import Prefix
from ..module_utils.prefix.store import stored_path
from ..plugin_utils.action import SOURCES_OPTION, MaclabAction
from ..plugin_utils.build.decide import BuildRequest


class ActionModule(MaclabAction):
    ARGUMENTS: ClassVar[Json] = {
        "plan": {"type": "dict", "required": True},
        "pins": {"type": "dict", "default": {}},
        "prefix": {"type": "str", "required": True},
        "lock_dir": {"type": "path", "required": True},
        "builder": {"type": "str"},
        "update": {"type": "bool", "default": False},
        "sources": SOURCES_OPTION,
    }

    def act(self, options: Json, variables: Json) -> Json:
        plan, supplier = options["plan"], self.supplier(options["sources"])
        if not plan["stack"].get("source"):
            raise MaclabError(f"The stack {plan['name']} is not built from source.")
        present, lock_dir = list(variables["ansible_play_batch"]), Path(options["lock_dir"]).absolute()
        inventory = {"inventory": list(variables["groups"]["all"]), "hostvars": variables["hostvars"]}
        request = BuildRequest(supplier, self.host, plan, options["pins"], lock_dir, present, **inventory)
        decide = partial(request.decide, options["builder"], update=options["update"], save=not self._task.check_mode)
        # The first host of the stack decides for all, so that the inventory is walked once.
        answer = supplier.run_dir / digest_of([self._task._uuid, plan["name"], str(lock_dir), present])
        supplier.once(str(answer), lambda: write_document(answer, decide()))
        decision = json.loads(answer.read_bytes())
        build, wheels = decision["build"], request.wheels
        if decision.pop("holder") == self.host:
            self.say(f"Fetching {build['file']}, which the cache lacks")
            wheels.add(build, partial(self.copy_from_node, stored_path(Prefix(Path(options["prefix"])).cache, build)))
        if not decision["builder"]:
            return {**decision, "wheel": str(supplier.sources.cache.path_of(build))}
        hardware = build["hardware"]
        summary = f"{plan['stack']['source']['ref']} built on {decision['builder']} for compute capability "
        summary += f"{','.join(hardware['capabilities'])}, CPU flags {' '.join(hardware['cpu_flags']) or 'none'}"
        if options["update"] and decision["builder"] == self.host:
            self.say(f"This stack is locked once gpu_mac.yml has had {summary}")
        return {**decision, "wheel": None, **change("", summary)}
