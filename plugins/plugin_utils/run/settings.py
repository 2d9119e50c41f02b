"""A host's variables as Settings. The roles' argument_specs give their types and defaults."""

from __future__ import annotations

import os
import re
from collections.abc import Callable, Mapping
from dataclasses import fields, replace
from typing import Any

from ansible.module_utils.common.arg_spec import ArgumentSpecValidator

from ...module_utils.documents import Json
from ...module_utils.errors import MaclabError
from ...module_utils.prefix.layout import NAME
from ...module_utils.records.cluster import ClusterSettings
from ...module_utils.records.ray import RaySettings
from ...module_utils.records.roster import Machine
from ...module_utils.records.settings import Settings
from ...module_utils.records.versions import series_name
from ..plan.inventory import GROUPS
from ..plan.pins import PIN_VARIABLES
from ..plan.platforms import PLATFORMS, usual_gpu_vendor
from ..plan.source_pins import SOURCE_VARIABLES
from ..plan.spelling import options_of
from .named_settings import HOW_TO_CORRECT, named_settings

Evaluate = Callable[[Any], Any]


def role_defaults() -> Json:
    """An inventory's own values may refer to these, whichever roles the play has imported."""
    options = options_of("tensorflow_gpu", "tensorflow_cluster", "dyld_env", "ray_cluster")
    return {name: option.get("default") for name, option in options.items()}


def read_settings(variables: Mapping[str, Any], evaluate: Evaluate, sources: Json) -> Settings:
    """`evaluate` fills in a variable's templates. Those of a role that the host does not use are left alone."""

    def given(name: str) -> Any:
        return evaluate(variables[name]) if name in variables else None

    is_member = not set(variables["group_names"]).isdisjoint(GROUPS.values())
    options = options_of("maclab", "tensorflow_gpu", "cuda_toolkit", "cudnn", "dyld_env")
    options |= {name: one for name, one in options_of("nvidia_driver").items() if name in PIN_VARIABLES.values()}
    head, is_worker = str(given("ray_cluster_head") or "").strip(), GROUPS["worker"] in variables["group_names"]
    is_in_the_queue = bool(head) and (is_worker or head == variables["inventory_hostname"])
    if is_member or is_in_the_queue:
        options |= options_of("tensorflow_cluster")
    if is_in_the_queue:
        options |= options_of("ray_cluster")
    checked = ArgumentSpecValidator(options).validate({name: given(name) for name in options if name in variables})
    if checked.error_messages:
        raise MaclabError(*checked.error_messages, HOW_TO_CORRECT)
    values = checked.validated_parameters
    source = {key: given(name) for key, name in SOURCE_VARIABLES.items()}
    pins = {key: values[name] for key, name in PIN_VARIABLES.items()}
    pins |= {"search_dirs": sources.get("search_dirs") or [], "index_url": sources.get("index_url"), "source": source}
    pins["for_cluster"] = is_member and values["tensorflow_cluster_legacy_keras"]
    settings = Settings(
        prefix=values["maclab_prefix"],
        lock_dir=os.path.abspath(os.path.expanduser(os.path.expandvars(values["maclab_lock_dir"]))),
        sources=sources,
        pins=pins,
        platform=values["maclab_platform"] or None,
        full_pass=values["maclab_full_pass"],
        batch_size=None if values["maclab_batch_size"] in (None, "", 0, "0") else str(values["maclab_batch_size"]),
        shell=values["dyld_env_shell"],
        check_loading=values["tensorflow_gpu_check_loading"],
        prune=values["tensorflow_gpu_prune"],
        builder=given("bazel_build_host") or None,
        cluster=_cluster_settings(values) if is_member else None,
        ray=_ray_settings(values, head, is_worker=is_worker) if is_in_the_queue else None,
        # Not for taps alone: other roles have a homebrew_taps too.
        wants_homebrew=bool(given("homebrew_formulae") or given("homebrew_casks")),
        verify_timeout=values["tensorflow_gpu_verify_timeout"],
        datasets=_datasets(values["maclab_datasets"], pins["search_dirs"]),
        is_optional=values["maclab_optional"],
        assumed=_assumed(values["maclab_assume"]) if values["maclab_assume"] else None,
        lock_fetch=values["maclab_lock_fetch"],
        inventory_file=variables.get("inventory_file"),
    )
    named = _by_name("maclab_environments", values["maclab_environments"])
    return replace(settings, environments={name: named_settings(settings, values, own) for name, own in named.items()})


def _by_name(variable: str, given: Json | None) -> Json:
    """The names become those of folders, on a disk that may ignore case."""
    entries = {str(name): value for name, value in (given or {}).items()}
    if wrong := [name for name in entries if not re.fullmatch(NAME, name)]:
        raise MaclabError(f"{variable} has the name {wrong[0]!r}. Use up to 64 letters, digits and . _ - in it.")
    if len({name.lower() for name in entries}) < len(entries):
        raise MaclabError(f"{variable} has names that differ only in case. Rename one.")
    return entries


def _datasets(given: Json | None, search_dirs: list[str]) -> dict[str, str]:
    folders = {}
    for name, folder in _by_name("maclab_datasets", given).items():
        if not isinstance(folder, str) or not folder.strip():
            raise MaclabError(f"maclab_datasets needs the path of a folder on the controller for {name}.")
        places = [os.path.join(place, os.path.expanduser(folder.strip())) for place in [*search_dirs, "."]]
        folders[name] = os.path.realpath(next(filter(os.path.isdir, places), places[0]))
    return folders


def _assumed(given: Json) -> Machine:
    platform, version = given.get("platform"), str(given.get("os_version")).strip()
    if (
        given.keys() != {"platform", "os_version"}
        or platform not in PLATFORMS
        or not re.fullmatch(r"\d+(\.\d+)*", version)
    ):
        raise MaclabError(
            f"maclab_assume takes a platform, one of {', '.join(PLATFORMS)}, and an os_version, and nothing else.",
            'For example: {platform: osx-arm64, os_version: "15.5"}',
        )
    version = series_name(f"{version}.0")
    return Machine(platform, version, [usual_gpu_vendor(platform, version)])


def _cluster_settings(values: Json) -> ClusterSettings:
    values = {**values, "tensorflow_cluster_workers": values["tensorflow_cluster_workers_per_host"]}
    return ClusterSettings(**{one.name: values[f"tensorflow_cluster_{one.name}"] for one in fields(ClusterSettings)})


def _ray_settings(values: Json, head: str, *, is_worker: bool) -> RaySettings:
    own = {
        name.removeprefix("ray_cluster_"): value for name, value in values.items() if name.startswith("ray_cluster_")
    }
    if empty := [name for name, value in own.items() if value is None and name != "users"]:
        raise MaclabError(f"ray_cluster_{empty[0]} is empty. Give it a value, or leave it out.")
    own |= {"head": head, "users": [name.strip() for name in own["users"] or []], "account": own["account"].strip()}
    return RaySettings(**own, is_worker=is_worker, network=_cluster_settings(values))
