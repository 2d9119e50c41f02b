"""See library/rollback_advice.py."""

from __future__ import annotations

from pathlib import Path
from typing import ClassVar

from ..module_utils.documents import Json
from ..module_utils.errors import MaclabError
from ..plugin_utils.action import MaclabAction
from ..plugin_utils.report.steps import device_notes
from ..plugin_utils.supply.restore import to_restore


class ActionModule(MaclabAction):
    ARGUMENTS: ClassVar[Json] = {
        "steps": {"type": "dict", "required": True},
        "lock_dir": {"type": "path", "required": True},
    }
    _requires_connection = False

    def act(self, options: Json, variables: Json) -> Json:
        steps = options["steps"]
        if any(result.get("unreachable") for result in steps.values()):
            raise MaclabError("The connection was lost. Run again, which finishes the rollback.")
        previous = steps["previous"]["previous"]
        verb = "would return" if self._task.check_mode else "has returned"
        stack, device = previous["inputs"]["stack"], steps.get("verify", {}).get("device", previous["device"])
        notes = "".join(f" ({note})" for note in device_notes(stack, device))
        lines = [f"It {verb} to generation {previous['generation']}, {stack}, verified{notes}."]
        if restore := to_restore(Path(options["lock_dir"]).absolute(), previous["inputs"], previous["left_inputs"]):
            lines += ["Restore this, or gpu_mac.yml takes it forward again:", *(f"  {line}" for line in restore)]
        return {"generation": previous["generation"], "lines": lines}
