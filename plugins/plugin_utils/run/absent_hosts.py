"""What a plan takes from the roster: hosts that are switched off, left out, renamed or retired."""

from __future__ import annotations

import os
import sys
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from ansible.module_utils.parsing.convert_bool import boolean
from ansible.utils.display import Display

from ...module_utils.errors import MaclabError
from ...module_utils.gpu.model import Gpu
from ...module_utils.records.host import Host
from ...module_utils.records.roster import Machine
from ...module_utils.records.run import Inspection
from ...module_utils.records.survey import KernelDriver, Survey
from ...module_utils.records.versions import series, series_name
from ...module_utils.records.wanted import Found
from ..plan.inventory import GROUPS, members_of
from ..plan.pins import PIN_VARIABLES, read_device_ids
from ..plan.platforms import PLATFORMS
from ..plan.tables import Tables
from ..supply.roster import Roster
from ..supply.wheel_tags import needing_more_than
from .targets import Run, Target

DECIDING = [PIN_VARIABLES[key] for key in ("backend", "tensorflow", "python", "packages", "requirements")]


def for_the_roster(host: Target) -> dict[str, object]:
    survey, file = host.found.survey, host.settings.inventory_file
    vendors = sorted({gpu.vendor for gpu in survey.gpus})
    machine = Machine(host.found.host.platform, series_name(survey.os_version), vendors)
    return {
        "machine": _with_its_cards(machine, host) if survey.kernel_driver else machine,
        "inventory": _from_the_roster(host, file) if file and os.path.isfile(file) else None,
    }


def _with_its_cards(machine: Machine, host: Target) -> Machine:
    from ..plan.windows_drivers import drivers_for  # only a host with NVIDIA cards needs it

    ignored = read_device_ids(host.settings.pins["ignored_gpus"])
    drivers = drivers_for(Tables(), host.found.survey, ignored)
    cards = [gpu.device_id for gpu in drivers.cards if gpu.device_id]
    driver = next((one.branch for one in drivers.choices()), None)
    return replace(machine, cards=cards, driver=driver, lacks_avx=drivers.found.lacks_avx)


def survey_from(machine: Machine) -> Survey:
    system = PLATFORMS[machine.platform].system
    survey = Survey(system, machine.os_version, gpus=list(map(Gpu, machine.gpu_vendors)), free_mb=sys.maxsize)
    if not machine.cards:
        return survey
    from ...module_utils.gpu.capability import look_up_capability, name_of_device  # its tables are large

    cards = [Gpu("nvidia", name_of_device(device_id), device_id) for device_id in machine.cards]
    for card in cards:
        look_up_capability(card)
    driver = KernelDriver(library=str(float(machine.driver)) if machine.driver else None, lacks_avx=machine.lacks_avx)
    return replace(survey, gpus=cards, kernel_driver=driver)


def require_a_late_enough_macos(host: Target) -> None:
    """The lab's own packages may have raised a lock's floor before this Mac came."""
    stack, macos = host.stack_plan.stack, host.found.survey.os_version
    if not host.lock or not _takes_mac_builds(host) or series(macos) >= series(host.lock.stack.min_os) or stack.source:
        return
    reason = needing_more_than(stack.built_for(series_name(macos)), host.lock.wheels)
    way_out = (
        "lower tensorflow_gpu_oldest_macos"
        if stack.oldest_macos
        else "run lock.yml with this Mac, which takes older releases"
    )
    raise MaclabError(
        f"It has macOS {macos}, and {stack.name} needs {host.lock.stack.min_os}{reason and f', for {reason}'}.",
        f"Update macOS, or {way_out}.",
    )


