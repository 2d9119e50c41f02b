"""Bring a node to be a member of the cluster, or to be none."""

from __future__ import annotations

import os
import socket
import time
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from ..diagnosis.diagnose import diagnose
from ..diagnosis.host import facts_of_this_host
from ..documents import Json, digest_of
from ..errors import MaclabError
from ..files import remove_if_empty
from ..job import Job, file_diff
from ..node.accounts import ordinary_account
from ..prefix.claims import claim, discard
from ..prefix.ownership import hashes_of, note_new_folders, owned
from ..process import read_log
from ..records.cluster import ClusterTask
from ..records.codec import from_json
from ..services.service import Manager
from ..systems.base import NetworkAccess
from ..systems.current import this_system
from .firewall import Firewall
from .layout import ClusterLayout
from .order import MemberSettings, Order
from .state import ClusterRecord, digest_of_cures
from .taken import logs_of, refuse_taken_names
from .wanted import Wanted, closed_by, wanted_for

START_SECONDS = 180


def provide_member(job: Job, order: Json | None, *, as_root: bool, again: bool = False) -> Json:
    """Without an order, the node is to be no member. `again` takes the order that it was given last."""
    given = from_json(Order, order) if order else None
    return Member(job, ClusterRecord.load(job.prefix).order if again else given, as_root=as_root).provide()


class Member:
    def __init__(self, job: Job, order: Order | None, *, as_root: bool) -> None:
        self.job, self.order, self.as_root, self.layout = job, order, as_root, ClusterLayout(job.prefix)
        self.settings = order.settings if order else MemberSettings()
        self.manager: Manager = self.layout.manager(as_root=as_root)
        self.firewall, self.record = Firewall(self.layout), ClusterRecord.load(job.prefix)
        # In check mode there may be none yet.
        self.generation = job.prefix.linked("current") or job.prefix.next_generation()
        self.warnings: list[str] = []

    def provide(self) -> Json:
        wanted = self._wanted(self.order) if self.order else Wanted()
        changes = wanted.changes(self.record.files)
        refuse_taken_names(self.layout, self.manager, wanted, self.record, changes, as_root=self.as_root)
        starting, advice = wanted.to_start(changes, self.manager)
        self.warnings += advice
        loads = wanted.has_firewall and bool(
            changes.keys() & {self.firewall.rules, self.firewall.script} or self.firewall.drift(self.record.in_force)
        )
        diff = diff_of(changes)
        is_new = self.record.digest != (self.order.digest if self.order else None)
        if not self.job.check_mode:
            self._apply(wanted, changes, starting, loads=loads)
        return {"changed": bool(changes or starting or loads or is_new), "diff": diff, "advice": self.warnings}

    def _wanted(self, order: Order) -> Wanted:
        switched_off = None if self.settings.firewall else "tensorflow_cluster_firewall is false"
        obstacle = switched_off or self.firewall.obstacle(as_root=self.as_root)
        wanted = wanted_for(self.layout, order, self.generation, self.manager, has_firewall=not obstacle)
        if wanted.servers and obstacle and not self.settings.allow_unprotected:
            raise MaclabError(
                f"A standing server runs any graph for whoever reaches its port, which stays open: {obstacle}.",
                "Mend that, or set tensorflow_cluster_allow_unprotected: true.",
            )
        if not obstacle:
            _refuse_foreign_ports(order, self.record.order.ports if self.record.order else [])
        if wanted.servers and self.as_root:
            ordinary_account(self.settings.user, "tensorflow_cluster_user")
        if wanted.services and not self.manager.starts_at_boot:
            self.warnings.append("Without root and launchd or systemd, the cluster's services end at a restart.")
        self.warnings += this_system().network_advice(
            admits_programs=self.settings.application_firewall,
            exempts_networks=bool(self.settings.local_networks),
            has_servers=bool(wanted.servers),
        )
        return wanted

    def _apply(self, wanted: Wanted, changes: dict[Path, str], starting: list[str], *, loads: bool) -> None:
        """In an order that never has a server on a port that is open."""
        names, earlier = [service.name for service in wanted.services], self.record.services
        record = replace(
            self.record,
            digest=None,
            order=self.order,
            as_root=self.as_root,
            generation=self.generation.number if wanted.servers or self.settings.application_firewall else None,
            cures=digest_of_cures(self.generation) if wanted.servers else None,
            files=hashes_of(wanted.files),
            programs=list(map(str, wanted.programs)),
            services=names,
            standing=[service.name for service in wanted.services if not service.runs_once],
            has_firewall=wanted.has_firewall,
        )
        if wanted.servers or self.record.standing:  # only the latter tells of 0.2.0's logs
            claim(self.job.prefix, *logs_of(self.layout, wanted))
        note_new_folders(self.job.prefix, *(path.parent for path in wanted.files))
        if changes:  # so that a killed run forgets nothing
            files, services = self.record.files | record.files, sorted({*earlier, *names})
            has_firewall = wanted.has_firewall or self.record.has_firewall
            replace(record, files=files, services=services, has_firewall=has_firewall).save(self.job.prefix)
        for name in {*starting, *(name for name in earlier if name not in names)}:
            self.manager.stop(name)
        discard(self.job.prefix, *wanted.unwanted(self.record.files))
        wanted.write(changes)
        if changes or starting:
            self.manager.reread()
        if loads:
            self.firewall.load()
        elif self.record.has_firewall and not wanted.has_firewall:
            self.firewall.unload()
        record.in_force = digest_of(self.firewall.filter.in_force()) if wanted.has_firewall else None
        if self.as_root:
            access = self._allow_network_access()
            record.admitted, record.exempted = access.admitted, access.exempted
        self._start(wanted, starting)
        self._remove_emptied_folders(wanted)
        (replace(record, digest=self.order.digest) if self.order else ClusterRecord()).save(self.job.prefix)

    def _remove_emptied_folders(self, wanted: Wanted) -> None:
        made = {self.layout.folder, *map(Path, owned(self.job.prefix, "folders").get("new", []))}
        left = {path.parent for path in map(Path, self.record.files) if path not in wanted.files}
        remove_if_empty([*made & left])

    def _allow_network_access(self) -> NetworkAccess:
        # The jobs' supervisors run on Ansible's Python.
        pythons = (self.generation.environment / "bin/python", self.job.prefix.runtime_python)
        admitted = [str(python.resolve()) for python in pythons if self.settings.application_firewall]
        earlier = NetworkAccess(self.record.admitted, self.record.exempted)
        closed = closed_by(self.order) if self.order else None
        access, warnings = this_system().allow_network_access(admitted, self.settings.local_networks, earlier, closed)
        self.warnings += warnings
        return access

    def _start(self, wanted: Wanted, names: list[str]) -> None:
        if wanted.servers:
            self.layout.logs.mkdir(exist_ok=True)
        if wanted.servers and self.as_root:
            account = ordinary_account(self.settings.user, "tensorflow_cluster_user")
            os.chown(self.layout.logs, account.pw_uid, account.pw_gid, follow_symlinks=False)
        for name in names:
            self.manager.start(name)
        for task in wanted.servers:
            _wait_for_server(task, self.layout.log_of(task.name))


