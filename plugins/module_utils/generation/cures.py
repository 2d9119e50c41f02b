"""Cures for wrong results, applied to every process of an environment."""

from __future__ import annotations

import inspect

from ..prefix.layout import Generation
from ..prefix.manifest import take_manifest
from ..scripts import plugin_optimizers_off
from .receipt import Receipt

# By the name of the check that each one mends.
CURES = {"fused_relu": plugin_optimizers_off}


def apply_cures(generation: Generation, receipt: Receipt, faults: list[str]) -> None:
    for fault in faults:
        name = f"_maclab_cure_{fault}"
        (generation.site_packages / f"{name}.py").write_text(inspect.getsource(CURES[fault]), encoding="utf-8")
        # Python runs a .pth file's import line at every start, however the process was launched.
        (generation.site_packages / f"{name}.pth").write_text(f"import {name}; {name}.install()\n")
    receipt.cures = sorted({*receipt.cures, *faults})
    receipt.files = take_manifest(generation.path, receipt.files)
    receipt.save(generation)
