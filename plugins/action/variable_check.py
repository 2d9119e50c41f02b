"""See library/variable_check.py."""

from __future__ import annotations

from typing import ClassVar

from ..module_utils.documents import Json
from ..module_utils.errors import MaclabError
from ..plugin_utils.action import MaclabAction
from ..plugin_utils.plan.spelling import misspellings


class ActionModule(MaclabAction):
    ARGUMENTS: ClassVar[Json] = {"ignore": {"type": "list", "elements": "str", "default": []}}
    _requires_connection = False

    def act(self, options: Json, variables: Json) -> Json:
        found = misspellings(name for name in variables if name not in options["ignore"])
        if found:
            raise MaclabError(
                *(
                    f"{name} is not a variable of this collection. Did you mean {likely}?"
                    for name, likely in found.items()
                ),
                "If it is a variable of your own, list it in maclab_own_variables.",
            )
        return {}