def diff_of(changes: dict[Path, str]) -> list[dict[str, str]]:
    return [file_diff(path, _read(path), text) for path, text in changes.items() if path.suffix != ".py"]


def _read(path: Path) -> str:
    return path.read_text(encoding="utf-8", errors="replace") if path.is_file() else ""


def _refuse_foreign_ports(order: Order, own_already: list[int]) -> None:
    """The firewall would lock out the users of another program, such as an sshd on 2222."""
    for port in sorted({*order.ports} - {*own_already}):
        with suppress(OSError), socket.create_connection((order.own_tasks[0].address, port), timeout=2):
            raise MaclabError(
                f"Another program listens on port {port}, which the cluster's firewall would close.",
                "Change tensorflow_cluster_port or tensorflow_cluster_server_port.",
            )


def _wait_for_server(task: ClusterTask, log: Path) -> None:
    deadline = time.monotonic() + START_SECONDS
    while time.monotonic() < deadline:
        with suppress(OSError):
            socket.create_connection((task.address, task.server_port), timeout=2).close()
            return
        time.sleep(0.3)
    output = "" if log.is_symlink() else read_log(log, 0)
    raise MaclabError(
        f"The standing server of {task.name} does not listen on port {task.server_port}. {log} ends with:",
        *output.splitlines()[-10:],
        diagnose(output, facts=facts_of_this_host()).explanation,
    )
