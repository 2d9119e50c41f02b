"""The files and services that a member is to have."""

from __future__ import annotations

import inspect
import json
import shlex
from dataclasses import dataclass, field
from pathlib import Path

from ..documents import Json, digest_of, render_document
from ..node.apple_tools import is_mac
from ..prefix.layout import Generation
from ..scripts import server_keeper, tensorflow_server
from ..services.service import Service
from .firewall import Firewall
from .layout import ClusterLayout

FORMAT = 1
SCRIPTS = {"server_keeper.py": server_keeper, "tensorflow_server.py": tensorflow_server}
KEEP_AWAKE = {
    True: ["/usr/bin/caffeinate", "-i", "-s"],
    False: ["/usr/bin/systemd-inhibit", "--what=idle:sleep", "--why=TensorFlow cluster", "sleep", "infinity"],
}


@dataclass
class Wanted:
    files: dict[Path, str] = field(default_factory=dict)
    services: list[Service] = field(default_factory=list)
    servers: list[Json] = field(default_factory=list)  # their tasks
    has_firewall: bool = False


def wanted_for(layout: ClusterLayout, order: Json, generation: Generation, *, has_firewall: bool) -> Wanted:
    own, settings = [task for task in order["tasks"] if task["name"] in order["own"]], order["settings"]
    wanted = Wanted(_descriptions(layout, order, has_firewall), has_firewall=has_firewall)
    wanted.servers = [task for task in own if task["has_server"]]
    if has_firewall:
        firewall = Firewall(layout)
        wanted.files |= firewall.files(own_ports(order), settings["allowed"])
        wanted.services.append(Service(layout.service_name("firewall"), ["/bin/sh", str(firewall.script)], None, True))
    if settings["keep_awake"]:
        wanted.services.append(Service(layout.service_name("awake"), KEEP_AWAKE[is_mac()]))
    if wanted.servers:
        _add_servers(wanted, layout, order, generation)
    return wanted


def own_ports(order: Json) -> list[int]:
    own = [task for task in order["tasks"] if task["name"] in order["own"]]
    return sorted([*(task["port"] for task in own), *(task["server_port"] for task in own if task["has_server"])])


def _descriptions(layout: ClusterLayout, order: Json, has_firewall: bool) -> dict[Path, str]:
    described = {"format": FORMAT, "tasks": order["tasks"], "own": order["own"]}
    described["firewall_mark"] = str(layout.firewall_mark) if has_firewall else None
    files = {layout.folder / "cluster.json": render_document(described)}
    for name, config in order["own"].items():
        files[layout.folder / f"{name}.json"] = render_document(config)
        files[layout.folder / f"{name}.sh"] = f"export TF_CONFIG={shlex.quote(json.dumps(config))}\n"
    return files


def _add_servers(wanted: Wanted, layout: ClusterLayout, order: Json, generation: Generation) -> None:
    shared = {layout.folder / name: inspect.getsource(script) for name, script in SCRIPTS.items()}
    shared[layout.folder / "servers.json"] = render_document(order["server_spec"])
    wanted.files |= shared
    keeper, server, spec = shared
    for task in wanted.servers:
        command = [layout.prefix.runtime_python, "-I", keeper, layout.logs / f"{task['name']}.log"]
        command += [layout.firewall_mark if wanted.has_firewall else "/"]
        command += [generation.launcher, server, spec, task["type"], task["index"]]
        name, inputs = layout.service_name(task["name"]), digest_of(list(shared.values()))[:16]
        wanted.services.append(Service(name, list(map(str, command)), order["settings"]["user"], inputs=inputs))
