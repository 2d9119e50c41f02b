"""Whether a node already is what its plan and lock ask for."""

from __future__ import annotations

from ...module_utils.documents import Json


def generation_inputs(stack_name: str, lock_digest: str, interpreter: str | None) -> Json:
    return {"stack": stack_name, "lock": lock_digest, "interpreter": interpreter or None}


def is_settled(node: Json, plan: Json, lock_digest: str) -> bool:
    current = node["current"]
    return bool(
        current
        and not current["drift"]
        and current["inputs"] == generation_inputs(plan["name"], lock_digest, plan["interpreter"])
        and (current["verification"] or {}).get("conditions") == plan["conditions"]
    )
