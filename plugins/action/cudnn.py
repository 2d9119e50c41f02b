"""The controller's half of library/cudnn.py."""

from __future__ import annotations

from functools import partial

from ..module_utils.documents import Json
from ..plugin_utils.plan.pins import read_pins
from ..plugin_utils.plan.vendor_files import cudnn_archive, cudnn_series_for, refuse_cudnn_for_another_cuda
from ..plugin_utils.vendor_action import ARGUMENTS, DEFAULT_CUDA, VendorAction


class ActionModule(VendorAction):
    ARGUMENTS = ARGUMENTS

    def act(self, options: Json, variables: Json) -> Json:
        pins = read_pins(options["pins"])
        cuda, version = pins.versions.get("cuda", DEFAULT_CUDA), pins.versions.get("cudnn")
        archive = cudnn_archive(pins.tables, cuda, version, pins.cudnn_archive)
        series = cudnn_series_for(pins.tables, cuda)
        arguments = {
            "version": version,
            "cuda_series": series,
            "hashes": list(filter(None, archive.hashes(pins.vendor_hashes).values())),
        }
        inspect = partial(refuse_cudnn_for_another_cuda, pins.tables, cuda)
        return {**self.run_module_with(archive, arguments, options, pins, inspect), "cuda": series[0]}
