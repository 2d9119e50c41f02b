"""Make a verified generation the current one."""

from __future__ import annotations

from contextlib import nullcontext

from ..documents import Json
from ..errors import MaclabError
from ..files import replacing
from .layout import Generation, Prefix
from .receipt import load_receipt


def switch(prefix: Prefix, generation: Generation, verified: Json, conditions: Json, *, check_mode: bool) -> Json:
    if verified.get("passed") is not True:
        raise MaclabError(f"Generation {generation.number} has not passed verification, so it was not made current.")
    with nullcontext() if check_mode else prefix.locked():
        receipt, before = load_receipt(generation), prefix.linked("current")
        if not receipt:
            raise MaclabError(f"{generation.path} is gone or unfinished. Did another run change this node? Run again.")
        record = {"conditions": conditions, "accepted_faults": verified["accepted_faults"]}
        # The speed differs a little each time, and that is no change.
        is_recorded = {key: (receipt.verification or {}).get(key) for key in record} == record
        if not check_mode and not is_recorded:
            receipt.verification = {**record, "gflops": verified["gflops"], "versions": verified["versions"]}
            receipt.save(generation)
        if not check_mode and before != generation:
            if before:
                _link(prefix, "previous", before)
            _link(prefix, "current", generation)
    return {
        "changed": before != generation or not is_recorded,
        "diff": {"before": {"current": before and before.number}, "after": {"current": generation.number}},
    }


def _link(prefix: Prefix, name: str, generation: Generation) -> None:
    with replacing(prefix.path / name) as draft:
        draft.symlink_to(generation.path.relative_to(prefix.path))
