"""NVIDIA's CUDA on Linux and on Windows. It is locked with the stack, and only the driver is global."""

from __future__ import annotations

from dataclasses import dataclass

from ....module_utils.records.host import Host
from ....module_utils.records.stack import Stack
from ....module_utils.records.survey import Gpu, Survey
from ....module_utils.records.versions import series, series_name
from ..pins import Pins
from ..platforms import system_of
from ..tables import Candidate, Tables
from .base import Backend, BackendPlan


@dataclass(frozen=True)
class LockedCuda(Backend):
    system: str  # as a survey names it

    @property
    def lacks_version(self) -> str:
        return f"has no known build with CUDA for {self.system.title()}"

    def gpus_in(self, platform: str, survey: Survey) -> list[Gpu]:
        return [gpu for gpu in survey.gpus if gpu.vendor == "nvidia" and survey.os == self.system]

    def could_compute_on(self, survey: Survey) -> bool:
        return bool(self.gpus_in("", survey))

    def choose(self, fitting: list[Candidate], survey: Survey, pins: Pins) -> Candidate:
        from .cards import first_that_works  # its tables are large

        return first_that_works(fitting, survey, pins) or fitting[0]

    def workable(self, offered: list[Candidate], survey: Survey, pins: Pins) -> list[Candidate]:
        from .cards import first_that_works  # its tables are large

        return [row for row in offered if first_that_works([row], survey, pins)] or offered

    def plan(self, host: Host, survey: Survey, pins: Pins, stack: Stack, chosen: Candidate) -> BackendPlan:
        from .cards import plan_locked_cuda  # its tables are large

        return plan_locked_cuda(host, survey, pins, stack, chosen)

    def requirements(self, stack: Stack) -> list[str]:
        rules = Tables().rules_for(system_of(stack.platform).table("cuda_wheels"), stack.tensorflow)
        wheels = list(next(rule for rule in rules if rule.get("cuda_from") in (None, stack.cuda_from))["requires"])
        if stack.cuda_from == "wheels":
            # NVIDIA's release 12.5.1 has the runtime 12.5.82.
            ending, cuda = f"cu{series(str(stack.cuda))[0]}", series_name(str(stack.cuda))
            wheels += [f"nvidia-cuda-runtime-{ending}=={cuda}.*", f"nvidia-cudnn-{ending}=={stack.cudnn}.*"]
        return wheels

    def conda_packages(self, stack: Stack) -> list[str]:
        if stack.cuda_from != "conda":
            return []
        if series(str(stack.cuda)) < (12,):
            toolkit = [f"cudatoolkit {stack.cuda}.*"]
        else:
            toolkit = [f"cuda-version {stack.cuda}.*", *([] if stack.cudnn else ["cuda-libraries", "cuda-nvcc-tools"])]
        return [*toolkit, *([f"cudnn {stack.cudnn}.*,<9.11"] if stack.cudnn else [])]
