"""See library/lab_report.py."""

from __future__ import annotations

from pathlib import Path
from typing import ClassVar

from ansible.utils.display import Display

from ..module_utils.documents import Json
from ..plugin_utils.action import MaclabAction
from ..plugin_utils.report.saved import save_report
from ..plugin_utils.report.steps import rescued_problem
from ..plugin_utils.report.summary import summarise
from ..plugin_utils.report.table import render_problems, render_table
from ..plugin_utils.secrets import redact


class ActionModule(MaclabAction):
    ARGUMENTS: ClassVar[Json] = {"path": {"type": "path", "required": True}}
    _requires_connection = False

    def act(self, options: Json, variables: Json) -> Json:
        hosts = [_row(name, variables["hostvars"][name]) for name in variables["ansible_play_hosts_all"]]
        Display().display(f"\n{render_problems(hosts)}{render_table(hosts)}\n")
        return {"path": str(save_report(Path(options["path"]), check_mode=self._task.check_mode, hosts=hosts))}


def _row(name: str, variables: Json) -> Json:
    row = {"host": name, **variables.get("tensorflow_gpu_result", summarise({}))}
    return {**row, "problem": redact(row["problem"]) if row["problem"] else rescued_problem(variables)}