class AbsentHosts:
    def __init__(self, run: Run) -> None:
        self._run = run
        self._oldest: dict[tuple[str, str], str] = {}
        self._retired: dict[str, list[str]] = {}  # by the folder of the roster

    def assume(self, name: str, inspection: Inspection) -> Found | None:
        """For a lock: what maclab_assume says of the host or, if it cannot be reached, what the roster does."""
        settings, failure = inspection.settings, inspection.failure
        if not settings or (failure and failure.state not in ("unreachable", "away")):
            return None
        machine, supplier = settings.assumed, self._run.supplier_for(settings.sources, name)
        if not machine:
            entry = Roster(supplier, Path(settings.lock_dir), save=False).hosts().get(name)
            if not (machine := entry.machine if entry else None):
                supplier.say("It cannot be reached, and the roster lacks it. To lock for it, set maclab_assume.")
                return None
            supplier.say("It cannot be reached, so it is locked for as the roster knows it.")
        host = Host(machine.platform, settings.platform or machine.platform, settings.prefix, True, is_assumed=True)
        return Found(host, survey_from(machine))

    def oldest_macos(self, host: Target, planned: Callable[[], list[Target]]) -> str | None:
        """Of the stack's Macs. One that is not in this run counts if its variables are the same."""
        key = (host.settings.lock_dir, host.stack_plan.name)
        if not _takes_mac_builds(host):
            return None
        if key not in self._oldest:
            present = planned()
            versions = [
                one.found.survey.os_version for one in present if (one.settings.lock_dir, one.stack_plan.name) == key
            ]
            absent = set(self._run.groups["all"]) - {one.name for one in present}
            for name, entry in host.files.roster.hosts().items():
                if name in absent and entry.machine and entry.machine.platform == host.found.host.platform:
                    versions += (
                        [entry.machine.os_version]
                        if self._wishes_of(name, host) == self._wishes_of(host.name, host)
                        else []
                    )
            self._oldest[key] = min(versions, key=series)
        return self._oldest[key]

    def groups_of_the_cluster(self, host: Target) -> dict[str, list[str]]:
        """Without optional members that no run has met yet, as the others would wait for them."""
        known = {name for name, entry in host.files.roster.hosts().items() if entry.cluster}
        unknown = set(members_of(self._run.groups)) - known - set(self._run.still_to_come)
        away = [name for name in unknown if boolean(self._run.hostvars[name].get("maclab_optional", False), False)]
        return {
            group: [name for name in self._run.groups.get(group, []) if name not in away] for group in GROUPS.values()
        }

    def follow_a_new_name(self, host: Target) -> None:
        """A new member at the address and port of one that has left is that Mac, and keeps its task numbers."""
        if not (retired := self._retired_in(host)):
            return
        roster = host.files.roster
        places = {name: (one.cluster.address, one.cluster.port) for name, one in roster.hosts().items() if one.cluster}
        is_numbered = any(task[0] == host.name for tasks in roster.task_numbers().values() for task in tasks)
        if not is_numbered and (old := next((name for name in retired if places.get(name) == places[host.name]), None)):
            roster.rename(old, host.name)

    def retire(self, host: Target) -> bool:
        """Return whether the roster has changed."""
        if not (retired := self._retired_in(host)):
            return False
        host.files.roster.remove(retired)
        taken = "to be taken" if self._run.check_mode else "taken"
        Display().display(f"No longer in the inventory, and so {taken} off the roster: {', '.join(retired)}")
        self._retired[host.settings.lock_dir] = []
        return True

    def _retired_in(self, host: Target) -> list[str]:
        """Several inventories may share a roster, so a host goes only if its own file has lost it, or is gone."""
        folder, listed = host.settings.lock_dir, set(self._run.groups["all"])
        if folder not in self._retired:
            may_retire = for_the_roster(host)["inventory"] and os.access(folder, os.W_OK)
            entries = host.files.roster.hosts().items() if may_retire else ()
            unlisted = {name: entry.inventory for name, entry in entries if name not in listed and entry.inventory}
            files = [self._run.hostvars[name].get("inventory_file") for name in (listed if unlisted else ())]
            read = {_from_the_roster(host, file) for file in files if file}
            self._retired[folder] = [
                name for name, file in unlisted.items() if file in read or not Path(folder, file).exists()
            ]
        return self._retired[folder]

    def _wishes_of(self, name: str, host: Target) -> list[object]:
        variables = self._run.hostvars[name]
        if host.is_default:
            return [variables.get(variable) for variable in DECIDING]
        return [(variables.get("maclab_environments") or {}).get(host.plan.environment)]


def _takes_mac_builds(host: Target) -> bool:
    """Not a host that only stands in for the stack's platform, by maclab_platform."""
    return host.stack_plan.stack.is_for_macos and host.found.survey.os == "macos"


def _from_the_roster(host: Target, file: str) -> str:
    return os.path.relpath(os.path.realpath(file), os.path.realpath(host.settings.lock_dir))
