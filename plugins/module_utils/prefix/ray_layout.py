"""Where the queue's files lie on a node."""

from __future__ import annotations

from pathlib import Path

from .layout import RAY, Prefix

COMMAND = Path("/usr/local/bin/maclab")
DASHBOARD_PORT = 8265
PORTS = range(23000, 23500)  # for all else of Ray's, and for the tasks
TASK_PORTS, WORKER_PORTS = PORTS[20:100], PORTS[100:]
JOINED, STARTING, STOPPED = "joined", "starting", "stopped"
WITHOUT_FIREWALL, WITHOUT_HEAD = "waiting for the firewall", "waiting for the head"
STATES = (JOINED, STARTING, STOPPED, WITHOUT_FIREWALL, WITHOUT_HEAD)


class RayLayout:
    def __init__(self, prefix: Path) -> None:
        self.prefix = Prefix(prefix, RAY)
        self.name, self.folder = f"{self.prefix.label}_ray", self.prefix.home
        self.service = f"{self.prefix.label}.ray"
        self.firewall_mark = Path("/var/run", f"{self.name}.firewall")
        self.config, self.code = self.folder / "config.json", self.folder / "code"
        self.for_jobs = self.code / "for_jobs"  # what a task can import
        self.token = self.folder / "token"  # root's
        self.tokens = self.folder / "tokens"  # a copy for each account that may use the queue
        # These are the service account's.
        self.logs, self.work = self.folder / "logs", self.folder / "work"
        self.log, self.state = self.logs / "ray.log", self.logs / "state"
        self.sessions = self.work / "sessions"  # Ray opens its own folder to all, so that lies in a closed one
        self.starts = self.work / "starts"  # how often Ray was started
        self.tasks = self.work / "tasks"
        self.shown = self.work / "shown"  # through Ray's log API
        self.jobs = self.folder / "jobs"  # the head's: records, logs and results
        # A link to `sessions`. Ray's sockets lie below it, and a Mac allows their paths 103 bytes.
        self.short_way = Path("/var", self.name)
