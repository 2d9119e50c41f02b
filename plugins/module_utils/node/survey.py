"""All that the plan needs to know about a node. Read-only."""

from __future__ import annotations

import shutil
from dataclasses import asdict

from ..documents import Json
from ..files import MEGABYTE
from ..generation.layout import Prefix
from ..generation.receipt import load_receipt
from ..gpu.detect import detect_gpus
from .interpreter import describe_interpreter
from .system import describe_system

SHOWN_DIFFERENCES = 10


def survey(prefix: Prefix, interpreter: str | None) -> Json:
    gpus, gpu_notes = detect_gpus()
    nearest_folder = next(folder for folder in (prefix.path, *prefix.path.parents) if folder.exists())
    return {
        **describe_system(),
        "gpus": [asdict(gpu) for gpu in gpus],
        "gpu_notes": gpu_notes,
        "free_mb": shutil.disk_usage(nearest_folder).free // MEGABYTE,
        "interpreter": describe_interpreter(interpreter) if interpreter else None,
        "current": _current(prefix),
    }


def _current(prefix: Prefix) -> Json | None:
    generation = prefix.linked("current")
    receipt = load_receipt(generation) if generation else None
    if not generation or not receipt:
        return None
    drift = receipt.drift(generation, rehash=False)
    return {
        "generation": generation.number,
        "inputs": receipt.inputs,
        "cures": receipt.cures,
        "verification": receipt.verification,
        "drift": drift[:SHOWN_DIFFERENCES],
        "fingerprint": None if drift else receipt.fingerprint,
    }
