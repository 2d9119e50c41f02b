"""All that the plan needs to know about a node. Read-only."""

from __future__ import annotations

import shutil
from pathlib import Path

from ..components.cluster import cluster_state
from ..components.cuda_links import linked_cuda
from ..components.datasets import observe_datasets
from ..components.nvidia import has_outdated_libraries, observe_kernel_driver, observe_nvidia
from ..components.shell import shell_inputs
from ..components.user_tools import user_tool_inputs
from ..documents import Json
from ..files import MEGABYTE
from ..generation.receipt import Receipt, load_receipt
from ..prefix.claims import our_environments
from ..prefix.layout import Generation, Prefix
from ..prefix.manifest import Manifest, differences, packages_in, take_manifest
from ..prefix.ownership import owned
from ..records.codec import from_json, to_json
from ..records.survey import Builds, Current, Environment, Survey, Verification
from ..systems.current import this_system
from ..systems.gpus import detect_gpus
from ..systems.interpreter import describe_interpreter
from .drift import SHOWN_DIFFERENCES, drift_of
from .jobs import running_jobs
from .ray import held_ray
from .taken import taken_names


def survey(prefix: Prefix, interpreter: str | None, *, rehash: bool = False, is_quick: bool = False) -> Survey:
    """A quick one, for status.yml, hashes no file of a generation, and lists the jobs."""
    system = this_system()
    description, (gpus, gpu_notes) = system.describe(), detect_gpus()
    may_have_cuda = system.may_have_cuda(description.os_version)
    nearest_folder = next(folder for folder in (prefix.path, *prefix.path.parents) if folder.exists())
    own = _environment(prefix, rehash=rehash, is_quick=is_quick)
    named = [] if prefix.environment else our_environments(prefix)
    ray, ray_drift = held_ray(prefix, rehash=rehash, is_quick=is_quick)
    cached = list(prefix.cache.glob("*/[!.]*"))  # a draft's name begins with a dot
    built_from = {sha256 for hashes in owned(prefix, "built_from").values() for sha256 in hashes}
    return Survey(
        os=description.os,
        os_version=description.os_version,
        os_build=description.os_build,
        model=description.model,
        prefix=str(prefix.path),
        gpus=gpus,
        gpu_notes=gpu_notes,
        free_mb=shutil.disk_usage(nearest_folder).free // MEGABYTE,
        interpreter=describe_interpreter(interpreter) if interpreter else None,
        current=own.current,
        nvidia=observe_nvidia(prefix, description.os_build or "", gpus, rehash=rehash) if may_have_cuda else None,
        cpu_flags=system.cpu_flags() if may_have_cuda else None,
        kernel_driver=observe_kernel_driver(prefix, gpus) if system.has_kernel_modules else None,
        builds=Builds(
            last=owned(prefix, "builds").get("last"),
            wheels=sorted(path.parent.name for path in cached if path.match("tensorflow*.whl")),
        ),
        built_from=sorted(built_from),
        cached=sorted({path.parent.name for path in cached}),
        has_spares=any(path.parent.name not in built_from for path in cached) or _has_other_generations(prefix),
        addresses=system.addresses(),
        cluster=cluster_state(prefix),
        ray=ray,
        has_firewall=owned(prefix, "cluster").get("has_firewall", False) or bool(ray and ray.order),
        own_firewall=system.own_firewall(),
        cuda_links=linked_cuda(prefix),
        shell=shell_inputs(prefix),
        user_tools=own.user_tools,
        taken=own.taken,
        drift={**own.drift, "queue": ray_drift} if ray_drift else own.drift,
        environments={str(one.environment): _environment(one, rehash=rehash, is_quick=is_quick) for one in named},
        datasets=observe_datasets(prefix, rehash=rehash),
        jobs=running_jobs(prefix) if is_quick else [],
    )


def as_node_info(found: Survey, environment: str | None = None) -> Json:
    """In the shape that the node_info module was released with."""
    node: Json = to_json(found)
    del node["cached"], node["has_spares"]
    if found.interpreter and found.interpreter.problem:
        node["interpreter"] = {"problem": found.interpreter.problem}
    elif found.interpreter:
        del node["interpreter"]["problem"]
    # As it was recorded, without the defaults for keys that an earlier release lacked.
    if found.current and (
        receipt := load_receipt(Prefix(Path(found.prefix), environment).generation(found.current.generation))
    ):
        node["current"]["verification"] = receipt.verification
    return node


def _has_other_generations(prefix: Prefix) -> bool:
    return any(found != one.linked("current") for one in prefix.with_generations() for found in one.generations())


def _environment(prefix: Prefix, *, rehash: bool, is_quick: bool) -> Environment:
    generation, found, changed, current = prefix.linked("current"), {}, [], None
    receipt = load_receipt(generation) if generation else None
    if generation and receipt:
        found = take_manifest(generation.path, None if rehash else receipt.files, may_hash=not is_quick)
        changed = differences(receipt.files, found)
        current = _current(prefix, generation, receipt, found, changed)
    drift = drift_of(prefix, receipt, found, changed, rehash=rehash)
    return Environment(current, user_tool_inputs(prefix), taken_names(prefix), drift)


def _current(prefix: Prefix, generation: Generation, receipt: Receipt, found: Manifest, drift: list[str]) -> Current:
    return Current(
        generation=generation.number,
        inputs=receipt.inputs,
        package_count=len(packages_in(found)),
        cures=receipt.cures,
        verification=from_json(Verification, receipt.verification) if receipt.verification else None,
        drift=drift[:SHOWN_DIFFERENCES],
        fingerprint=None if drift else receipt.fingerprint,
        outdated_ctimes=not drift and (found != receipt.files or has_outdated_libraries(prefix)),
    )
