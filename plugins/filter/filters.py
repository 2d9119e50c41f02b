"""The filters. Each is documented in the YAML file of its name.

Ansible loads this file at every run, so a filter that no run uses imports its code when it is called.
"""

from __future__ import annotations

from collections.abc import Callable

from ansible.errors import AnsibleFilterError

from ..module_utils.documents import Json
from ..module_utils.errors import MaclabError
from ..module_utils.records.codec import from_json, to_json
from ..module_utils.records.survey import Survey
from ..plugin_utils.plan.backends.choose import expected_device
from ..plugin_utils.plan.inventory import members_of, play_hosts
from ..plugin_utils.plan.tables import Tables
from ..plugin_utils.run.tags import role_tags
from ..plugin_utils.secrets import redact_all


def diagnose_log(log: object, signal: str | int | None = None, facts: Json | None = None) -> Json:
    from ..module_utils.diagnosis.diagnose import diagnose
    from ..module_utils.diagnosis.traits import Facts

    text = "\n".join(map(str, log)) if isinstance(log, list) else str(log or "")
    if not isinstance(facts, dict | None):
        raise AnsibleFilterError("facts must be the node that maclab.tensorflow.node_info returned.")
    try:
        return dict(redact_all(to_json(diagnose(text, signal, Facts.read(facts or {})))))
    except MaclabError as error:
        raise AnsibleFilterError(str(error)) from error


def device_for(node: Json, is_ours: bool = True) -> str:
    return expected_device(from_json(Survey, node), is_ours=is_ours)


def steps_for(node: Json, tables: Json | None = None) -> list[str]:
    from ..plugin_utils.plan.waiting import gpu_waiting_for

    return gpu_waiting_for(from_json(Survey, node), Tables(tables))


def summary_of(steps: Json, check_mode: bool = False) -> Json:
    from ..plugin_utils.run.registered_steps import node_summary

    return node_summary(steps, check_mode)


def pins_for(settings: Json, plan: Json) -> Json:
    """The plan does not hold them, as they may hold passwords."""
    own = settings["environments"].get(plan["environment"], settings)
    return {**own["pins"], **plan["found_pins"]}


class FilterModule:
    def filters(self) -> dict[str, Callable[..., object]]:
        return {
            "cluster_members": members_of,
            "diagnose": diagnose_log,
            "expected_device": device_for,
            "gpu_waiting_for": steps_for,
            "node_summary": summary_of,
            "pins_for": pins_for,
            "play_hosts": play_hosts,
            "role_tags": role_tags,
        }
