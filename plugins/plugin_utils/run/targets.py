"""What a plan is made for."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ...module_utils.documents import Json
from ...module_utils.records.lock import Lock
from ...module_utils.records.plan import StackPlan
from ...module_utils.records.ray import WantedRay
from ...module_utils.records.run import HostPlan, Inspection
from ...module_utils.records.settings import Settings
from ...module_utils.records.wanted import Found
from ..plan.pins import Pins
from ..supply.supplier import Supplier
from .host_planning import HostFiles


@dataclass(frozen=True)
class Run:
    """What the plan needs of Ansible."""

    goal: str
    check_mode: bool
    roles: Collection[str]  # that the tags have chosen
    groups: Mapping[str, list[str]]
    hostvars: Mapping[str, Any]
    still_to_come: Collection[str]  # hosts of the play that a later plan covers, as with `serial`
    waiting: Mapping[str, Inspection]  # members that the play has passed, and that a change of the cluster concerns
    supplier_for: Callable[[Json, str], Supplier]
    copy_from: Callable[[str, Json, Path, Path], None]  # a host, its connection, its file, and where to


@dataclass
class Target:
    """One environment of one host: the default one, or a named one."""

    name: str
    settings: Settings
    found: Found
    connection: Json | None
    plan: HostPlan
    run: Run
    pins: Pins = field(default_factory=Pins)
    lock: Lock | None = None
    ray: WantedRay | None = None
    named: list[Target] = field(default_factory=list)  # of the default one: the host's others

    @property
    def files(self) -> HostFiles:
        supplier = self.run.supplier_for(self.settings.sources, self.name)
        return HostFiles(self.name, supplier, Path(self.settings.lock_dir), save=not self.run.check_mode)

    @property
    def stack_plan(self) -> StackPlan:
        assert self.plan.stack_plan
        return self.plan.stack_plan

    @property
    def is_default(self) -> bool:
        return not self.plan.environment

    @property
    def builder(self) -> str | None:
        return self.plan.build.builder if self.plan.build else None

    def given_pins(self) -> Json:
        """As the inventory gives them, with what the plan has found. The filter pins_for gives tasks the same."""
        return {**self.settings.pins, **self.plan.found_pins}


def targets_of(name: str, inspection: Inspection, found: Found, run: Run) -> Target:
    """Return the default one."""
    assert inspection.settings
    host = Target(name, inspection.settings, found, inspection.connection, HostPlan(), run)
    for environment, settings in inspection.settings.environments.items():
        plan = host.plan.environments[environment] = HostPlan(environment=environment)
        its_own = Found(found.host, found.survey.of_environment(environment))
        host.named.append(Target(name, settings, its_own, inspection.connection, plan, run))
    return host
