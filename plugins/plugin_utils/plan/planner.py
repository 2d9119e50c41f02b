"""The plan: a pure function from a survey and pins to a stack, or to every reason why there is none."""

from __future__ import annotations

from dataclasses import dataclass, replace

from packaging.version import Version

from ...module_utils.documents import Json
from ...module_utils.errors import MaclabError
from .hardware import automatic_backend, gpu_for, gpu_names, os_name
from .matching import accepts, narrow, nearest_settings, runs_on, too_old
from .own_files import interpreter_problems, versions_implied
from .pins import VARIABLES, Pins
from .stack import Stack
from .tables import Candidate, candidates, rules_for

USE_THE_CPU = "tensorflow_gpu_backend: cpu to do without the GPU"


@dataclass(frozen=True)
class Plan:
    stack: Stack
    gpu: str | None
    conditions: Json  # what a verification holds for
    unconfirmed: bool
    warnings: list[str]


def make_plan(node: Json, pins: Pins) -> Plan:
    """`node` is the survey, with the `platform`, `build_platform` and `as_root` that reaching it found."""
    backend = (automatic_backend(node) or "metal") if pins.backend == "auto" else pins.backend
    versions, conflicts = versions_implied(pins, node)
    reasons = [*_gpu_problems(node, pins, backend), *interpreter_problems(node), *conflicts]
    offered = candidates(backend, node["platform"])
    if not offered:
        unknown = f"This release has no {backend} back end for {node['platform']}."
        raise MaclabError(*(reasons or [unknown]), *_cpu_way_out(node, backend))

    fitting, mismatches = narrow(offered, versions)
    # The first that fits the pins, whatever the OS: hosts with equal pins must get equal stacks.
    chosen = fitting[0]
    if not runs_on(chosen, node):
        mismatches.append(too_old(chosen, node))
    stack = _stack(chosen, versions, pins, node)
    reasons += [*mismatches, *_disk_problems(node, stack)]
    if mismatches:
        raise MaclabError(*reasons, _way_out(offered, chosen, versions, node))
    if reasons:
        raise MaclabError(*reasons, *([] if gpu_for(backend, node) else _cpu_way_out(node, backend)))

    gpu = gpu_for(backend, node)
    conditions = {
        "device": "cpu" if backend == "cpu" else pins.verify_device or "gpu",
        "accepted_faults": pins.accepted_faults,
        "os": [node["os_version"], node["os_build"]],
        "gpus": gpu_names(node),
    }
    unconfirmed = chosen.basis == "unconfirmed"
    return Plan(stack, gpu["name"] if gpu else None, conditions, unconfirmed, _warnings(chosen, versions))


def _gpu_problems(node: Json, pins: Pins, backend: str) -> list[str]:
    if backend == "cpu":
        asks_for_gpu = pins.verify_device == "gpu"
        return ["tensorflow_gpu_verify_device is gpu, but the cpu back end uses none."] if asks_for_gpu else []
    if gpu_for(backend, node) or (pins.backend != "auto" and pins.verify_device == "cpu"):
        return []
    if node["os"] != "macos":
        return ["This host has no usable GPU: the GPU back ends need macOS."]
    return [
        f"This Mac has no usable GPU (found: {gpu_names(node) or 'none'}).",
        "metal needs Apple Silicon or an AMD GPU, and cuda an NVIDIA one.",
        "If its GPU is only absent for now, set tensorflow_gpu_backend and tensorflow_gpu_verify_device: cpu.",
    ]


def _stack(chosen: Candidate, versions: dict[str, str], pins: Pins, node: Json) -> Stack:
    def exact(key: str) -> str:
        pinned = versions.get(key)
        is_exact = pinned and len(Version(pinned).release) > 2 and accepts(chosen, key, pinned)
        return str(pinned if is_exact else getattr(chosen, key))

    if node["build_platform"] != node["platform"]:
        chosen = _foreign_build(chosen, node["build_platform"])
    return Stack(
        backend=chosen.backend,
        platform=chosen.platform,
        min_os=chosen.min_os,
        distribution=pins.wheel.name if pins.wheel else chosen.distribution,
        tensorflow=pins.wheel.version if pins.wheel else exact("tensorflow"),
        python=chosen.python if pins.interpreter else exact("python"),
        metal=chosen.metal,
        own_interpreter=bool(pins.interpreter),
        packages=pins.packages,
        wheels=[{"file": wheel.file, "sha256": wheel.sha256} for wheel in sorted(pins.wheels, key=lambda w: w.file)],
    )


def _foreign_build(chosen: Candidate, platform: str) -> Candidate:
    """The same versions as built for another platform, where the GPU plugin cannot run."""
    for other in candidates("cpu", platform):
        if accepts(other, "tensorflow", chosen.tensorflow) and other.python == chosen.python:
            return replace(other, backend=chosen.backend, tensorflow=chosen.tensorflow)
    raise MaclabError(
        f"maclab_platform is {platform}, which has no TensorFlow {chosen.tensorflow} on Python {chosen.python}."
    )


def _disk_problems(node: Json, stack: Stack) -> list[str]:
    current = node["current"]
    needed = rules_for("disk", stack.tensorflow)[0]["mb"]
    if node["free_mb"] >= needed or (current and current["inputs"]["stack"] == stack.name and not current["drift"]):
        return []
    return [
        f"There is too little disk: {node['free_mb']} MB are free, and this stack needs {needed} MB.",
        "Free some space, or set maclab_prefix to a folder on another volume.",
    ]


def _way_out(offered: list[Candidate], chosen: Candidate, versions: dict[str, str], node: Json) -> str:
    ways = [] if runs_on(chosen, node) else [f"update {os_name(node)} to {chosen.min_os} or later"]
    if settings := nearest_settings(offered, versions, node):
        ways.append("set " + " and ".join(f"{name}: {value}" for name, value in settings.items()))
    on_cpu = nearest_settings(candidates("cpu", node["platform"]), versions, node)
    if chosen.backend != "cpu" and on_cpu is not None:
        also = "".join(f", with {name}: {value}" for name, value in on_cpu.items())
        ways.append(f"set {USE_THE_CPU}{also}")
    sentence = ", or ".join(ways)
    return f"{sentence[0].upper()}{sentence[1:]}."


def _cpu_way_out(node: Json, backend: str) -> list[str]:
    return [f"Set {USE_THE_CPU}."] if backend != "cpu" and candidates("cpu", node["platform"]) else []


def _warnings(chosen: Candidate, versions: dict[str, str]) -> list[str]:
    unused = [VARIABLES[key] for key in versions if getattr(chosen, key, None) is None]
    return [
        *([f"TensorFlow {chosen.tensorflow} on this GPU is unconfirmed. {chosen.caveat}"] if chosen.caveat else []),
        *(f"{name} has no effect on the {chosen.backend} back end." for name in unused),
    ]
