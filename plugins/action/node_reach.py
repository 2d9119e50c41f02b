"""See library/node_reach.py."""

from __future__ import annotations

from typing import ClassVar

from ..module_utils.documents import Json
from ..module_utils.records.codec import to_json
from ..plugin_utils.action import SOURCES_OPTION, MaclabAction
from ..plugin_utils.plan.platforms import PLATFORMS


class ActionModule(MaclabAction):
    ARGUMENTS: ClassVar[Json] = {
        "prefix": {"type": "str", "required": True},
        "platform": {"type": "str", "choices": [name for name in PLATFORMS if name != "win-64"]},
        "sources": SOURCES_OPTION,
    }
    is_a_step = False

    def act(self, options: Json, variables: Json) -> Json:
        self.refuse_forced_escalation()
        contact = self.contact(options["sources"])
        return {"host": to_json(contact.reach(contact.probe(options["prefix"]), options["platform"]))}
