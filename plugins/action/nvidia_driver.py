"""The controller's half of library/nvidia_driver.py."""

from __future__ import annotations

from typing import ClassVar

from ansible.utils.display import Display

from ..module_utils.documents import Json
from ..module_utils.errors import MaclabError
from ..module_utils.nvidia.readiness import PROTECTIONS_IN_THE_WAY
from ..module_utils.records.codec import from_json, to_json
from ..module_utils.records.survey import Survey
from ..plugin_utils.plan.backends.nvidia_software import plan_drivers
from ..plugin_utils.plan.driver_trouble import card_notes
from ..plugin_utils.plan.pins import Pins, read_pins
from ..plugin_utils.plan.vendor_files import cuda_driver_for, toolkit_row, web_driver_package, web_driver_row
from ..plugin_utils.plan.windows_drivers import drivers_for
from ..plugin_utils.supply.vendor import require_licence_for
from ..plugin_utils.vendor_action import ARGUMENTS, DEFAULT_CUDA, VendorAction

ENABLER_OPTIONS = {
    "path": {"type": "str", "required": True},
    "arguments": {"type": "list", "elements": "str", "default": []},
    "answers": {"type": "str", "default": ""},
    "needs_off": {
        "type": "list",
        "elements": "str",
        "choices": list(PROTECTIONS_IN_THE_WAY),
        "default": list(PROTECTIONS_IN_THE_WAY),
    },
}


class ActionModule(VendorAction):
    ARGUMENTS: ClassVar[Json] = {
        **ARGUMENTS,
        "component": {"type": "str", "choices": ["web", "cuda", "egpu", "linux", "windows"], "required": True},
        "node": {"type": "dict", "required": True},
        "allow_untrusted": {"type": "bool", "default": False},
        "enabler": {"type": "dict", "options": ENABLER_OPTIONS},
    }

    def act(self, options: Json, variables: Json) -> Json:
        pins, node, component = read_pins(options["pins"]), options["node"], options["component"]
        if component in ("linux", "windows"):
            return self._provide_off_macos(options, from_json(Survey, node), pins)
        cuda = pins.versions.get("cuda", DEFAULT_CUDA)
        plan = plan_drivers(pins.tables, from_json(Survey, node), cuda)
        if plan.reasons:
            raise MaclabError(*plan.reasons)
        for warning in plan.warnings:
            Display().warning(warning)
        if component == "cuda":
            at_least, image = cuda_driver_for(pins.tables, toolkit_row(pins.tables, cuda), node["os_version"])
            settings = {"at_least": at_least, "allow_untrusted": options["allow_untrusted"]}
            return self.run_module_with(image, {"component": "cuda", "settings": settings}, options, pins)
        if component == "web" and plan.web_driver:
            row = web_driver_row(pins.tables, node["os_build"])
            settings = {"build": node["os_build"], "allow_untrusted": options["allow_untrusted"]}
            return self.run_module_with(
                web_driver_package(row) if row else None, {"component": "web", "settings": settings}, options, pins
            )
        if component == "egpu" and options["enabler"] and plan.needs_enabler:
            return self._run_enabler(options, {**options["enabler"], "build": node["os_build"]})
        return {"reboot_due": node["nvidia"]["reboot_due"]}

    def _provide_off_macos(self, options: Json, survey: Survey, pins: Pins) -> Json:
        drivers, cuda = drivers_for(pins.tables, survey, pins.ignored_gpus), pins.versions.get("cuda")
        if not drivers.cards:
            raise MaclabError("It has no NVIDIA GPU to drive.", *card_notes(survey))
        if not (driver := drivers.for_cuda(cuda)):
            raise MaclabError(*drivers.why_none(cuda))
        if driver.install and not pins.install_driver:
            raise MaclabError(*drivers.ask_for_permission(driver))
        supplier = self.supplier(options["sources"])
        if driver.install:
            require_licence_for(supplier, [f"driver {driver.branch}"])
            for warning in drivers.warnings_before(driver):
                Display().warning(warning)
        settings = {"order": to_json(driver.install), "may_install": pins.install_driver}
        return self.run_module_with(
            driver.file, {"component": options["component"], "settings": settings}, options, pins
        )

    def _run_enabler(self, options: Json, settings: Json) -> Json:
        """It comes from the operator's disk and nowhere else."""
        sources = self.supplier(options["sources"]).sources
        file = sources.cache.add_copy(sources.find(settings.pop("path")))
        arguments = {
            "prefix": options["prefix"],
            "component": "egpu",
            "settings": settings,
            "vendor_file": to_json(file),
        }
        return self.run_module(arguments, sources.cache)
