"""The settings of an entry of maclab_environments. It has the host's, but for those that say what is installed."""

from __future__ import annotations

from dataclasses import replace
from difflib import get_close_matches

from ansible.module_utils.common.arg_spec import ArgumentSpecValidator

from ...module_utils.documents import Json
from ...module_utils.records.settings import Settings
from ..plan.pins import PIN_VARIABLES
from ..plan.spelling import options_of

# It has these of the host only if it chooses no TensorFlow of its own.
VERSIONS = ("tensorflow", "python", "metal", "wheel", "interpreter", "cuda", "cudnn", "cudnn_archive")
SOFTWARE = ("packages", "requirements", "check_script")
HOW_TO_CORRECT = "Correct that in the inventory. docs/variables.md says what each takes."


def named_settings(host: Settings, host_values: Json, own: object) -> Settings:
    options = options_of("tensorflow_gpu", "cuda_toolkit", "cudnn")
    del options["tensorflow_gpu_prune"]  # a node is pruned as a whole
    if not isinstance(own, dict | None):
        return replace(host, problem="Its entry in maclab_environments must map tensorflow_gpu_* settings to values.")
    if unknown := [str(name) for name in own or {} if name not in options]:
        with_prefix = f"tensorflow_gpu_{unknown[0]}"
        close = [with_prefix] if with_prefix in options else get_close_matches(unknown[0], options, 1)
        guess = f" Did you mean {close[0]}?" if close else ""
        return replace(host, problem=f"{unknown[0]} is no setting of an environment.{guess}")
    not_inherited = [PIN_VARIABLES[key] for key in (*VERSIONS, *SOFTWARE)]
    inherited = {name: host_values[name] for name in options if name not in not_inherited}
    checked = ArgumentSpecValidator(options).validate({**inherited, **(own or {})})
    if checked.error_messages:
        return replace(host, problem="\n".join([*checked.error_messages, HOW_TO_CORRECT]))
    values = checked.validated_parameters
    pins = {**host.pins, **{key: values[name] for key, name in PIN_VARIABLES.items() if name in values}}
    pins["source"] = {**host.pins["source"], "ref": None, "patches": None}
    pins["otherwise"] = {key: host.pins[key] for key in VERSIONS if host.pins[key] and not pins[key]}
    return replace(
        host,
        pins=pins,
        check_loading=values["tensorflow_gpu_check_loading"],
        verify_timeout=values["tensorflow_gpu_verify_timeout"],
    )
