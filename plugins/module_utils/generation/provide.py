"""Bring a node to hold a generation for a recipe, without touching the current one."""

from __future__ import annotations

import shutil
from pathlib import Path

from ..documents import Json
from .build import Recipe, build
from .cures import CURES, apply_cures
from .layout import Generation, Prefix
from .receipt import Receipt, load_receipt
from .store import admit, lacking


def predict_generation(prefix: Prefix, inputs: Json) -> Json:
    found = _intact_generation(prefix, inputs)
    return _result(*found, changed=False) if found else {"changed": True, "python": None}


def provide_generation(prefix: Prefix, recipe: Recipe, faults: list[str], incoming: Path | None) -> Json:
    """Reuse or build the generation. If files are lacking, return them as `lacking` and change nothing else."""
    with prefix.locked():
        found = _intact_generation(prefix, recipe.inputs)
        if not found:
            unchecked = admit(prefix.cache, incoming, recipe.files) if incoming else recipe.files
            if absent := lacking(prefix.cache, unchecked):
                return {"changed": False, "lacking": absent}
            _remove_never_used(prefix)
        generation, receipt = found or build(prefix, recipe)
        curable = [fault for fault in faults if fault in CURES and fault not in receipt.cures]
        if curable:
            apply_cures(generation, receipt, curable)
        return _result(generation, receipt, changed=bool(curable) or not found)


def _intact_generation(prefix: Prefix, inputs: Json) -> tuple[Generation, Receipt] | None:
    current = prefix.linked("current")
    for generation in sorted(prefix.generations(), key=lambda generation: generation != current):
        receipt = load_receipt(generation)
        if receipt and receipt.inputs == inputs and not receipt.drift(generation, rehash=True):
            return generation, receipt
    return None


def _remove_never_used(prefix: Prefix) -> None:
    """Remove what killed and failed runs left. No job can be running on a generation that never was current."""
    newest_used = max((used.number for used in map(prefix.linked, ("current", "previous")) if used), default=0)
    for generation in prefix.generations():
        receipt = load_receipt(generation)
        unfinished = generation.number > newest_used and not generation.receipt.exists()
        if unfinished or (receipt and not receipt.verification):
            shutil.rmtree(generation.path)


def _result(generation: Generation, receipt: Receipt, *, changed: bool) -> Json:
    return {
        "changed": changed,
        "generation": generation.number,
        "python": str(generation.launcher),
        "fingerprint": receipt.fingerprint,
        "cures": receipt.cures,
    }
