"""The files and services that a member is to have."""

from __future__ import annotations

import inspect
import json
import os
from collections.abc import Collection
from dataclasses import dataclass, field, replace
from pathlib import Path

from ..documents import digest_of, render_document
from ..files import replacing
from ..prefix.layout import Generation
from ..prefix.ownership import MODE, PROGRAM_MODE, holds
from ..records.cluster import ClusterTask
from ..records.codec import to_json
from ..scripts import server_keeper, tensorflow_server
from ..services.service import Manager, Service
from ..systems.base import Closed
from ..systems.current import this_system
from .firewall import Firewall
from .layout import ClusterLayout
from .order import Order
from .state import digest_of_cures

FORMAT = 1
LAUNCHER = '#!/bin/sh\n# Written by maclab.tensorflow. Login Items lists a daemon under this name.\nexec "$@"\n'


@dataclass
class Wanted:
    files: dict[Path, str] = field(default_factory=dict)
    programs: list[Path] = field(default_factory=list)  # those of the files that are executable
    services: list[Service] = field(default_factory=list)
    servers: list[ClusterTask] = field(default_factory=list)
    has_firewall: bool = False

    def add(self, service: Service, manager: Manager, launcher: Path) -> None:
        """A Mac's owner would switch off a daemon that is listed as an unknown "sh" or "python3"."""
        if manager.lists_by_program:
            self.files[launcher] = LAUNCHER
            self.programs = sorted({*self.programs, launcher})
            service = replace(service, command=[str(launcher), *service.command])
        self.files[manager.path_of(service.name)] = manager.render(service)
        self.services.append(service)

    def add_firewall(self, firewall: Firewall, closed: Closed, name: str, manager: Manager, launcher: Path) -> None:
        self.files |= firewall.files(closed)
        if firewall.filter.outlasts_a_restart:
            return
        service = Service(name, ["/bin/sh", str(firewall.script)], runs_once=True)
        self.add(service, manager, launcher)
        self.files |= manager.after_each_flush(service)

    def write(self, changes: Collection[Path]) -> None:
        for path in (path for path in self.files if path in changes):
            with replacing(path) as draft:
                draft.write_bytes(self.files[path].encode())
                draft.chmod(self.mode_of(path))

    def to_start(self, changes: Collection[Path], manager: Manager) -> tuple[list[str], list[str]]:
        """The services that are new, changed or down, and advice on the last."""
        unchanged = [one for one in self.services if manager.path_of(one.name) not in changes]
        down = [one.name for one in unchanged if manager.trouble_with(one.name, runs_once=one.runs_once)]
        return [one.name for one in self.services if one not in unchanged or one.name in down], manager.advice_for(down)

    def mode_of(self, path: Path) -> int:
        return PROGRAM_MODE if path in self.programs else MODE

    def unwanted(self, recorded: Collection[str]) -> list[Path]:
        """A folder in the place of one of our files is somebody else's."""
        return [path for path in map(Path, recorded) if path not in self.files and not path.is_dir()]

    def changes(self, recorded: Collection[str]) -> dict[Path, str]:
        """The new text of each file that differs. It is empty for one of ours that has to go."""
        leaving = {path: "" for path in self.unwanted(recorded) if os.path.lexists(path)}
        return leaving | {path: text for path, text in self.files.items() if not holds(path, text, self.mode_of(path))}


def wanted_for(
    layout: ClusterLayout, order: Order, generation: Generation, manager: Manager, *, has_firewall: bool
) -> Wanted:
    wanted = Wanted(_descriptions(layout, order, has_firewall), servers=order.servers, has_firewall=has_firewall)
    if has_firewall:
        launcher = layout.folder / "maclab-cluster-firewall"
        wanted.add_firewall(Firewall(layout), closed_by(order), layout.service_name("firewall"), manager, launcher)
    if order.settings.keep_awake and this_system().keep_awake_command:
        service = Service(layout.service_name("awake"), list(this_system().keep_awake_command))
        wanted.add(service, manager, layout.folder / "maclab-keep-awake")
    if wanted.servers:
        _add_servers(wanted, layout, order, generation, manager)
    return wanted


def closed_by(order: Order) -> Closed:
    return Closed(order.ports, order.settings.allowed["ipv4"], order.settings.allowed["ipv6"])


def _descriptions(layout: ClusterLayout, order: Order, has_firewall: bool) -> dict[Path, str]:
    described = {"format": FORMAT, "tasks": to_json(order.tasks), "own": order.own}
    described["firewall_mark"] = str(layout.firewall_mark) if has_firewall else None
    described["local_networks"] = order.settings.local_networks
    if order.settings.job_ports:
        described["job_ports"] = order.settings.job_ports
    files = {layout.folder / "cluster.json": render_document(described)}
    for name, config in order.own.items():
        files[layout.folder / f"{name}.json"] = render_document(config)
        for ending, script in this_system().scripts_that_set("TF_CONFIG", json.dumps(config)).items():
            files[layout.folder / f"{name}.{ending}"] = script
    return files


def _add_servers(wanted: Wanted, layout: ClusterLayout, order: Order, generation: Generation, manager: Manager) -> None:
    keeper, server, spec = (
        layout.folder / name for name in ("server_keeper.py", "tensorflow_server.py", "servers.json")
    )
    shared = {
        keeper: inspect.getsource(server_keeper),
        server: inspect.getsource(tensorflow_server),
        spec: render_document(order.server_spec),
    }
    wanted.files |= shared
    inputs = digest_of([*shared.values(), digest_of_cures(generation)])[:16]
    for task in wanted.servers:
        command = [layout.prefix.runtime_python, "-I", keeper, layout.log_of(task.name)]
        command += [layout.firewall_mark if wanted.has_firewall else "/"]
        command += [generation.launcher, server, spec, task.type, str(task.index)]
        name = layout.service_name(task.name)
        service = Service(name, list(map(str, command)), order.settings.user, inputs=inputs)
        wanted.add(service, manager, layout.folder / "maclab-tensorflow-server")
