"""The programs that we run on a node, pinned in the collection: Ansible's Python and the wheel installer."""

from __future__ import annotations

import json
from pathlib import Path

from ...module_utils.documents import Json
from ...module_utils.errors import MaclabError
from ..plan.stack import Stack

RUNTIMES = Path(__file__).parents[1] / "data" / "runtimes.json"


def runtime_for(platform: str) -> Json:
    """Return `python`, a list of conda packages, and the wheels `installer` (uv) and `virtualenv`."""
    runtimes: dict[str, Json] = json.loads(RUNTIMES.read_bytes())
    if platform not in runtimes:
        raise MaclabError(f"This host's platform is {platform}. Nodes can be {', '.join(runtimes)}.")
    return runtimes[platform]


def tools_for(stack: Stack) -> Json:
    """The wheels that building the stack needs, by their names in a recipe."""
    needed = {"installer": stack.installs_with_uv, "virtualenv": stack.python.startswith("2.")}
    return {name: runtime_for(stack.platform)[name] for name, is_needed in needed.items() if is_needed}
